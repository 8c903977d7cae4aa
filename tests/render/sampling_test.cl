#include "kernels/light/bsdf.cl"
#include "kernels/light/lamps.cl"

// Each kernel writes a sampled direction for even work-items, and for odd ones the pdf of the direction given.

FUNCTION Sampler independent_sampler() { return (Sampler){0, mix_bits(get_global_id(0))}; }

__kernel void sample_material(GLOBAL const float4* table, float transmission, float specular, float roughness,
                              float metallic, float cosine, int inside, GLOBAL float4* rows) {
  Material material = NO_MATERIAL;
  set_color(&material, (float3)(0.6f));
  set_transmission(&material, transmission);
  set_ior(&material, 1.5f);
  set_specular(&material, specular);
  set_roughness(&material, roughness);
  set_metallic(&material, metallic);
  const Bsdf bsdf =
      make_bsdf(&material, vec3(sqrt(1.0f - cosine * cosine), 0.0f, cosine), transmission > 0.0f, inside, table);
  Sampler sampler = independent_sampler();
  const float2 u = draw_pair(&sampler);
  float lobe = draw_pair(&sampler).x;
  float alpha;
  GLOBAL float4* row = rows + get_global_id(0);
  float pdf;
  evaluate_bsdf(&bsdf, row->xyz, &pdf);
  *row = get_global_id(0) % 2 == 0 ? with_w(sample_bsdf(&bsdf, u, &lobe, &alpha), 0.0f) : (float4)(pdf);
}

/// The pdf is the sum over every light, as the weights of multiple importance sampling take it.
__kernel void sample_lights(__constant Lights* lights, GLOBAL const Lamp* lamps, GLOBAL const LampNode* lamp_tree,
                            GLOBAL const GlowingShape* glowing, GLOBAL const ushort* image,
                            GLOBAL const float* image_table, float4 position, GLOBAL float4* rows) {
  const Lighting lighting = SCENE_LIGHTING;
  const Receiver receiver = {position.xyz, vec3(0.0f, 1.0f, 0.0f)};
  GLOBAL float4* row = rows + get_global_id(0);
  if (get_global_id(0) % 2 == 0) {
    Sampler sampler = independent_sampler();
    const float2 u = draw_pair(&sampler);
    *row = with_w(sample_light(&lighting, receiver, draw_pair(&sampler).x, u).direction, 0.0f);
    return;
  }
  const float3 direction = row->xyz;
  const GroupChances chances = group_chances(&lighting, receiver);
  float pdf = chances.image * image_pdf(&lighting, direction);
  for (uint i = 0; i < lights->lamps; ++i) {
    float distance;
    float3 radiance;
    float lamp_pdf;
    const float3 axis = i < lights->suns ? lamps[i].direction : towards_lamp(lamps + i, position.xyz, &distance);
    const float cone_height = i < lights->suns ? lamps[i].cone_height : ball_cone_height(lamps + i, distance);
    const float chance =
        i < lights->suns ? chances.suns * sun_chance(&lighting, i) : tree_chance(&lighting, i, receiver);
    if (intersect_lamp(lamps + i, position.xyz, direction, &radiance, &lamp_pdf) < FAR) {
      pdf += chance * lamp_pdf;
    } else if (lamps[i].kind != LIGHT_AREA && in_cone(axis, cone_height, direction)) {
      pdf += chance * cone_pdf(cone_height);
    }
  }
  *row = (float4)(pdf);
}

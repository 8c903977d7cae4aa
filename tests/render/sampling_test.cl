#include "kernels/light/bsdf.cl"
#include "kernels/light/lamps.cl"

// Each kernel writes a sampled direction for even work-items, and for odd ones the density of the direction given.

FUNCTION Sampler independent_sampler() { return (Sampler){0, mix_bits(get_global_id(0))}; }

__kernel void sample_material(GLOBAL float4* rows, GLOBAL const float4* table, float4 optics, float roughness,
                              float metallic, float cosine, int inside) {
  const Material material = {
      .color = (float4)(0.6f), .optics = optics, .facets = vec4(roughness, metallic, 0.0f, 0.0f)};
  const Bsdf bsdf =
      make_bsdf(&material, vec3(sqrt(1.0f - cosine * cosine), 0.0f, cosine), optics.x > 0.0f, inside, table);
  Sampler sampler = independent_sampler();
  const float2 u = draw_pair(&sampler);
  float lobe = draw_pair(&sampler).x;
  float alpha;
  GLOBAL float4* row = rows + get_global_id(0);
  *row =
      get_global_id(0) % 2 == 0 ? with_w(sample_bsdf(&bsdf, u, &lobe, &alpha), 0.0f) : evaluate_bsdf(&bsdf, row->xyz);
}

/// The density is the sum over every light, as the weights of multiple importance sampling take it.
__kernel void sample_lights(GLOBAL float4* rows, __constant Lights* lights, GLOBAL const Lamp* lamps,
                            GLOBAL const LampNode* lamp_tree, GLOBAL const uint2* glowing, GLOBAL const ushort* image,
                            GLOBAL const float* image_table, float4 position) {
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
  const float3 chances = group_chances(&lighting, receiver);
  float density = chances.y * image_density(&lighting, direction);
  for (uint i = 0; i < lights->lamps; ++i) {
    float distance;
    float4 light;
    const float4 cone = i < lights->suns ? lamps[i].direction : ball_cone(lamps + i, position.xyz, &distance);
    const float chance = i < lights->suns ? chances.x * sun_chance(&lighting, i) : tree_chance(&lighting, i, receiver);
    if (meet_lamp(lamps + i, position.xyz, direction, &light) < FAR) {
      density += chance * light.w;
    } else if ((int)lamps[i].position.w != LIGHT_AREA && in_cone(cone.xyz, cone.w, direction)) {
      density += chance * cone_density(cone.w);
    }
  }
  row->w = density;
}

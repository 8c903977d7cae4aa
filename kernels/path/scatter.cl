// What a path does at the end of a ray: it gathers light, and sends out a shadow ray and its own next ray.

#include "kernels/path/glass.cl"

/// Light that has scattered is limited to this many times display white, which stops fireflies.
#define BRIGHTEST_INDIRECT 24.0f
/// After a rough bounce, mirrors and glass are as rough, up to this, so that their caustics can be found by sampling
/// the lights (Kaplanyan and Dachsbacher, "Path Space Regularization", 2013).
#define MOST_BLUR 0.35f
/// Faces of glass are counted apart from bounces, since even to see through it takes many: these, and two a bounce.
#define FREE_GLASS_HITS 16
/// At a silhouette the normal can turn a little away from the ray, which is then taken to graze at this cosine.
#define LEAST_VIEW_COSINE 1e-3f
/// Russian roulette spares paths this many times as often as their throughput would, which costs less than the noise.
#define ROULETTE_LENIENCE 1.5f

FUNCTION float3 limit_light(__constant ShotParameters* shot, float3 light, bool indirect) {
  return light * (indirect ? min(BRIGHTEST_INDIRECT / (shot->exposure_factor * max3(light) + SLIVER), 1.0f) : 1.0f);
}

/// What a scattered ray has met: lamps on its way, and a glowing surface or the sky at its end. A path that has just
/// left a shadow catcher sets `*unshadowed` to what it would have met without objects.
FUNCTION float3 gather(const Path* path, const Lighting* lighting, __constant ShotParameters* shot, float3 direction,
                       Hit hit, const Surface* surface, float* unshadowed) {
  const bool measures_catcher = (path->tag & PATH_ON_CATCHER) && path->hits.opaque == 1 && path->hits.glass == 0;
  const bool lamps_count = !(path->tag & PATH_LAMPS_COUNTED);
  float3 light = lamps_count ? gather_lamps(lighting, path->last, direction, path->pdf, hit.t) : (float3)(0.0f);
  *unshadowed = 0.0f;
  if (hit.tape == 0 || measures_catcher) {
    float3 sky = gather_environment(lighting, path->last, direction, path->pdf);
    if (lamps_count) sky += gather_suns(lighting, path->last, direction, path->pdf);
    if (measures_catcher) *unshadowed = brightness(path->throughput * (light + sky));
    if (hit.tape == 0) light += sky;
  }
  if (hit.tape != 0 && max3(material_emission(&surface->material)) > 0.0f) {
    light +=
        material_emission(&surface->material) * gather_shape(lighting, path->last, direction, path->pdf, surface->row);
  }
  return limit_light(shot, path->throughput * light, path->hits.opaque > 1);
}

/// A point at which a path scatters.
typedef struct {
  Bsdf bsdf;
  Axes axes;
  bool glass;
  /// Rays keep the side that the path came from, since in a corner they may start within the other wall; but one that
  /// passes into glass may already have left a thin pane.
  uint side;
  float light_choice, lobe_choice;
} Vertex;

/// Counts the hit, and returns whether the path may go on.
FUNCTION bool make_vertex(Path* path, __constant ShotParameters* shot, GLOBAL const float4* albedo_table,
                          float3 direction, const Intersection* intersection, Surface* surface, Vertex* vertex) {
  Material* material = &surface->material;
  const bool from_denser = compare_media(intersection, material, &path->outer_ior);
  const float2 choices = draw_pair(&path->sampler);
  vertex->light_choice = choices.x;
  vertex->lobe_choice = choices.y;
  vertex->side = intersection->side;
  const bool glass = vertex->glass = SCENE_GLASS && choose(glass_share(material), &vertex->lobe_choice);
  if (glass ? ++path->hits.glass > FREE_GLASS_HITS + 2 * shot->bounces : ++path->hits.opaque > 1 + shot->bounces)
    return false;
  if (SCENE_GLASS && !glass) {  // The metal's share of the part that is opaque.
    set_metallic(material, material_metallic(material) / max(1.0f - glass_share(material), 1e-6f));
  }
  set_roughness(material, max(material_roughness(material), path->blur));
  set_coat_roughness(material, max(COAT_ROUGHNESS, path->blur));
  if (!glass) path->tag &= ~PATH_LAMPS_COUNTED;

  vertex->axes = axes_around(surface->normal);
  const float3 out = to_axes(vertex->axes, -direction);
  vertex->bsdf =
      make_bsdf(material, unit(vec3(out.x, out.y, max(out.z, LEAST_VIEW_COSINE))), glass, from_denser, albedo_table);
  path->last.position = surface->position;
  path->last.normal = glass ? (float3)(0.0f) : surface->normal;
  return true;
}

/// Samples one light, and returns the ray towards it. That need not be traced if `shadow` brings no light.
FUNCTION Ray aim_at_light(Path* path, const Lighting* lighting, const Surface* surface, const Vertex* vertex,
                          float horizon, Shadow* shadow) {
  const LightSample light = sample_light(lighting, path->last, vertex->light_choice, draw_pair(&path->sampler));
  const float3 towards = to_axes(vertex->axes, light.direction);
  float bsdf_pdf;
  const float3 scattered = evaluate_bsdf(&vertex->bsdf, towards, &bsdf_pdf);
  const bool passes = SCENE_GLASS && towards.z < 0.0f;
  const bool counted = light.is_lamp && ((path->tag & PATH_LAMPS_COUNTED) || (passes && path->hits.opaque > 0));
  const float weight = counted ? 0.0f : light.pdf < FAR ? mis_weight(light.pdf, bsdf_pdf) : 1.0f;
  shadow->light = path->throughput * scattered * light.weight * weight;
  shadow->shape = light.shape;
  shadow->entry_normal = -light.direction;
  shadow->absorption = passes ? material_absorption(&surface->material) : path->absorption;
  shadow->outer_ior = path->outer_ior;
  shadow->tag = slot_of(path->tag) << TAG_SLOT_SHIFT | (light.is_lamp && !vertex->glass ? SHADOW_PASSES_GLASS : 0) |
                (light.shape != 0 ? SHADOW_TO_SHAPE : 0) |
                (path->hits.opaque > 1 ? SHADOW_INDIRECT | (path->tag & TAG_IMPATIENT) : 0);
  const float distance = light.shape != 0 ? light.distance : short_of_lamp(surface, light.distance);
  return leave_surface(surface, light.direction, min(distance, horizon), passes ? FROM_EITHER : vertex->side);
}

/// Samples the BSDF, and returns the path's next ray. A path that ends is left with no throughput.
FUNCTION Ray bounce(Path* path, const Surface* surface, const Vertex* vertex, float horizon) {
  float alpha;
  float choice = vertex->lobe_choice;
  const float3 in = sample_bsdf(&vertex->bsdf, draw_pair(&path->sampler), &choice, &alpha);
  float pdf = 0.0f;
  const float3 scattered = in.z != 0.0f ? evaluate_bsdf(&vertex->bsdf, in, &pdf) : (float3)(0.0f);
  path->throughput *= scattered / (pdf + SLIVER);
  path->pdf = pdf;
  path->blur = max(path->blur, min(sqrt(alpha), MOST_BLUR));
  if (path->blur == MOST_BLUR) path->tag |= TAG_IMPATIENT;
  const bool passes = SCENE_GLASS && in.z < 0.0f;
  if (passes) {
    path->absorption = material_absorption(&surface->material);
    if (path->hits.opaque > 0) path->tag |= PATH_LAMPS_COUNTED;
  }

  // Russian roulette, once the light that shapes the picture most has been gathered.
  const float survival =
      min(max3(path->throughput) * (path->hits.opaque + path->hits.glass > 1 ? ROULETTE_LENIENCE : FAR), 1.0f);
  path->throughput *= choice < survival ? 1.0f / survival : 0.0f;
  return leave_surface(surface, unit(from_axes(vertex->axes, in)), horizon, passes ? FROM_EITHER : vertex->side);
}

// What a path does at the end of a ray: it gathers light, and sends out a shadow ray and its own next ray.

#include "kernels/path/glass.cl"

/// Light that has scattered is limited to this many times display white, which stops fireflies.
#define BRIGHTEST_INDIRECT 24.0f
/// After a rough bounce, mirrors and glass are as rough, up to this, so that their caustics can be found by sampling
/// the lights (Kaplanyan and Dachsbacher, "Path Space Regularization", 2013).
#define MOST_BLUR 0.35f

FUNCTION float3 limit_light(__constant Frame* frame, float3 light, bool indirect) {
  return light * (indirect ? min(BRIGHTEST_INDIRECT / (frame->background.w * max3(light) + SLIVER), 1.0f) : 1.0f);
}

/// What a scattered ray has met: lamps on its way, and a glowing surface or the sky at its end. A path that has just
/// left a shadow catcher gets, in w, what it would have met without objects.
FUNCTION float4 gather(const Path* path, const Lighting* lighting, __constant Frame* frame, float3 direction, Hit hit,
                       const Surface* surface) {
  const bool measures_catcher = (path->tag & PATH_ON_CATCHER) && path->opaque_hits == 1 && path->glass_hits == 0;
  const bool lamps_count = !(path->tag & PATH_LAMPS_COUNTED);
  float3 light = lamps_count ? gather_lamps(lighting, path->last, direction, path->density, hit.t) : (float3)(0.0f);
  float unshadowed = 0.0f;
  if (hit.tape == 0 || measures_catcher) {
    float3 sky = gather_environment(lighting, path->last, direction, path->density);
    if (lamps_count) sky += gather_suns(lighting, path->last, direction, path->density);
    if (measures_catcher) unshadowed = brightness(path->throughput * (light + sky));
    if (hit.tape == 0) light += sky;
  }
  if (hit.tape != 0 && max3(surface->material.emission.xyz) > 0.0f) {
    light +=
        surface->material.emission.xyz * gather_shape(lighting, path->last, direction, path->density, surface->row);
  }
  return with_w(limit_light(frame, path->throughput * light, path->opaque_hits > 1), unshadowed);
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
FUNCTION bool make_vertex(Path* path, __constant Frame* frame, GLOBAL const float4* albedo_table, float3 direction,
                          const Meeting* met, Surface* surface, Vertex* vertex) {
  Material* material = &surface->material;
  const bool from_denser = compare_media(met, material, &path->outer_ior);
  const float2 choices = draw_pair(&path->sampler);
  vertex->light_choice = choices.x;
  vertex->lobe_choice = choices.y;
  vertex->side = met->side;
  const bool glass = vertex->glass = SCENE_GLASS && choose(glass_share(material), &vertex->lobe_choice);
  if (glass ? ++path->glass_hits > 16 + 2 * frame->bounces : ++path->opaque_hits > 1 + frame->bounces) return false;
  if (SCENE_GLASS && !glass) material->facets.y /= max(1.0f - glass_share(material), 1e-6f);
  material->facets.xz = max(vec2(material->facets.x, COAT_ROUGHNESS), path->blur);
  if (!glass) path->tag &= ~PATH_LAMPS_COUNTED;

  // At a silhouette the normal can turn a little away from the ray.
  vertex->axes = axes_around(surface->normal);
  const float3 out = to_axes(vertex->axes, -direction);
  vertex->bsdf = make_bsdf(material, unit(vec3(out.x, out.y, max(out.z, 1e-3f))), glass, from_denser, albedo_table);
  path->last.position = surface->position;
  path->last.normal = glass ? (float3)(0.0f) : surface->normal;
  return true;
}

/// Samples one light, and returns the ray towards it. That need not be traced if `shadow` brings no light.
FUNCTION Ray aim_at_light(Path* path, const Lighting* lighting, const Surface* surface, const Vertex* vertex,
                          float horizon, Shadow* shadow) {
  const LightSample light = sample_light(lighting, path->last, vertex->light_choice, draw_pair(&path->sampler));
  const float3 towards = to_axes(vertex->axes, light.direction);
  const float4 lit = evaluate_bsdf(&vertex->bsdf, towards);
  const bool passes = SCENE_GLASS && towards.z < 0.0f;
  const bool counted = light.is_lamp && ((path->tag & PATH_LAMPS_COUNTED) || (passes && path->opaque_hits > 0));
  const float weight = counted ? 0.0f : light.density < FAR ? mis_weight(light.density, lit.w) : 1.0f;
  shadow->light = path->throughput * lit.xyz * light.weight * weight;
  shadow->shape = light.shape;
  shadow->entry_normal = -light.direction;
  shadow->absorption = passes ? surface->material.absorption.xyz : path->absorption;
  shadow->outer_ior = path->outer_ior;
  shadow->tag = slot_of(path->tag) << TAG_SLOT_SHIFT | (light.is_lamp && !vertex->glass ? SHADOW_PASSES_GLASS : 0) |
                (light.shape != 0 ? SHADOW_TO_SHAPE : 0) |
                (path->opaque_hits > 1 ? SHADOW_INDIRECT | (path->tag & TAG_IMPATIENT) : 0);
  const float distance = light.shape != 0 ? light.distance : short_of_lamp(surface, light.distance);
  return leave_surface(surface, light.direction, min(distance, horizon), passes ? FROM_EITHER : vertex->side);
}

/// Samples the BSDF, and returns the path's next ray. A path that ends is left with no throughput.
FUNCTION Ray bounce(Path* path, const Surface* surface, const Vertex* vertex, float horizon) {
  float alpha;
  float choice = vertex->lobe_choice;
  const float3 in = sample_bsdf(&vertex->bsdf, draw_pair(&path->sampler), &choice, &alpha);
  const float4 scattered = in.z != 0.0f ? evaluate_bsdf(&vertex->bsdf, in) : (float4)(0.0f);
  path->throughput *= scattered.xyz / (scattered.w + SLIVER);
  path->density = scattered.w;
  path->blur = max(path->blur, min(sqrt(alpha), MOST_BLUR));
  if (path->blur == MOST_BLUR) path->tag |= TAG_IMPATIENT;
  const bool passes = SCENE_GLASS && in.z < 0.0f;
  if (passes) {
    path->absorption = surface->material.absorption.xyz;
    if (path->opaque_hits > 0) path->tag |= PATH_LAMPS_COUNTED;
  }

  // Russian roulette, once the light that shapes the picture most has been gathered.
  const float survival = min(max3(path->throughput) * (path->opaque_hits + path->glass_hits > 1 ? 1.5f : FAR), 1.0f);
  path->throughput *= choice < survival ? 1.0f / survival : 0.0f;
  return leave_surface(surface, unit(from_axes(vertex->axes, in)), horizon, passes ? FROM_EITHER : vertex->side);
}

// Rays within glass, and shadow rays through it.

#include "kernels/light/bsdf.cl"
#include "kernels/path/queue.cl"

/// What a ray has met.
typedef struct {
  Hit hit;
  uint side;      // Of the whole scene, that the ray was on.
  bool immersed;  // What it hit lies within glass.
} Meeting;

/// A union erases what lies inside glass, so a ray in there also looks at the scene without that glass.
FUNCTION Meeting intersect_scene(World world, __constant Frame* frame, Ray ray) {
  Meeting nearest;
  nearest.immersed = false;
#pragma unroll 1
  for (uint level = 0;; ++level) {
    const Hit hit = intersect(world, &ray);
    const bool inside = hit.side == FROM_INSIDE;
    const float touching = 4.0f * ray_resolution(&ray, hit.t) + 0x1p-16f * (fabs(hit.t) + max3(fabs(ray.origin)));
    if (level == 0) {
      nearest.hit = hit;
      nearest.side = inside ? FROM_INSIDE : FROM_OUTSIDE;
    } else if (hit.tape != 0 && (!inside || hit.t < nearest.hit.t - touching)) {  // Else it is the same way out.
      nearest.hit = hit;
      nearest.immersed = true;
    }
    if (!SCENE_GLASS || !inside || level == frame->glass_levels) return nearest;
    world.grid += 2;
    ray.side = FROM_EITHER;
    if (hit.tape != 0) ray.t_max = hit.t + touching;  // Glass that stands on something touches it.
  }
}

FUNCTION float glass_share(const Material* material) {
  return SCENE_GLASS ? material->optics.x * (1.0f - material->facets.y) : 0.0f;
}

/// Beer's law. `absorption` is that of the glass that the ray entered last.
FUNCTION float3 transmittance(const Ray* ray, const Meeting* met, const Surface* surface, float3 absorption) {
  if (!SCENE_GLASS || met->side != FROM_INSIDE) return (float3)(1.0f);
  const Hit hit = met->hit;
  const bool leaves_glass = hit.tape != 0 && hit.side == FROM_INSIDE && glass_share(&surface->material) > 0.0f;
  return exp(-min((leaves_glass ? surface->material.absorption.xyz : absorption) * (hit.t - ray->t_min), 80.0f));
}

/// Between two kinds of glass only the ratio of their indices counts, which becomes the material's. Returns whether
/// the ray comes from the denser side.
FUNCTION bool compare_media(const Meeting* met, Material* material, float* outer_ior) {
  const bool from_inside = met->hit.side == FROM_INSIDE;
  if (glass_share(material) <= 0.0f) return from_inside;
  if (!met->immersed) {
    if (!from_inside) *outer_ior = material->optics.y;
    return from_inside;
  }
  const float ratio = material->optics.y / *outer_ior;
  material->optics.y = max(ratio, 1.0f / ratio);
  return from_inside ^ (ratio < 1.0f);
}

/// Dims a shadow ray that has hit a face of glass, and returns the ray that goes on beyond it.
FUNCTION Ray pass_glass(Shadow* shadow, const Ray* ray, const Meeting* met, Surface* surface) {
  Material* material = &surface->material;
  compare_media(met, material, &shadow->outer_ior);
  const float cosine = -dot(ray->direction, surface->normal);
  // Where it leaves by a face that is not parallel to the last, light would bend away: the shadow's dark rim.
  const float unbent = met->hit.side == FROM_INSIDE ? 0.5f + 0.5f * dot(shadow->entry_normal, surface->normal) : 1.0f;
  const float passed = cosine > 0.0f ? (1.0f - fresnel(cosine, material->optics.y)) * unbent : 0.0f;
  shadow->entry_normal = surface->normal;
  shadow->absorption = material->absorption.xyz;
  shadow->light *= sqrt(material->color.xyz) * (glass_share(material) * passed);
  return leave_surface(surface, ray->direction, ray->t_max - met->hit.t, FROM_EITHER);
}

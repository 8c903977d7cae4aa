// Rays within glass, and shadow rays through it.

#include "kernels/light/bsdf.cl"
#include "kernels/path/queue.cl"

/// exp(-80) is still a normal float.
#define MOST_OPTICAL_DEPTH 80.0f

/// A hit, with the medium around it.
typedef struct {
  Hit hit;
  uint side;      // Of the whole scene, that the ray was on.
  bool immersed;  // What it hit lies within glass.
} Intersection;

/// A union erases what lies inside glass, so a ray in there also looks at the scene without that glass.
FUNCTION Intersection intersect_scene(World world, __constant ShotParameters* shot, Ray ray) {
  Intersection nearest;
  nearest.immersed = false;
#pragma unroll 1
  for (uint level = 0;; ++level) {
    const Hit hit = intersect(world, &ray);
    const bool inside = hit.side == FROM_INSIDE;
    // Faces this close are one: a few times what the ray resolves, and well over its rounding errors.
    const float touching = 4.0f * ray_resolution(&ray, hit.t) + 0x1p-16f * (fabs(hit.t) + max3(fabs(ray.origin)));
    if (level == 0) {
      nearest.hit = hit;
      nearest.side = inside ? FROM_INSIDE : FROM_OUTSIDE;
    } else if (hit.tape != 0 && (!inside || hit.t < nearest.hit.t - touching)) {  // Else it is the same way out.
      nearest.hit = hit;
      nearest.immersed = true;
    }
    if (!SCENE_GLASS || !inside || level == shot->glass_levels) return nearest;
    world.grid += 2;
    ray.side = FROM_EITHER;
    if (hit.tape != 0) ray.t_max = hit.t + touching;  // Glass that stands on something touches it.
  }
}

FUNCTION float glass_share(const Material* material) {
  return SCENE_GLASS ? material_transmission(material) * (1.0f - material_metallic(material)) : 0.0f;
}

/// Beer's law. `absorption` is that of the medium that the ray entered last.
FUNCTION float3 transmittance(const Ray* ray, const Intersection* intersection, const Surface* surface,
                              float3 absorption) {
  if (!SCENE_GLASS || intersection->side != FROM_INSIDE) return (float3)(1.0f);
  const Hit hit = intersection->hit;
  const bool leaves_glass = hit.tape != 0 && hit.side == FROM_INSIDE && glass_share(&surface->material) > 0.0f;
  return exp(-min((leaves_glass ? material_absorption(&surface->material) : absorption) * (hit.t - ray->t_min),
                  MOST_OPTICAL_DEPTH));
}

/// Between two kinds of glass only the ratio of their indices counts, which becomes the material's. Returns whether
/// the ray comes from the denser side.
FUNCTION bool compare_media(const Intersection* intersection, Material* material, float* outer_ior) {
  const bool from_inside = intersection->hit.side == FROM_INSIDE;
  if (glass_share(material) <= 0.0f) return from_inside;
  if (!intersection->immersed) {
    if (!from_inside) *outer_ior = material_ior(material);
    return from_inside;
  }
  const float ratio = material_ior(material) / *outer_ior;
  set_ior(material, max(ratio, 1.0f / ratio));
  return from_inside ^ (ratio < 1.0f);
}

/// Dims a shadow ray that has hit a face of glass, and returns the ray that goes on beyond it.
FUNCTION Ray pass_glass(Shadow* shadow, const Ray* ray, const Intersection* intersection, Surface* surface) {
  Material* material = &surface->material;
  compare_media(intersection, material, &shadow->outer_ior);
  const float cosine = -dot(ray->direction, surface->normal);
  // Where it leaves by a face that is not parallel to the last, light would bend away: the shadow's dark rim.
  const float unbent =
      intersection->hit.side == FROM_INSIDE ? 0.5f + 0.5f * dot(shadow->entry_normal, surface->normal) : 1.0f;
  const float passed = cosine > 0.0f ? (1.0f - fresnel(cosine, material_ior(material))) * unbent : 0.0f;
  shadow->entry_normal = surface->normal;
  shadow->absorption = material_absorption(material);
  shadow->light *= sqrt(material_color(material)) * (glass_share(material) * passed);
  return leave_surface(surface, ray->direction, ray->t_max - intersection->hit.t, FROM_EITHER);
}

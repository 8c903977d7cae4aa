// The path tracer.

#include "kernels/camera.cl"
#include "kernels/field/surface.cl"
#include "kernels/light/bsdf.cl"
#include "kernels/light/lamps.cl"

/// Light that has scattered is limited to this many times display white, which stops fireflies.
#define BRIGHTEST_INDIRECT 24.0f
/// After a rough bounce, mirrors and glass are as rough, up to this, so that their caustics can be found by sampling
/// the lights (Kaplanyan and Dachsbacher, "Path Space Regularization", 2013).
#define MOST_BLUR 0.35f
/// How fast the detail that a scattered ray resolves coarsens with distance.
#define SCATTERED_SPREAD 2e-4f
/// A few rays graze a surface for thousands of steps, and hold up their whole warp. After a matte bounce, a ray goes
/// on past this many steps only by Russian roulette.
#define PATIENCE 128

enum {
  PATH_ENDS = 1 << 0,
  PATH_SHADOW = 1 << 1,  // Its ray is a shadow ray.
  PATH_MET_OPAQUE = 1 << 2,
  /// Shadow rays from opaque surfaces to lamps go straight through glass, since a small lamp could otherwise light
  /// nothing in or behind it. A path that follows them through the glass must not count those lamps again.
  PATH_LAMPS_COUNTED = 1 << 3,
  PATH_ON_CATCHER = 1 << 4,  // Its light only measures a shadow.
  SHADOW_PASSES_GLASS = 1 << 5,
};

typedef struct {
  Ray ray;                             // The one to trace now.
  float3 next_origin, next_direction;  // Of the path's own ray, while the shadow ray is traced.
  uint next_side;
  float3 shadow_light;  // What the shadow ray adds if it arrives.
  float3 entry_normal;  // Of the glass face that it passed last.
  uint shadow_shape;    // What it must hit, if anything.
  float3 throughput;
  float3 light;
  float3 absorption;  // Of the glass that it entered last.
  float outer_ior;    // Of the glass that it last met from the air.
  Receiver last;
  float density;
  float blur;        // The least roughness from here on.
  float unshadowed;  // With PATH_ON_CATCHER: the light that there would be without objects.
  uint flags;
  int opaque_hits, glass_hits;
  Sampler sampler;
} Path;

/// One pixel of the film, whose planes lie `stride` apart.
typedef struct {
  GLOBAL float4* sums;
  int stride;
  uint sample;
} Pixel;

FUNCTION void add_to_film(Pixel pixel, int plane, float4 value) {
  GLOBAL float4* sum = pixel.sums + plane * pixel.stride;
  *sum = pixel.sample == 0 ? value : *sum + value;
}

FUNCTION float brightness(float3 color) { return (color.x + color.y + color.z) / 3.0f; }
FUNCTION bool is_camera_ray(const Path* path) { return path->opaque_hits + path->glass_hits == 0; }

FUNCTION void add_light(Path* path, __constant Frame* frame, float3 light) {
  const bool scattered = path->opaque_hits > 1;
  path->light +=
      light * (scattered ? min(BRIGHTEST_INDIRECT / (frame->background.w * max3(light) + SLIVER), 1.0f) : 1.0f);
}

/// A Gaussian of σ = 0.4 pixels, cut off at 3σ, sampled so that every sample has the same weight. The samples lie on a
/// sunflower spiral that starts at the centre. All pixels share it, which keeps edges free of noise.
FUNCTION float2 sample_pixel_filter(uint sample) {
  const float2 u = convert_float2((uint2)(reverse_bits(sample), sample * 0x9e3779b9u) >> 8) * 0x1p-24f;
  return 0.4f * sqrt(max(-2.0f * log(1.0f - 0.9889f * u.x), 0.0f)) * on_circle(u.y);
}

FUNCTION void start_path(Path* path, __constant CameraRays* camera, __constant Frame* frame, int x, int y,
                         uint sample) {
  path->light = path->absorption = (float3)(0.0f);
  path->unshadowed = path->blur = 0.0f;
  path->flags = path->opaque_hits = path->glass_hits = 0;
  path->sampler = make_sampler(frame->origin_x + x, frame->origin_y + y, frame->seed, sample, frame->samples);
  const float2 lens = camera->aperture > 0.0f ? sample_disc(draw_pair(&path->sampler)) : (float2)(0.0f);
  path->ray = camera_ray(camera, pixel_centre(camera, x, y) + sample_pixel_filter(sample), lens);
  path->throughput = (float3)(1.0f);
  path->outer_ior = 1.5f;
}

/// A union erases what lies inside glass, so a ray in there also looks at the scene without that glass. Sets the side
/// of the whole scene that the ray is on, and whether what it hits lies within glass.
FUNCTION Hit intersect_scene(World world, __constant Frame* frame, Ray ray, uint* side, bool* immersed) {
  Hit nearest;
  *immersed = false;
#pragma unroll 1
  for (uint level = 0;; ++level) {
    const Hit hit = intersect(world, &ray);
    const bool inside = hit.side == FROM_INSIDE;
    const float touching = 4.0f * ray_resolution(&ray, hit.t) + 0x1p-16f * (fabs(hit.t) + max3(fabs(ray.origin)));
    if (level == 0) {
      nearest = hit;
      *side = inside ? FROM_INSIDE : FROM_OUTSIDE;
    } else if (hit.tape != 0 && (!inside || hit.t < nearest.t - touching)) {  // Else it is the same way out.
      nearest = hit;
      *immersed = true;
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

/// Beer's law along a ray inside a solid.
FUNCTION float3 transmittance(const Path* path, Hit hit, const Surface* surface) {
  const bool leaves_glass = hit.tape != 0 && hit.side == FROM_INSIDE && glass_share(&surface->material) > 0.0f;
  return exp(
      -min((leaves_glass ? surface->material.absorption.xyz : path->absorption) * (hit.t - path->ray.t_min), 80.0f));
}

FUNCTION void take_next_ray(Path* path, float horizon) {
  path->flags &= ~PATH_SHADOW;
  path->ray.origin = path->next_origin;
  path->ray.direction = path->next_direction;
  path->ray.side = path->next_side;
  path->ray.t_max = horizon;
  path->ray.spread = SCATTERED_SPREAD;
}

FUNCTION void end_shadow_ray(Path* path, __constant Frame* frame, Hit hit, const Surface* surface, float horizon) {
  const Material* material = &surface->material;
  if (SCENE_GLASS && hit.tape != 0 && (path->flags & SHADOW_PASSES_GLASS) && glass_share(material) > 0.0f) {
    const float3 direction = path->ray.direction;
    const float cosine = -dot(direction, surface->normal);
    // Where it leaves by a face that is not parallel to the last, light would bend away: the shadow's dark rim.
    const float unbent = hit.side == FROM_INSIDE ? 0.5f + 0.5f * dot(path->entry_normal, surface->normal) : 1.0f;
    const float passed = (1.0f - fresnel(fabs(cosine), material->optics.y)) * unbent;
    path->entry_normal = surface->normal;
    path->shadow_light *= sqrt(material->color.xyz) * (glass_share(material) * passed);
    path->ray = leave_surface(surface, direction, path->ray.t_max - hit.t, FROM_EITHER);
    if (cosine > 0.0f && max3(path->shadow_light) * frame->background.w > 1e-4f && ++path->glass_hits < 64) return;
  }
  take_next_ray(path, horizon);
  if (path->shadow_shape != 0 ? hit.tape != 0 && surface->row == path->shadow_shape : hit.tape == 0) {
    add_light(path, frame, path->shadow_shape != 0 ? path->shadow_light * material->emission.xyz : path->shadow_light);
  }
}

/// The studio's floor is no part of the scene, so it has no place in the layers and hides nothing.
FUNCTION bool meet_floor(__constant Frame* frame, const Ray* ray, Surface* surface) {
  const float t = (frame->floor_height - ray->origin.y) / min(ray->direction.y, -SLIVER);
  if (!(frame->flags & FRAME_FLOOR) || ray->direction.y >= 0.0f || t <= ray->t_min || t >= ray->t_max) return false;
  surface->position = ray->origin + ray->direction * t;
  surface->normal = vec3(0.0f, 1.0f, 0.0f);
  surface->resolution = ray_resolution(ray, t);
  surface->height = surface->clearance = 0.0f;
  return true;
}

/// Records what the camera sees first, for the denoiser and for layers.
FUNCTION void record_guides(Path* path, Pixel pixel, const Lighting* lighting, __constant CameraRays* camera,
                            __constant Frame* frame, Hit hit, const Surface* surface, bool on_floor) {
  const bool met = hit.tape != 0;
  const bool caught = on_floor || (met && surface->material.emission.w > 0.5f);
  const float depth = (hit.t - path->ray.t_min) * dot(path->ray.direction, camera->forward.xyz);
  add_to_film(pixel, FILM_ALBEDO,
              met ? with_w(caught ? (float3)(1.0f) : surface->material.color.xyz, 1.0f) : (float4)(0.0f));
  add_to_film(pixel, FILM_NORMAL, met ? with_w(surface->normal, depth) : (float4)(0.0f));
  add_to_film(pixel, FILM_POSITION,
              met ? with_w(surface->position, surface->resolution / PIXEL_RESOLUTION) : (float4)(0.0f));
  GLOBAL float4* moments = pixel.sums + FILM_MOMENTS * pixel.stride;
  if (pixel.sample == 0) *moments = vec4(0.0f, 0.0f, row_as_float(0), 0.0f);
  if (met && float_as_row(moments->z) == 0) moments->z = row_as_float(surface->row);
  if (frame->flags & FRAME_CATCHER) {
    add_to_film(pixel, FILM_BEHIND,
                caught ? with_w(background_light(lighting, frame, path->ray.direction).xyz, 1.0f) : (float4)(0.0f));
    if (caught) path->flags |= PATH_ON_CATCHER;
  }
}

/// Adds what the path's own ray has met: lamps on its way, and a glowing surface or the sky at its end.
FUNCTION void gather(Path* path, const Lighting* lighting, __constant Frame* frame, Hit hit, const Surface* surface) {
  const float3 direction = path->ray.direction;
  const bool measures_catcher = (path->flags & PATH_ON_CATCHER) && path->opaque_hits == 1 && path->glass_hits == 0;
  const bool lamps_count = !(path->flags & PATH_LAMPS_COUNTED);
  float3 light = lamps_count ? gather_lamps(lighting, path->last, direction, path->density, hit.t) : (float3)(0.0f);
  if (hit.tape == 0 || measures_catcher) {
    float3 sky = gather_environment(lighting, path->last, direction, path->density);
    if (lamps_count) sky += gather_suns(lighting, path->last, direction, path->density);
    if (measures_catcher) path->unshadowed += brightness(path->throughput * (light + sky));
    if (hit.tape == 0) light += sky;
  }
  if (hit.tape != 0 && max3(surface->material.emission.xyz) > 0.0f) {
    light +=
        surface->material.emission.xyz * gather_shape(lighting, path->last, direction, path->density, surface->row);
  }
  add_light(path, frame, path->throughput * light);
}

/// Prepares the shadow ray and the next ray of the path. They keep the `side` that it came from, since in a corner they
/// may start within the other wall; but one that passes into glass may already have left a thin pane.
FUNCTION void scatter(Path* path, const Lighting* lighting, __constant Frame* frame, GLOBAL const float4* albedo_table,
                      uint side, bool from_denser, Surface* surface, float horizon) {
  Material* material = &surface->material;
  float2 choices = draw_pair(&path->sampler);
  float lobe = choices.y;
  const bool on_catcher = (path->flags & PATH_ON_CATCHER) && is_camera_ray(path);
  if (on_catcher) *material = (Material){.color = (float4)(1.0f), .optics = vec4(0.0f, 1.5f, 0.0f, 0.0f)};
  const bool glass = SCENE_GLASS && choose(glass_share(material), &lobe);
  if (glass ? ++path->glass_hits > 16 + 2 * frame->bounces : ++path->opaque_hits > 1 + frame->bounces) {
    path->flags |= PATH_ENDS;
    return;
  }
  if (SCENE_GLASS && !glass) material->facets.y /= max(1.0f - glass_share(material), 1e-6f);
  material->facets.xz = max(vec2(material->facets.x, COAT_ROUGHNESS), path->blur);
  if (!glass) path->flags = (path->flags | PATH_MET_OPAQUE) & ~PATH_LAMPS_COUNTED;

  // At a silhouette the normal can turn a little away from the ray.
  const Axes axes = axes_around(surface->normal);
  float3 out = to_axes(axes, -path->ray.direction);
  out = unit(vec3(out.x, out.y, max(out.z, 1e-3f)));
  const Bsdf bsdf = make_bsdf(material, out, glass, from_denser, albedo_table);
  path->last = (Receiver){surface->position, glass ? (float3)(0.0f) : surface->normal};

  const LightSample light = sample_light(lighting, path->last, choices.x, draw_pair(&path->sampler));
  const float3 towards_light = to_axes(axes, light.direction);
  const float4 lit = evaluate_bsdf(&bsdf, towards_light);
  const bool counted = light.is_lamp && ((path->flags & PATH_LAMPS_COUNTED) ||
                                         (towards_light.z < 0.0f && (path->flags & PATH_MET_OPAQUE)));
  path->shadow_light =
      path->throughput * lit.xyz * light.weight * (light.density < FAR ? mis_weight(light.density, lit.w) : 1.0f);
  if (on_catcher && light.shape == 0) path->unshadowed = brightness(path->shadow_light);
  const float distance = light.shape != 0 ? light.distance : short_of_lamp(surface, light.distance);
  path->ray =
      leave_surface(surface, light.direction, min(distance, horizon), towards_light.z < 0.0f ? FROM_EITHER : side);
  if (max3(path->shadow_light) > 0.0f && !counted) {
    path->shadow_shape = light.shape;
    path->entry_normal = -light.direction;
    path->flags =
        (path->flags & ~SHADOW_PASSES_GLASS) | PATH_SHADOW | (light.is_lamp && !glass ? SHADOW_PASSES_GLASS : 0);
  }

  float alpha;
  const float3 in = sample_bsdf(&bsdf, draw_pair(&path->sampler), lobe, &alpha);
  const float4 scattered = in.z != 0.0f ? evaluate_bsdf(&bsdf, in) : (float4)(0.0f);
  path->throughput *= scattered.xyz / (scattered.w + SLIVER);
  path->density = scattered.w;
  path->next_direction = unit(from_axes(axes, in));
  path->next_origin = leaving_point(surface, path->next_direction);
  path->next_side = in.z < 0.0f ? FROM_EITHER : side;
  if (!(path->flags & PATH_SHADOW)) take_next_ray(path, horizon);
  path->blur = max(path->blur, min(sqrt(alpha), MOST_BLUR));
  if (in.z < 0.0f) {
    path->absorption = material->absorption.xyz;
    if (path->flags & PATH_MET_OPAQUE) path->flags |= PATH_LAMPS_COUNTED;
  }

  // Russian roulette, once the light that shapes the picture most has been gathered.
  const float survival = min(max3(path->throughput) * (path->opaque_hits + path->glass_hits > 1 ? 1.5f : FAR), 1.0f);
  if (draw_one(&path->sampler) >= survival) path->flags |= PATH_ENDS;
  path->throughput /= survival + SLIVER;
}

FUNCTION void finish_path(const Path* path, Pixel pixel, __constant Frame* frame) {
  const float alpha = is_camera_ray(path) && (frame->flags & FRAME_TRANSPARENT) ? 0.0f : 1.0f;
  const bool caught = path->flags & PATH_ON_CATCHER;
  const float3 light = all(isfinite(path->light)) ? min(path->light, 1e15f) : (float3)(0.0f);
  add_to_film(pixel, FILM_COLOR, caught ? (float4)(0.0f) : with_w(light, alpha));
  if (frame->flags & FRAME_CATCHER) {
    const float2 sums = vec2(path->unshadowed - brightness(light), path->unshadowed);
    add_to_film(pixel, FILM_SHADOW, caught ? (float4)(sums, sums * half_sign(pixel.sample)) : (float4)(0.0f));
  }
  pixel.sums[FILM_MOMENTS * pixel.stride].xy += vec2(1.0f, caught ? 0.0f : brightness(light) * half_sign(pixel.sample));
}

FUNCTION bool is_finished(const Path* path) { return (path->flags & (PATH_ENDS | PATH_SHADOW)) == PATH_ENDS; }

/// Traces the path's ray, its own or a shadow ray, and prepares the next. Both kinds share the code, so that the
/// work-items of a warp march together whatever stage they are at, and the marcher is compiled once.
FUNCTION void follow_ray(Path* path, Pixel pixel, World world, const Lighting* lighting, __constant CameraRays* camera,
                         __constant Frame* frame, GLOBAL const float4* albedo_table) {
  const bool shadow = path->flags & PATH_SHADOW;
  const bool impatient = path->blur == MOST_BLUR && (!shadow || path->opaque_hits > 1);
  path->ray.most_steps = impatient ? min(PATIENCE / (draw_one(&path->sampler) + 1e-3f), (float)MOST_STEPS) : MOST_STEPS;
  uint side;
  bool immersed;
  const Hit hit = intersect_scene(world, frame, path->ray, &side, &immersed);
  Surface surface;
  if (hit.tape != 0 && (!shadow || SCENE_GLASS || (SCENE_LAMPS && path->shadow_shape != 0))) {
    surface = shade_hit(world, &path->ray, hit);
  }
  float3 passed = SCENE_GLASS && side == FROM_INSIDE ? transmittance(path, hit, &surface) : (float3)(1.0f);
  // Between two kinds of glass only the ratio counts, and the ray is "inside" the denser.
  bool from_denser = hit.side == FROM_INSIDE;
  if (SCENE_GLASS && immersed && glass_share(&surface.material) > 0.0f) {
    const float ratio = surface.material.optics.y / path->outer_ior;
    surface.material.optics.y = max(ratio, 1.0f / ratio);
    from_denser ^= ratio < 1.0f;
  } else if (SCENE_GLASS && hit.tape != 0 && !from_denser && glass_share(&surface.material) > 0.0f) {
    path->outer_ior = surface.material.optics.y;
  }
  if (impatient) passed *= hit.steps < path->ray.most_steps ? max((float)hit.steps / PATIENCE, 1.0f) : 0.0f;

  if (shadow) {
    path->shadow_light *= passed;
    end_shadow_ray(path, frame, hit, &surface, camera->forward.w);
    return;
  }
  path->throughput *= passed;
  bool on_floor = false;
  if (is_camera_ray(path)) {
    on_floor = hit.tape == 0 && meet_floor(frame, &path->ray, &surface);
    record_guides(path, pixel, lighting, camera, frame, hit, &surface, on_floor);
    path->light =
        passed *
        (hit.tape != 0 ? surface.material.emission : background_light(lighting, frame, path->ray.direction)).xyz;
  } else {
    gather(path, lighting, frame, hit, &surface);
  }
  if (on_floor) path->light = (float3)(0.0f);
  if (hit.tape != 0 || on_floor) {
    scatter(path, lighting, frame, albedo_table, side, from_denser, &surface, camera->forward.w);
  } else {
    path->flags |= PATH_ENDS;
  }
}

/// Adds the samples [first_sample, end_sample) to the rows from `first_row` on. A work-item whose path ends starts its
/// next at once, which keeps a warp busy.
__kernel void draw(SCENE_PARAMETERS, GLOBAL float4* film, GLOBAL const float4* albedo_table, int first_row,
                   uint first_sample, uint end_sample) {
  const int x = get_global_id(0);
  const int y = get_global_id(1) + first_row;
  if (x >= frame->width || y >= frame->height) return;
  const World world = {records, pool, grids};
  const Lighting lighting = SCENE_LIGHTING;
  Pixel pixel = {film + y * frame->width + x, frame->width * frame->height, first_sample};
  if (first_sample > 0 && pixel.sums[FILM_MOMENTS * pixel.stride].w != 0.0f) return;

  Path path;
  path.flags = PATH_ENDS;
  while (pixel.sample < end_sample) {
    if (is_finished(&path)) start_path(&path, camera, frame, x, y, pixel.sample);
    follow_ray(&path, pixel, world, &lighting, camera, frame, albedo_table);
    if (!is_finished(&path)) continue;
    finish_path(&path, pixel, frame);
    ++pixel.sample;
  }
}

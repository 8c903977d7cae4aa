// Paths and shadow rays, and how they wait between two rays.

#include "kernels/light/lamps.cl"
#include "kernels/light/spawn.cl"
#include "kernels/path/batch.h"

/// How fast the detail that a scattered ray resolves coarsens with distance.
#define SCATTERED_SPREAD 2e-4f

/// A ray's *tag* holds its slot, these flags and its side.
enum {
  TAG_SIDE = FROM_INSIDE | FROM_EITHER,
  TAG_IMPATIENT = 1 << 2,  // It follows a matte bounce: see PATIENCE.
  /// Shadow rays from opaque surfaces to lamps go straight through glass, since a small lamp could otherwise light
  /// nothing in or behind it. A path that follows them through the glass must not count those lamps again.
  PATH_LAMPS_COUNTED = 1 << 4,
  PATH_ON_CATCHER = 1 << 5,  // Its light only measures a shadow.
  SHADOW_PASSES_GLASS = 1 << 4,
  SHADOW_INDIRECT = 1 << 5,
  SHADOW_TO_SHAPE = 1 << 6,
  TAG_SLOT_SHIFT = 32 - SLOT_BITS,
};

FUNCTION uint slot_of(uint tag) { return tag >> TAG_SLOT_SHIFT; }

typedef struct {
  float3 throughput;
  float density;  // Of its last direction.
  float blur;     // The least roughness from here on.
  uint opaque_hits, glass_hits;
  Sampler sampler;
  Receiver last;
  float3 absorption;  // Of the glass that it entered last.
  float outer_ior;    // Of the glass that it last met from the air.
  uint tag;
} Path;

typedef struct {
  float3 light;         // What it adds if it arrives.
  float3 entry_normal;  // Of the glass face that it passed last.
  uint shape;           // What it must hit, if anything.
  float3 absorption;    // As for a path.
  float outer_ior;
  uint tag;
} Shadow;

/// The place of a path or a shadow ray in a queue.
typedef struct {
  GLOBAL uint4* queue;
  uint index;
  uint stride;
} Entry;

FUNCTION uint4 load_plane(Entry entry, uint plane) { return entry.queue[entry.index + plane * entry.stride]; }
FUNCTION float4 load_floats(Entry entry, uint plane) { return as_float4(load_plane(entry, plane)); }
FUNCTION void store_plane(Entry entry, uint plane, uint4 value) {
  entry.queue[entry.index + plane * entry.stride] = value;
}
FUNCTION void store_floats(Entry entry, uint plane, float3 xyz, float w) {
  store_plane(entry, plane, as_uint4(with_w(xyz, w)));
}

enum {
  PLANE_ORIGIN,
  PLANE_DIRECTION,
  PLANE_LIGHT,
  PLANE_PROGRESS,
  PLANE_GLASS,
  PLANE_LAST_POSITION = PLANE_GLASS + SCENE_GLASS,
  PLANE_LAST_NORMAL,
  PLANE_TARGET = PLANE_PROGRESS,  // Of a shadow ray.
};

FUNCTION void store_ray(Entry entry, const Ray* ray, uint tag) {
  store_floats(entry, PLANE_ORIGIN, ray->origin, ray->resolution);
  store_plane(entry, PLANE_DIRECTION, (uint4)(as_uint3(ray->direction), (tag & ~TAG_SIDE) | ray->side));
}

FUNCTION Ray load_ray(Entry entry, bool is_shadow, float horizon, uint* tag) {
  const float4 origin = load_floats(entry, PLANE_ORIGIN);
  const uint4 direction = load_plane(entry, PLANE_DIRECTION);
  *tag = direction.w;
  return (Ray){origin.xyz,
               as_float3(direction.xyz),
               0.0f,
               SCENE_LAMPS && is_shadow ? load_floats(entry, PLANE_LIGHT).w : horizon,
               origin.w,
               is_shadow ? 0.0f : SCATTERED_SPREAD,
               direction.w & TAG_SIDE,
               MOST_STEPS};
}

FUNCTION void store_path(Entry entry, const Ray* ray, const Path* path) {
  store_ray(entry, ray, path->tag);
  store_floats(entry, PLANE_LIGHT, path->throughput, path->density);
  store_plane(entry, PLANE_PROGRESS,
              (uint4)(as_uint(path->blur), path->opaque_hits | path->glass_hits << 16, path->sampler.reversed_index,
                      path->sampler.seed));
  if (SCENE_LAMPS) store_floats(entry, PLANE_LAST_POSITION, path->last.position, 0.0f);
  if (SCENE_LAMPS) store_floats(entry, PLANE_LAST_NORMAL, path->last.normal, 0.0f);
  if (SCENE_GLASS) store_floats(entry, PLANE_GLASS, path->absorption, path->outer_ior);
}

FUNCTION void load_path(Entry entry, uint tag, Path* path) {
  const float4 light = load_floats(entry, PLANE_LIGHT);
  const uint4 progress = load_plane(entry, PLANE_PROGRESS);
  const float4 glass = SCENE_GLASS ? load_floats(entry, PLANE_GLASS) : (float4)(0.0f);
  path->throughput = light.xyz;
  path->density = light.w;
  path->blur = as_float(progress.x);
  path->opaque_hits = progress.y & 0xffff;
  path->glass_hits = SCENE_GLASS ? progress.y >> 16 : 0;
  path->sampler = (Sampler){progress.z, progress.w};
  path->last.position = SCENE_LAMPS ? load_floats(entry, PLANE_LAST_POSITION).xyz : (float3)(0.0f);
  path->last.normal = SCENE_LAMPS ? load_floats(entry, PLANE_LAST_NORMAL).xyz : (float3)(0.0f);
  path->absorption = glass.xyz;
  path->outer_ior = glass.w;
  path->tag = tag;
}

FUNCTION void store_shadow(Entry entry, const Ray* ray, const Shadow* shadow) {
  store_ray(entry, ray, shadow->tag);
  store_floats(entry, PLANE_LIGHT, shadow->light, ray->t_max);
  if (SCENE_LAMPS || SCENE_GLASS)
    store_plane(entry, PLANE_TARGET, (uint4)(as_uint3(shadow->entry_normal), shadow->shape));
  if (SCENE_GLASS) store_floats(entry, PLANE_GLASS, shadow->absorption, shadow->outer_ior);
}

FUNCTION void load_shadow(Entry entry, uint tag, Shadow* shadow) {
  const uint4 target = SCENE_LAMPS || SCENE_GLASS ? load_plane(entry, PLANE_TARGET) : (uint4)(0);
  const float4 glass = SCENE_GLASS ? load_floats(entry, PLANE_GLASS) : (float4)(0.0f);
  shadow->absorption = glass.xyz;
  shadow->outer_ior = glass.w;
  shadow->light = load_floats(entry, PLANE_LIGHT).xyz;
  shadow->entry_normal = as_float3(target.xyz);
  shadow->shape = SCENE_LAMPS ? target.w : 0;
  shadow->tag = tag;
}

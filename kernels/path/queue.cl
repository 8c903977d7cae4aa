// Paths and shadow rays, and how they wait between two rays.

#include "kernels/light/lamps.cl"
#include "kernels/light/spawn.cl"
#include "kernels/path/batch.h"
#include "kernels/path/state.h"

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

/// The surfaces that a path has scattered at.
typedef struct {
  uint opaque, glass;
} HitCounts;

#define DECLARE_FIELD(Type, name, needed) Type name;

typedef struct {
  RAY_STATE(DECLARE_FIELD)
} QueuedRay;

typedef struct {
  PATH_STATE(DECLARE_FIELD)
  uint tag;
} Path;

typedef struct {
  SHADOW_STATE(DECLARE_FIELD)
  uint tag;
} Shadow;

/// The place of a path or a shadow ray in a queue.
typedef struct {
  GLOBAL uint4* queue;
  uint index;
  uint stride;
} Entry;

// The words of each type of field. Every index is known when compiling, so the words are only ever registers.

FUNCTION void pack_uint(uint* words, const uint* value) { words[0] = *value; }
FUNCTION void unpack_uint(const uint* words, uint* value) { *value = words[0]; }

FUNCTION void pack_float(uint* words, const float* value) { words[0] = as_uint(*value); }
FUNCTION void unpack_float(const uint* words, float* value) { *value = as_float(words[0]); }

FUNCTION void pack_float3(uint* words, const float3* value) {
  const uint3 bits = as_uint3(*value);
  words[0] = bits.x;
  words[1] = bits.y;
  words[2] = bits.z;
}
FUNCTION void unpack_float3(const uint* words, float3* value) {
  *value = vec3(as_float(words[0]), as_float(words[1]), as_float(words[2]));
}

FUNCTION void pack_HitCounts(uint* words, const HitCounts* hits) { words[0] = hits->opaque | hits->glass << 16; }
FUNCTION void unpack_HitCounts(const uint* words, HitCounts* hits) {
  *hits = (HitCounts){words[0] & 0xffff, SCENE_GLASS ? words[0] >> 16 : 0};
}

FUNCTION void pack_Sampler(uint* words, const Sampler* sampler) {
  words[0] = sampler->reversed_index;
  words[1] = sampler->seed;
}
FUNCTION void unpack_Sampler(const uint* words, Sampler* sampler) { *sampler = (Sampler){words[0], words[1]}; }

FUNCTION void pack_Receiver(uint* words, const Receiver* receiver) {
  pack_float3(words, &receiver->position);
  pack_float3(words + WORDS_float3, &receiver->normal);
}
FUNCTION void unpack_Receiver(const uint* words, Receiver* receiver) {
  unpack_float3(words, &receiver->position);
  unpack_float3(words + WORDS_float3, &receiver->normal);
}

FUNCTION GLOBAL uint4* plane_of(Entry entry, uint plane) { return entry.queue + (entry.index + plane * entry.stride); }

FUNCTION void store_plane(Entry entry, uint plane, const uint* words) {
  *plane_of(entry, plane) = (uint4)(words[0], words[1], words[2], words[3]);
}

FUNCTION void load_plane(Entry entry, uint plane, uint* words) {
  const uint4 stored = *plane_of(entry, plane);
  words[0] = stored.x;
  words[1] = stored.y;
  words[2] = stored.z;
  words[3] = stored.w;
}

enum {
  RAY_PLANES = PLANES_OF(RAY_STATE),
  PATH_PLANES = PLANES_OF(PATH_STATE),
  SHADOW_PLANES = PLANES_OF(SHADOW_STATE),
};

#define PACK_FIELD(Type, name, needed)     \
  if (needed) {                            \
    pack_##Type(words + at, &state->name); \
    at += WORDS_##Type;                    \
  }

#define UNPACK_FIELD(Type, name, needed)     \
  if (needed) {                              \
    unpack_##Type(words + at, &state->name); \
    at += WORDS_##Type;                      \
  } else {                                   \
    const uint zeros[WORDS_##Type] = {0};    \
    unpack_##Type(zeros, &state->name);      \
  }

// clang-format off
/// Defines `store` and `load` for a struct whose STATE lies in `planes` planes from `first_plane` on.
#define DEFINE_STORE_AND_LOAD(store, load, Struct, STATE, first_plane, planes)                         \
  FUNCTION void store(Entry entry, const Struct* state) {                                              \
    uint words[planes * WORDS_IN_PLANE] = {0};                                                         \
    uint at = 0;                                                                                       \
    STATE(PACK_FIELD)                                                                                  \
    _Pragma("unroll")                                                                                  \
    for (uint i = 0; i < planes; ++i) store_plane(entry, first_plane + i, words + i * WORDS_IN_PLANE); \
  }                                                                                                    \
  FUNCTION void load(Entry entry, Struct* state) {                                                     \
    uint words[planes * WORDS_IN_PLANE];                                                               \
    _Pragma("unroll")                                                                                  \
    for (uint i = 0; i < planes; ++i) load_plane(entry, first_plane + i, words + i * WORDS_IN_PLANE);  \
    uint at = 0;                                                                                       \
    STATE(UNPACK_FIELD)                                                                                \
  }
// clang-format on

DEFINE_STORE_AND_LOAD(store_ray_state, load_ray_state, QueuedRay, RAY_STATE, 0, RAY_PLANES)
DEFINE_STORE_AND_LOAD(store_path_state, load_path_state, Path, PATH_STATE, RAY_PLANES, PATH_PLANES)
DEFINE_STORE_AND_LOAD(store_shadow_state, load_shadow_state, Shadow, SHADOW_STATE, RAY_PLANES, SHADOW_PLANES)

FUNCTION void store_ray(Entry entry, const Ray* ray, uint tag) {
  QueuedRay queued;
  queued.origin = ray->origin;
  queued.resolution = ray->resolution;
  queued.direction = ray->direction;
  queued.tag = (tag & ~TAG_SIDE) | ray->side;
  store_ray_state(entry, &queued);
}

/// The loads of the other fields are optimised away.
FUNCTION float load_shadow_t_max(Entry entry) {
  Shadow shadow;
  load_shadow_state(entry, &shadow);
  return shadow.t_max;
}

FUNCTION Ray load_ray(Entry entry, bool is_shadow, float horizon, uint* tag) {
  QueuedRay queued;
  load_ray_state(entry, &queued);
  *tag = queued.tag;
  return (Ray){queued.origin,
               queued.direction,
               0.0f,
               SCENE_LAMPS && is_shadow ? load_shadow_t_max(entry) : horizon,
               queued.resolution,
               is_shadow ? 0.0f : SCATTERED_SPREAD,
               queued.tag & TAG_SIDE,
               MOST_STEPS};
}

FUNCTION void store_path(Entry entry, const Ray* ray, const Path* path) {
  store_ray(entry, ray, path->tag);
  store_path_state(entry, path);
}

FUNCTION void load_path(Entry entry, uint tag, Path* path) {
  load_path_state(entry, path);
  path->tag = tag;
}

FUNCTION void store_shadow(Entry entry, const Ray* ray, Shadow* shadow) {
  store_ray(entry, ray, shadow->tag);
  shadow->t_max = ray->t_max;
  store_shadow_state(entry, shadow);
}

FUNCTION void load_shadow(Entry entry, uint tag, Shadow* shadow) {
  load_shadow_state(entry, shadow);
  shadow->tag = tag;
}

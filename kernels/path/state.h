// What a path or a shadow ray keeps between two rays. Each field is declared once, with the feature without which it
// is not stored and reads as zero. The structs, loads and stores of queue.cl and the host's count of planes all follow.
#ifndef ISOMARCH_PATH_STATE_H
#define ISOMARCH_PATH_STATE_H

#include "kernels/portable.h"

BEGIN_PORTABLE

// The kernels are compiled for the scene's features. The host has them as the arguments of `queue_planes`.
#define WITH_ANY_SCENE true
#ifdef __OPENCL_VERSION__
#define WITH_LAMPS SCENE_LAMPS
#define WITH_GLASS SCENE_GLASS
#else
#define WITH_LAMPS lamps
#define WITH_GLASS glass
#endif

// clang-format off
/// Both kinds begin with their next ray, which is all that is loaded while it is traced.
#define RAY_STATE(FIELD)                       \
  FIELD(float3,    origin,     WITH_ANY_SCENE) \
  FIELD(float,     resolution, WITH_ANY_SCENE) \
  FIELD(float3,    direction,  WITH_ANY_SCENE) \
  FIELD(uint,      tag,        WITH_ANY_SCENE)

#define PATH_STATE(FIELD)                                                                      \
  FIELD(float3,    throughput, WITH_ANY_SCENE)                                                 \
  FIELD(float,     pdf,        WITH_ANY_SCENE) /* Of its last direction. */                    \
  FIELD(float,     blur,       WITH_ANY_SCENE) /* The least roughness from here on. */         \
  FIELD(HitCounts, hits,       WITH_ANY_SCENE)                                                 \
  FIELD(Sampler,   sampler,    WITH_ANY_SCENE)                                                 \
  FIELD(float3,    absorption, WITH_GLASS)     /* Of the medium that it entered last. */       \
  FIELD(float,     outer_ior,  WITH_GLASS)     /* Of the medium that it last met from air. */  \
  FIELD(Receiver,  last,       WITH_LAMPS)     /* Its last vertex. */

#define SHADOW_STATE(FIELD)                                                                    \
  FIELD(float3,    light,        WITH_ANY_SCENE) /* What it adds if it arrives. */             \
  FIELD(float,     t_max,        WITH_LAMPS)     /* Rays to the sky end at the horizon. */     \
  FIELD(float3,    entry_normal, WITH_GLASS)     /* Of the glass face that it passed last. */  \
  FIELD(uint,      shape,        WITH_LAMPS)     /* The row that it must hit, or 0. */         \
  FIELD(float3,    absorption,   WITH_GLASS)     /* As for a path. */                          \
  FIELD(float,     outer_ior,    WITH_GLASS)
// clang-format on

/// Fields are packed in their order into words of 32 bits. A *plane* of the queue holds four for each entry, so that
/// neighbouring work-items read neighbouring memory, 16 bytes at a time.
enum { WORDS_IN_PLANE = 4 };
enum { WORDS_float = 1, WORDS_uint = 1, WORDS_float3 = 3, WORDS_HitCounts = 1, WORDS_Sampler = 2, WORDS_Receiver = 6 };

#define ADD_WORDS(Type, name, needed) +((needed) ? WORDS_##Type : 0)
#define PLANES_OF(STATE) ((WORDS_IN_PLANE - 1 STATE(ADD_WORDS)) / WORDS_IN_PLANE)

#ifndef __OPENCL_VERSION__
/// Paths have the first planes of the queue, and shadow rays the rest.
constexpr uint queue_planes(bool lamps, bool glass) {
  return 2 * PLANES_OF(RAY_STATE) + PLANES_OF(PATH_STATE) + PLANES_OF(SHADOW_STATE);
}
#endif

END_PORTABLE

#endif

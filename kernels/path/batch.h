// A *batch* is some samples of some rows of the film: one path for each, whose number is its *slot*.
//
// On a GPU three launches trace it. The first traces the camera's rays, which stay together, and packs the paths and
// shadow rays that go on into a queue. In the second, each work-item takes one after another from that queue and
// follows it to its end, so that SIMD groups stay full although paths end at different times. The third adds the
// results to the film. A CPU has no SIMD groups to keep full, and its cores would fight over the queue's counters.
// There one launch does the work of the first two, and each work-item follows its own pixel's paths.
#ifndef ISOMARCH_BATCH_H
#define ISOMARCH_BATCH_H

#include "kernels/portable.h"

BEGIN_PORTABLE

enum {
  /// A work-group covers a square tile, and a SIMD group 8×4 pixels. Slots run through the tiles, and then the samples.
  TILE_SIDE = 8,
  TILE_PIXELS = TILE_SIDE * TILE_SIDE,
  SLOT_BITS = 24,
};

typedef struct {
  uint first_row, end_row;
  uint first_sample, samples;
  uint pixels;    // In whole tiles.
  uint capacity;  // In slots.
  /// In each plane of the queue (state.h). The shared ones come first, and then one for each work-item to keep its own
  /// rays in.
  uint entries, shared_entries;
} Batch;

typedef struct {
  uint paths, shadows;
  uint taken;  // Of both.
  uint padding;
} QueueCounts;

/// The planes of a batch's *results*. A path and its queued shadow ray may be traced at once, so that ray has a sum of
/// its own. Other shadow rays are traced by the path's work-item, and add to the path's. See result.cl.
enum {
  RESULT_OF_PATH,
  RESULT_OF_SHADOW,  // Undefined where the camera saw nothing.
  RESULT_PLANES,
};

END_PORTABLE

#endif

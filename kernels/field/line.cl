// What one pass over a tape tells of a stretch of a ray.

#include "kernels/field/segment.cl"

typedef GLOBAL const uint2* Tape;

/// A line, by its values at the start and the end of the stretch.
typedef float2 Line;

FUNCTION float line_start(Line line) { return line.x; }
FUNCTION float line_end(Line line) { return line.y; }
FUNCTION float line_rise(Line line) { return line_end(line) - line_start(line); }

typedef struct {
  Line line;
  /// It holds for this distance only, where that is less than the stretch.
  float valid;
  /// How far the start may lie below the field, because octaves of noise were left out.
  float error;
  /// Two faces may coincide here, so the field may touch zero without crossing it.
  bool contested;
  /// A shorter stretch would give a much better line.
  bool curved;
  /// It holds a fractal, whose field only comes near zero.
  bool fractal;
  /// It holds a function whose steepness is known from samples, so that only a change of sign is a hit. The rest is
  /// about those: see search.cl.
  bool sampled;
  bool inexact;  // A slab stands in for one, so only the sign of the start is right.
  bool may_jump;
  float rate, margin;
} Bound;

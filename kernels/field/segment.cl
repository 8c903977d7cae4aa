// Straight segments of rays, and the ranges of values along them.

#include "kernels/field/shape.cl"
#include "kernels/function/reals.h"

/// A least and a greatest value.
typedef float2 Interval;

FUNCTION float low_end(Interval interval) { return interval.x; }
FUNCTION float high_end(Interval interval) { return interval.y; }
/// For a function that falls, and so exchanges the ends.
FUNCTION Interval reversed(Interval interval) { return interval.yx; }

/// After a distance s, a point that travels along the segment lies within s × slack of start + s × direction.
/// A ray has no slack until a warp curves it; a ball is a segment with slack 1 and no direction.
typedef struct {
  float3 start;
  float3 direction;
  float slack;
} Segment;

FUNCTION float segment_speed(Segment segment) { return norm(segment.direction) + segment.slack; }
FUNCTION Segment scaled_segment(Segment segment, float factor) {
  return (Segment){segment.start * factor, segment.direction * factor, segment.slack * factor};
}

/// A record's matrix never stretches, so the slack stays.
FUNCTION Segment local_segment(Records record, uint flags, Segment segment) {
  segment.start -= record_centre(record);
  if (flags & WORD_MATRIX) {
    segment.start = apply_rows(record + ROW_MATRIX, segment.start);
    segment.direction = apply_rows(record + ROW_MATRIX, segment.direction);
  }
  return segment;
}

/// The distances at which a straight line enters and leaves a box; the first is the greater if it misses.
FUNCTION Interval cross_box(float3 low, float3 high, float3 start, float3 direction) {
  const float3 pace = copysign(max(fabs(direction), 1e-18f), direction);
  const float3 inverse = vec3(plain_divide(1.0f, pace.x), plain_divide(1.0f, pace.y), plain_divide(1.0f, pace.z));
  const float3 to_low = (low - start) * inverse;
  const float3 to_high = (high - start) * inverse;
  return vec2(max3(min(to_low, to_high)), min3(max(to_low, to_high)));
}

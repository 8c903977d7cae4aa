// Rays through the words that stand *apart*: functions and fractals that the scene joins to the rest by a hard union
// and nothing else. No tape need be read for them, and each has a loop as tight as a shader's.

#include "kernels/field/solid_ray.cl"

#define STANDS_APART(kind) (((SCENE_APART_KINDS) >> (kind)) & 1)

/// A fractal's step is longer than its estimate by this share of it, where that has not been falling.
#define FRACTAL_BOLDNESS 0.55f
/// Where the estimate is no number, a step is this share of the way through the box.
#define BLIND_SHARE 0x1p-8f
/// The longest step of a fractal's ray, for each unit of its estimate.
#define MOST_RELAXATION 1.6f

/// A fractal's surface lies where its estimate falls to the resolution. Steps are longer than the estimate for as long
/// as the spheres around their ends overlap (Keinert et al., "Enhanced Sphere Tracing", 2014).
FUNCTION bool cross_fractal(Records records, uint2 word, uint kind, const Ray* ray, Hit* hit, uint* side) {
  const Records record = word_record(records, word);
  const Segment outer = {ray->origin, ray->direction, 0.0f};
  const bool is_shader = is_estimate(kind);
  const Records function = is_shader ? called_function(records, record) : records;
  const Segment line =
      is_shader ? function_segment(record, word_flags(word), outer) : local_segment(record, word_flags(word), outer);
  // Where a fractal fills its box, its surface lies a little outside.
  const float spare = is_shader ? 0.0f : 4.0f * fabs(ray->resolution);
  const Interval box =
      is_shader ? cross_box(-function_half_size(function), function_half_size(function), line.start, line.direction)
                : cross_box(record_low(record) - spare, record_high(record) + spare, ray->origin, ray->direction);
  const float end = min(high_end(box), hit->t);
  const float scale = is_shader ? call_result_scale(record[ROW_PARAMETERS]) : 1.0f;
  const float per_rate =
      plain_divide(1.0f, norm(line.direction) * scale * (is_shader ? function_steepness(function) : 1.0f));
  float t = max(low_end(box), ray->t_min);
  float sign = t > ray->t_min || ray->side == FROM_OUTSIDE ? 1.0f : 0.0f;
  const float rounding = ROUNDING_ERROR * (max3(fabs(ray->origin)) + max3(fabs(line.start)) * scale);
  float last_t = t;
  float last_value = 0.0f;
  float relaxation = 1.0f;
  int verdict = t < end ? SEARCH_CLEAR : SEARCH_FAILED;
  float value, resolution;
  int steps = hit->steps;
  while (verdict == SEARCH_CLEAR) {
    const float3 p = fma(line.direction, t, line.start);
    value = is_shader ? scale * finite_value(call_estimate(function, p, 0).x)
                      : probe_value(probe_shape(record, kind, p, FRACTAL_FIELDS));
    if (sign == 0.0f) sign = value < 0.0f ? -1.0f : 1.0f;
    value *= sign;
    resolution = ray_resolution(ray, t) * coarsening(steps++);
    const bool too_bold = value + last_value < relaxation * last_value && relaxation > 1.0f;
    if (value <= resolution && !too_bold) {
      verdict = SEARCH_FOUND;
    } else {
      // Where the estimate falls slowly, the next is foretold to be large.
      const float fall = plain_divide(last_value - value, relaxation * last_value + SLIVER);
      relaxation =
          too_bold || last_value == 0.0f ? 1.0f : clamp(1.0f + FRACTAL_BOLDNESS * (1.0f - fall), 1.0f, MOST_RELAXATION);
      if (!too_bold) last_t = t;
      if (!too_bold) last_value = value < FAR ? value : LEAST_STEP * resolution + BLIND_SHARE * (end - low_end(box));
      const float safe = last_value * per_rate + rounding + ROUNDING_ERROR * fabs(last_t);
      t = min(last_t + relaxation * safe, end);
      if (last_t + safe >= end || steps >= ray->most_steps) verdict = SEARCH_FAILED;
    }
  }
  hit->steps = steps;
  if (verdict != SEARCH_FOUND) return false;
  // On the very level, or the pattern of the steps would show.
  hit->t = last_value > resolution
               ? mix(last_t, t, min(plain_divide(last_value - resolution, last_value - value), 1.0f))
               : t;
  hit->found = FOUND_LINE;
  *side = sign < 0.0f ? FROM_INSIDE : FROM_OUTSIDE;
  return true;
}

/// Shortens `hit` to the first word that the ray meets before it.
FUNCTION void cross_apart(World world, const Ray* ray, Hit* hit) {
#pragma unroll 1
  for (uint tape = world.grid->apart; tape < world.grid->apart_end; ++tape) {
    const uint2 word = world.pool[tape];
    const bool has_fractals = (SCENE_APART_KINDS >> KIND_ESTIMATE) != 0;
    const uint kind = SCENE_APART_KINDS == 1ul << KIND_ESTIMATE ? KIND_ESTIMATE : word_kind(word);
    uint side;
    const bool hits = STANDS_APART(KIND_SOLID) && (!has_fractals || kind == KIND_SOLID)
                          ? cross_solid(world.records, word, ray, hit, &side)
                          : cross_fractal(world.records, word, kind, ray, hit, &side);
    if (!hits) continue;
    hit->tape = tape;
    hit->side = side;
  }
}

// A ray through a solid that stands apart: see apart.cl.
//
// These loops are the innermost of most scenes with a function. Each has one way out and little state, so that a SIMD
// group stays together and in registers.

#include "kernels/field/grid_walk.cl"

/// A ray that runs along a surface holds up all the others. Its least step doubles after this many steps, and goes on
/// growing to two pixels.
#define HURRIED_STEPS 8.0f
#define LONGEST_HURRY 4.0f
/// After this many steps it goes a cell at a time.
#define CRAWLING_STEPS 1024.0f
/// Of what a straight function would allow, so that a slightly bent one still bears a bold step out.
#define BOLD_SHARE 0.8f

/// A ray in the frame of a solid.
typedef struct {
  Records function;
  GLOBAL const Survey* survey;
  float3 origin, direction;
  Interval range;  // Within the box.
  float sign;      // -1 from inside.
  /// It resolves `resolution + t × spread`, which includes the rounding error of t.
  float resolution, spread;
  float speed;
  float margin;  // The `flush_margin` for each unit of the rate.
} SolidRay;

/// Two samples in a row. A march ends with the later one inside.
typedef struct {
  float t, value;
  float last_t, last_value;
  float rate;  // How fast the value may change there.
  float jump;
  ulong open;
} Bracket;

FUNCTION float solid_resolution(const SolidRay* in, float t) { return fma(in->spread, t, in->resolution); }

FUNCTION float sample_solid(const SolidRay* in, float t, ulong open) {
  return in->sign * fmin(call_solid(in->function, fma(in->direction, t, in->origin), open).x, FAR);
}

/// A flush cut is zero on a plane. What is zero twice running has a volume, like the inside of an unsigned distance.
FUNCTION bool is_inside(const SolidRay* in, const Bracket* at) {
  return (at->value + in->margin * at->rate < 0.0f) |
         ((at->value == 0.0f) & (at->last_value == 0.0f) & (in->sign > 0.0f));
}

FUNCTION float hurried(float least, int steps) {
  return least * min(fma((float)steps, 1.0f / HURRIED_STEPS, 1.0f), LONGEST_HURRY);
}

/// With one steepness for the whole box. A step is longer than is safe where the last two values foretell that the next
/// will prove it right (Bálint and Valasek, "Accelerating Sphere Tracing", 2018).
FUNCTION bool march_uniform(const SolidRay* in, int most_steps, Bracket* at, Hit* hit) {
  const float steepest = in->survey->steepness * in->speed;
  const float rise = in->sign * dot(in->survey->lean.xyz, in->direction);
  const float spread = in->survey->lean.w * in->speed;
  const float per_rate = plain_divide(1.0f, clamp(spread - rise, SLIVER, steepest + SLIVER));
  const float back_rate = clamp(spread + rise, SLIVER, steepest + SLIVER);
  const float end = high_end(in->range);
  *at = (Bracket){low_end(in->range), 0.0f, low_end(in->range), FAR, steepest, 0.0f, ALL_GATES};
  float fall = steepest;
  float needed = -FAR;
  int steps = 0;
  int near_steps = 0;
  bool inside, goes_on;
  do {
    at->value = sample_solid(in, at->t, ALL_GATES);
    inside = is_inside(in, at);
    const bool holds = !inside & (at->value >= needed);
    fall = holds ? fmin(plain_divide(at->last_value - at->value, at->t - at->last_t), steepest) : fall;
    at->last_t = holds ? at->t : at->last_t;
    at->last_value = holds ? at->value : at->last_value;

    const float resolution = solid_resolution(in, at->last_t);
    const float safe = at->last_value * per_rate;
    const float least = hurried(LEAST_STEP * resolution, near_steps);
    const float margin = in->margin * steepest;
    const float sure = step_towards(at->last_value + margin, fall, safe, least, margin, resolution);
    const float foretold = max(fall, -0.5f * back_rate);
    const float extra =
        holds ? BOLD_SHARE * plain_divide(at->last_value - foretold * safe, back_rate + foretold) : 0.0f;
    const float step = min(max(sure, safe + extra), end - at->last_t);
    needed = step > sure ? back_rate * (step - safe - least) : -FAR;
    near_steps = safe < least ? near_steps + 1 : 0;
    goes_on = !inside & (at->last_t + sure < end) & (++steps < most_steps);
    at->t = inside ? at->t : at->last_t + step;
  } while (goes_on);
  hit->steps += steps + 1;
  return inside;
}

/// The part of a ray where one slab may hold the surface: from where its lower plane falls to zero, to where its upper
/// one does or the lower rises again.
typedef struct {
  float start, end;
  bool ends_inside;
} Part;

FUNCTION Part cross_slab(const SolidRay* in, const Slab* slab, float t, float t_exit) {
  const float low = slab_low(slab, fma(in->direction, t, in->origin));
  const float start = in->sign > 0.0f ? low : -low - slab->thickness;
  const float per_fall = plain_divide(1.0f, SLIVER - in->sign * dot(slab->gradient, in->direction));
  const float crossing = fma(start, per_fall, t);
  const bool falls = per_fall > 0.0f;
  const float inside = start + slab->thickness < 0.0f ? t : falls ? fma(start + slab->thickness, per_fall, t) : FAR;
  return (Part){falls ? max(crossing, t) : t, min(min(inside, t_exit), falls ? FAR : crossing), inside <= t_exit};
}

/// Moves `*t` past one leaf of the survey, or past a cube of empty cells. Returns the row of the leaf's slab, or 0 if
/// it is empty.
FUNCTION uint pass_leaf(GLOBAL const Survey* survey, const GridRay* walk, float* t) {
  const int3 leaf = convert_int3(4.0f * fma(walk->direction, (float3)(*t), walk->origin));
  const int3 whole = leaf >> 2;
  const int index = walk->first_cell + whole.x * walk->stride.x + whole.y * walk->stride.y + whole.z * walk->stride.z;
  const Cell cell = load_cell(survey, index);
  const int skip = walk->skips[index];
  const uint child = ((leaf.x & 3) | (leaf.y & 3) << 2 | (leaf.z & 3) << 4) ^ walk->mirrored_child;
  // An eighth of a brick that is empty is passed at once.
  const int width = (cell.stride == 0) | (skip > 0)                              ? 4
                    : ((uint)(cell.occupied >> (child & 0x2a)) & 0x330033u) == 0 ? 2
                                                                                 : 1;
  *t = exit_time(walk, 0.25f * convert_float3((leaf & -width) + (skip > 0 ? 4 * skip : width)));
  return (cell.occupied >> child & 1) ? cell.slab + cell.stride * child : 0;
}

/// A lane walks this many leaves at most before those that have found one evaluate the function, or all would wait for
/// each in turn.
#define MOST_LEAVES_AT_ONCE SCENE_LEAVES_AT_ONCE

FUNCTION bool march_surveyed(const SolidRay* in, int most_steps, Bracket* at, Hit* hit) {
  const GridRay walk = enter_grid((Tape)in->survey, in->survey->grid, in->origin, in->direction, in->range);
  const float leaf_side = plain_divide(0.25f * cube_side(in->survey->grid.first_cell), in->speed);
  *at = (Bracket){low_end(in->range), 0.0f, low_end(in->range), FAR, FAR, 0.0f, 0};
  Part part = {-FAR, -FAR, false};
  ulong own_gates = 0;
  float t_grid = 0.0f;
  int steps = 0;
  int near_steps = 0;
  bool inside = false;
  bool goes_on = walk.length > 0.0f;
  while (goes_on) {
    for (int left = MOST_LEAVES_AT_ONCE; (left > 0) & (at->t > part.end) & (t_grid < walk.length); --left) {
      const float t_enter = walk.t_enter + t_grid;
      const uint row = pass_leaf(in->survey, &walk, &t_grid);
      if (row == 0) continue;
      const Slab slab = load_slab((Records)in->survey + row);
      const Part next = cross_slab(in, &slab, t_enter, walk.t_enter + min(t_grid, walk.length));
      if (!(next.start <= next.end)) continue;

      // A step reaches less far into a steeper leaf, and not at all into one that jumps.
      const float rate = fma(slab.steepness, in->speed, SLIVER);
      const float reach =
          has_jump(&slab) ? 0.0f : max(at->t - next.start, 0.0f) * min(plain_divide(at->rate, rate), 1.0f);
      if (next.start > at->t) {
        at->last_t = next.start;
        at->last_value = FAR;
        at->open = 0;
      }
      at->t = next.ends_inside ? min(next.start + reach, next.end) : next.start + reach;
      at->rate = rate;
      at->jump = slab.jump;
      at->open |= own_gates = slab.open;
      part = next;
      // A slab may be so thin that its planes serve as the two samples.
      const float width = next.end - next.start;
      // But where a leaf is inside from its wall on, the last step may have crossed a jump.
      inside =
          next.ends_inside &
          (((width == 0.0f) & (at->last_t >= next.start)) |
           ((width < STRAIGHT_SPAN * solid_resolution(in, next.start)) & (next.start > t_enter) & (slab.jump == 0.0f)));
      if (inside)
        *at = (Bracket){next.end,   width > 0.0f ? -0.5f * slab.thickness : -SLIVER,
                        next.start, width > 0.0f ? 0.5f * slab.thickness : 0.0f,
                        rate,       0.0f,
                        slab.open};
    }
    if (!inside & (at->t <= part.end)) {
      at->value = sample_solid(in, at->t, at->open);
      inside = is_inside(in, at);
      if (!inside) {
        const float fall = fmin(plain_divide(at->last_value - at->value, at->t - at->last_t), at->rate);
        const float resolution = solid_resolution(in, at->t);
        const float safe = safe_distance(at->value, at->rate, at->jump, 4.0f * leaf_side);
        const float usual = hurried(LEAST_STEP * resolution, may_be_wall(at->jump) ? 0 : near_steps);
        const float least = max(at->jump >= FAR ? min(usual, leaf_side * (1.0f / STEPS_IN_HIDING_CELL)) : usual,
                                4.0f * leaf_side * square(steps * (1.0f / CRAWLING_STEPS)));
        const float margin = in->margin * at->rate;
        const float next = at->t + step_towards(at->value + margin, fall, safe, least, margin, resolution);
        near_steps = safe < least ? near_steps + 1 : 0;
        at->last_t = at->t;
        at->last_value = at->value;
        at->open = own_gates;
        // At the very end the margin may have lifted it.
        at->t = part.ends_inside && at->t < part.end ? min(next, part.end) : next;
      }
      ++steps;
    }
    goes_on = !inside & (steps < most_steps) & ((at->t <= part.end) | (t_grid < walk.length));
  }
  hit->steps += steps;
  return inside;
}

/// Narrows a bracket down to the surface.
FUNCTION void close_in(const SolidRay* in, const Bracket* at, Hit* hit) {
  const float resolution = solid_resolution(in, at->t);
  const bool has_volume_of_zeros = at->value == 0.0f;
  const float margin = in->margin * at->rate;
  Search search = start_search(at->t);
  search.outside_t =
      has_volume_of_zeros ? max(at->last_t - LONGEST_HURRY * LEAST_STEP * resolution, low_end(in->range)) : at->last_t;
  search.outside_value = at->last_value < FAR || at->last_t < at->t ? at->last_value + margin : 0.0f;
  float value = min(at->value + margin, -SLIVER);
  while (take_sample(&search, value, at->rate, at->jump > 0.0f || has_volume_of_zeros, resolution) != SEARCH_FOUND) {
    const float own = sample_solid(in, search.t, at->open);
    value = own == 0.0f && has_volume_of_zeros ? -SLIVER : own + margin;
    ++hit->steps;
  }
  const bool jumps = at->jump >= FAR || found_jump(&search, at->rate, resolution);
  hit->t = search.t;
  hit->found = jumps && search.t > low_end(in->range) ? FOUND_JUMP : FOUND_SIGN;
  hit->beyond = search.inside_t;
}

FUNCTION float solid_value_at(Records function, float3 p) { return finite_value(call_solid(function, p, ALL_GATES).x); }

/// Shortens `hit` if the ray meets the solid before it.
FUNCTION bool cross_solid(Records records, uint2 word, const Ray* ray, Hit* hit, uint* side) {
  const Records record = word_record(records, word);
  const Segment line = function_segment(record, word_flags(word), (Segment){ray->origin, ray->direction, 0.0f});
  SolidRay in;
  in.function = called_function(records, record);
  in.survey = survey_of(records, in.function);
  const float3 half_size = function_half_size(in.function);
  const Interval box = cross_box(clamp(in.survey->low.xyz, -half_size, half_size),
                                 clamp(in.survey->high.xyz, -half_size, half_size), line.start, line.direction);
  in.range = vec2(max(low_end(box), ray->t_min), min(high_end(box), hit->t));
  if (!(low_end(in.range) < high_end(in.range))) return false;
  in.origin = line.start;
  in.direction = line.direction;
  in.speed = plain_sqrt(dot(line.direction, line.direction));
  const float lever =
      plain_divide(function_lever(record, in.function, fma(line.direction, high_end(in.range), line.start)), in.speed);
  in.margin = flush_margin(1.0f, lever);
  in.spread = ray->spread;
  // Large enough that the least overshoot still moves the point.
  in.resolution = ray->resolution + (ROUNDING_ERROR / OVERSHOOT) * max(-low_end(in.range), high_end(in.range)) +
                  ROUNDING_ERROR * lever;
  const bool starts_within = low_end(box) < ray->t_min;
  const bool inside = starts_within && ray->side != FROM_OUTSIDE &&
                      solid_value_at(in.function, fma(line.direction, ray->t_min, line.start)) < 0.0f;
  in.sign = inside ? -1.0f : 1.0f;
  *side = inside ? FROM_INSIDE : FROM_OUTSIDE;
  if (starts_within)
    in.range = vec2(min(ray->t_min + LEAVING_STEP * solid_resolution(&in, ray->t_min), high_end(in.range)),
                    high_end(in.range));

  Bracket at;
  const int most_steps = ray->most_steps - hit->steps;
  const bool is_uniform = SCENE_CHEAP_SOLIDS && (in.survey->flags & SURVEY_UNIFORM);
  if (is_uniform ? march_uniform(&in, most_steps, &at, hit) : march_surveyed(&in, most_steps, &at, hit)) {
    close_in(&in, &at, hit);
    return true;
  }
  if (!inside || high_end(box) > hit->t) return false;
  hit->t = high_end(box);
  hit->found = FOUND_SIGN;
  return true;
}

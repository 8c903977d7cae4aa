// Rays through the words that stand *apart*: functions and fractals that the scene joins to the rest by a hard union
// and nothing else. No tape need be read for them, and each has a loop as tight as a shader's.

#include "kernels/field/grid_walk.cl"

#define STANDS_APART(kind) (((SCENE_APART_KINDS) >> (kind)) & 1)

/// A ray that has taken this many steps takes them a cell at a time.
#define CRAWLING_STEPS 1024.0f

#ifdef K_COUNT
#ifdef K_WARP
FUNCTION bool leads() {
  uint m, l;
  asm volatile("activemask.b32 %0;" : "=r"(m));
  asm volatile("mov.u32 %0, %%lanemask_lt;" : "=r"(l));
  return (m & l) == 0;
}
#define COUNT_CELL hit->tolerance += leads() ? 1.0f : 0.0f
#define COUNT_EVAL hit->tolerance += leads() ? 1024.0f : 0.0f
#else
#define COUNT_CELL hit->tolerance += 1.0f
#endif
#else
#define COUNT_CELL
#endif
#ifndef COUNT_EVAL
#define COUNT_EVAL
#endif
#ifndef FRACTAL_BOLDNESS
#define FRACTAL_BOLDNESS 0.4f
#endif

/// A ray in the frame of a solid.
typedef struct {
  Records function;
  GLOBAL const Survey* survey;
  float3 origin, direction;
  float speed;
  Interval range;  // Within the box.
  float sign;      // -1 from inside.
  float lever;
  float rounding;  // Of its t.
} SolidRay;

/// What holds along the part of a ray that the search is in.
typedef struct {
  float rate, back_rate;  // How fast the value may fall, and rise.
  float jump, margin;
  float side;  // Of the cell, in the ray's t.
  ulong open;
} Course;

/// What a search has seen just now.
typedef struct {
  bool touched;  // A value of exactly zero.
  float crawl;   // How many least steps the next may be. It grows while the ray runs along a surface.
} Recent;

/// Two pixels.
#ifndef LONGEST_CRAWL
#define LONGEST_CRAWL 4.0f
#endif
/// A ray that has taken this many steps holds up all the others, and takes longer ones.
#define HURRIED_STEPS 48.0f

/// Takes one sample, and the step from it if there is no surface.
FUNCTION int search_solid(const Ray* ray, const SolidRay* in, const Course* course, Search* search, Recent* recent,
                          int steps) {
  const float own =
      in->sign * finite_value(call_solid(in->function, fma(in->direction, search->t, in->origin), course->open).x);
  const float resolution = fabs(ray->resolution + ray->spread * search->t) + in->rounding;
  const float safe = plain_divide(own - course->jump, course->rate);
  const float least = LEAST_STEP * resolution;
  if ((safe > recent->crawl * least) & (own >= search->needed) & !is_bracketed(search)) {
    stride(search, own, safe, course->back_rate, least, course->jump == 0.0f);
    *recent = (Recent){false, 1.0f};
    return SEARCH_CLEAR;
  }

  // A flush cut is zero on a plane. What is zero twice running has a volume, like the inside of an unsigned distance.
  const bool is_zero = own == 0.0f && in->sign > 0.0f;
  const bool is_first_zero = is_zero && !recent->touched && !is_bracketed(search);
  recent->touched = is_first_zero;
  if (is_first_zero) {
    search->t += resolution;
    return SEARCH_SAMPLES_AGAIN;
  }
  const float value = is_zero ? -course->rate * resolution - SLIVER : own + in->sign * course->margin;
  const int verdict =
      take_sample(search, value, max(course->rate, course->back_rate), course->jump > 0.0f || is_zero, resolution);
  if (verdict == SEARCH_CLEAR) {
    const float hurry = clamp(square(steps * (1.0f / HURRIED_STEPS)), 1.0f, LONGEST_CRAWL);
    const float crawl = course->jump >= FAR   ? min(least, course->side * (1.0f / STEPS_IN_HIDING_CELL))
                        : course->jump > 0.0f ? least
                                              : least * recent->crawl * hurry;
    const float longest = max(crawl, course->side * square(steps * (1.0f / CRAWLING_STEPS)));
    search->t += search_step(search, max(safe, 0.0f), longest, course->margin, resolution) + in->rounding;
    recent->crawl = min(2.0f * recent->crawl, LONGEST_CRAWL);
  }
  return verdict;
}

FUNCTION void report_solid(const Ray* ray, const SolidRay* in, const Course* course, const Search* search, Hit* hit) {
  const float resolution = fabs(ray->resolution + ray->spread * search->t);
  const bool jumps = course->jump >= FAR || found_jump(search, max(course->rate, course->back_rate), resolution);
  hit->t = search->t;
  hit->found = jumps && search->t > low_end(in->range) ? FOUND_JUMP : FOUND_SIGN;
  hit->beyond = search->inside_t;
}

/// With one steepness for the whole box.
FUNCTION bool cross_uniform_solid(const Ray* ray, const SolidRay* in, Hit* hit) {
  const float steepest = in->survey->steepness * in->speed;
  const float rise = in->sign * dot(in->survey->lean.xyz, in->direction);
  const float spread = in->survey->lean.w * in->speed;
  const Course course = {clamp(spread - rise, SLIVER, steepest),
                         clamp(spread + rise, SLIVER, steepest),
                         0.0f,
                         flush_margin(in->survey->steepness, in->lever),
                         cube_side(in->survey->grid.first_cell) / in->speed,
                         ALL_GATES};
  Search search = start_search(low_end(in->range));
  search.fall = course.rate;
  Recent recent = {false, 1.0f};
  int verdict;
  do {
    COUNT_EVAL;
    verdict = search_solid(ray, in, &course, &search, &recent, ++hit->steps);
    // A bold step has yet to be borne out.
    if (search.t > high_end(in->range) && search.needed > 0.0f) search.t = max(search.retreat, high_end(in->range));
    if (verdict < SEARCH_FOUND && (search.t > high_end(in->range) || hit->steps >= ray->most_steps))
      verdict = SEARCH_FAILED;
  } while (verdict < SEARCH_FOUND);
  if (verdict == SEARCH_FOUND) report_solid(ray, in, &course, &search, hit);
  return verdict == SEARCH_FOUND;
}

/// The part of [t, t_exit] where a slab may hold the surface: from where its lower plane falls to zero, to where its
/// upper one does or the lower rises again. Sets whether the ray is then known to be inside.
FUNCTION Interval cross_slab(const SolidRay* in, const Slab* slab, float t, float t_exit, bool* ends_inside) {
  const float low = slab_low(slab, fma(in->direction, t, in->origin));
  const float start = in->sign > 0.0f ? low : -low - slab->thickness;
  const float fall = -in->sign * dot(slab->gradient, in->direction);
  const float per_fall = plain_divide(1.0f, copysign(max(fabs(fall), 1e-18f), fall));
  const float inside = start + slab->thickness < 0.0f ? t
                       : per_fall > 0.0f              ? t + (start + slab->thickness) * per_fall
                                                      : FAR;
  *ends_inside = inside <= t_exit;
  if (per_fall > 0.0f) return vec2(t + max(start * per_fall, 0.0f), min(inside, t_exit));
  return vec2(t, min(min(t + start * per_fall, inside), t_exit));
}

/// The part of a ray where one slab may hold the surface.
typedef struct {
  Interval range;
  bool starts_at_wall;
  bool ends_inside;
} Part;

/// Goes on with the search in the next part. Returns whether that has the surface within a resolution.
FUNCTION bool enter_part(const Ray* ray, const Slab* slab, const Part* part, float last_end, float rate,
                         float last_rate, Search* search) {
  const float start = low_end(part->range);
  const float width = high_end(part->range) - start;
  const float resolution = fabs(ray->resolution + ray->spread * start);
  search->needed = 0.0f;
  if (search->t <= start || has_jump(slab)) {
    if (start > last_end + resolution) restart_search(search, start, rate);
    search->t = start;
  } else {  // A step into a steeper cell does not reach as far.
    search->t = min(mix(start, search->t, min(plain_divide(last_rate, rate), 1.0f)), high_end(part->range));
  }
  // Where a cell is inside from its wall on, the last step may have crossed a jump.
  const bool is_thin = width == 0.0f
                           ? search->outside_t == start
                           : width < STRAIGHT_SPAN * resolution && !part->starts_at_wall && slab->jump == 0.0f;
  if (!(part->ends_inside && is_thin)) return false;
  // The slab's planes serve as the first two samples.
  const float half_thickness = width > 0.0f ? 0.5f * slab->thickness : SLIVER;
  *search = (Search){start + 0.5f * width, start, half_thickness, start + width, -half_thickness};
  return width <= resolution;
}

/// Each loop has one way out, so that a SIMD group evaluates the function together.
FUNCTION bool cross_surveyed_solid(const Ray* ray, const SolidRay* in, Hit* hit) {
  const Grid grid = in->survey->grid;
  const GridRay walk = enter_grid((Tape)in->survey, grid, in->origin, in->direction, in->range);
  Search search = start_search(low_end(in->range));
  Course course;
  course.rate = FAR;
  course.open = 0;
  ulong own_gates = 0;
  float t_grid = 0.0f;
  Part part = {(Interval)(-FAR), false, false};
  Recent recent = {false, 1.0f};
  int verdict = walk.length > 0.0f ? SEARCH_CLEAR : SEARCH_FAILED;
  while (verdict < SEARCH_FOUND) {
    const float end = high_end(part.range);
    // What lies beyond the part cannot bear a bold step out.
    if (search.t > end && search.needed > 0.0f && search.needed < FAR) search.t = max(search.retreat, end);
    // A step that was to end just past the surface may have crossed a thin sheet.
    if (part.ends_inside || search.needed == FAR) search.t = min(search.t, end);
    if (search.t > end && !is_bracketed(&search)) {
      Slab slab;
      float side;
      bool stops = false;
      while (!stops & (t_grid < walk.length)) {
        float t_exit;
        side = cube_side(grid.first_cell);
        const uint cell = next_cell((Tape)in->survey, grid.cells, &walk, &t_grid, &t_exit, &side);
        COUNT_CELL;
        const float t_enter = walk.t_enter + t_grid;
        t_grid = min(t_exit, walk.length);
        slab = load_slab((Records)in->survey + cell_tape(cell));
        part.range = cross_slab(in, &slab, t_enter, walk.t_enter + t_grid, &part.ends_inside);
        part.starts_at_wall = low_end(part.range) == t_enter;
        const bool is_passed = (high_end(part.range) < search.t) & !part.ends_inside & !has_jump(&slab) &
                               (slab.steepness * in->speed < 2.0f * course.rate);
        stops = !cell_is_empty(cell) & (low_end(part.range) <= high_end(part.range)) & !is_passed;
      }
      const float rate = slab.steepness * in->speed + SLIVER;
      verdict = !stops                                                           ? SEARCH_FAILED
                : enter_part(ray, &slab, &part, end, rate, course.rate, &search) ? SEARCH_FOUND
                                                                                 : verdict;
      own_gates = slab.open;
      course = (Course){
          rate, rate, slab.jump, flush_margin(slab.steepness, in->lever), side / in->speed, course.open | own_gates};
    }
    if (verdict < SEARCH_FOUND) {
      const bool at_end = search.t >= high_end(part.range);
      COUNT_EVAL;
      verdict = search_solid(ray, in, &course, &search, &recent, ++hit->steps);
      if (verdict == SEARCH_CLEAR) course.open = own_gates;
      if (verdict == SEARCH_CLEAR && at_end) part.ends_inside = false;  // The margin has lifted it.
      if (hit->steps >= ray->most_steps) verdict = SEARCH_FAILED;
    }
  }
  if (verdict == SEARCH_FOUND) report_solid(ray, in, &course, &search, hit);
  return verdict == SEARCH_FOUND;
}

__attribute__((noinline)) float solid_value_at(Records function, float3 p) {
  return finite_value(call_solid(function, p, ALL_GATES).x);
}

FUNCTION bool cross_solid(Records records, uint2 word, const Ray* ray, Hit* hit, uint* side) {
  const Records record = word_record(records, word);
  const Segment line = function_segment(record, word_flags(word), (Segment){ray->origin, ray->direction, 0.0f});
  SolidRay in;
  in.function = called_function(records, record);
  const float3 half_size = function_half_size(in.function);
  const Interval box = cross_box(-half_size, half_size, line.start, line.direction);
  in.range = vec2(max(low_end(box), ray->t_min), min(high_end(box), hit->t));
  if (!(low_end(in.range) < high_end(in.range))) return false;
  in.survey = survey_of(records, in.function);
  in.origin = line.start;
  in.direction = line.direction;
  in.speed = norm(line.direction);
  in.lever = function_lever(record, in.function, line.start + line.direction * high_end(in.range));
  in.rounding = ROUNDING_ERROR * (max(-low_end(in.range), high_end(in.range)) + plain_divide(in.lever, in.speed));
  const bool starts_within = low_end(box) < ray->t_min;
  const bool inside = starts_within && ray->side != FROM_OUTSIDE &&
                      solid_value_at(in.function, line.start + line.direction * ray->t_min) < 0.0f;
  in.sign = inside ? -1.0f : 1.0f;
  *side = inside ? FROM_INSIDE : FROM_OUTSIDE;
  // A ray that leaves the surface would only find it again, within the noise of the function's rounding errors.
  if (starts_within)
    in.range.x = min(in.range.x + LEAVING_STEP * fabs(ray->resolution + ray->spread * ray->t_min), high_end(in.range));

  const bool is_uniform = SCENE_CHEAP_SOLIDS && (in.survey->flags & SURVEY_UNIFORM);
  if (is_uniform ? cross_uniform_solid(ray, &in, hit) : cross_surveyed_solid(ray, &in, hit)) return true;
  if (!inside || high_end(box) > hit->t) return false;
  hit->t = high_end(box);
  hit->found = FOUND_SIGN;
  return true;
}

/// The longest step of a fractal's ray, for each unit of its estimate.
#ifndef MOST_RELAXATION
#define MOST_RELAXATION 1.6f
#endif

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
      if (!too_bold) last_value = value < FAR ? value : LEAST_STEP * resolution + 0x1p-10f * (end - low_end(box));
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

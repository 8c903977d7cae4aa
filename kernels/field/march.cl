// Marching a ray along one tape.

#include "kernels/field/bound.cl"

/// After this many passes over a tape a ray hits if it is close to a surface, and otherwise runs down an endless aisle.
#define MOST_STEPS 4096

/// Its side, where that is to be found from the field at its start.
enum { FROM_EITHER = WORD_LAST };

typedef struct {
  float3 origin;
  float3 direction;  // Unit
  float t_min, t_max;
  /// It resolves detail down to resolution + t × spread.
  float resolution, spread;
  uint side;
  int most_steps;
} Ray;

/// How a hit was found: where a line fell to zero, where the sign changed, or where it jumped.
enum { FOUND_LINE, FOUND_SIGN, FOUND_JUMP };

typedef struct {
  float t;
  uint tape;  // 0 for a miss
  uint side;
  int steps;
  float tolerance;  // See `bound_field`.
  uint found;
  float beyond;  // With FOUND_JUMP, a t just past the surface.
} Hit;

/// At its very start a ray resolves this share of the way that it has come. So it does not hit the surface that it
/// leaves, unless it leaves at less than about half a degree.
#define STARTING_SPREAD 0.01f

FUNCTION float ray_resolution(const Ray* ray, float t) {
  return min(fabs(ray->resolution + ray->spread * t), STARTING_SPREAD * (t - ray->t_min));
}

#define MARCHES_SAMPLED \
  (((SCENE_KINDS >> KIND_SOLID) & 1) || USES_WARP(WARP_DEFORM) || ROUTINES_IN(FOR_EACH_NUMBER) > 0)

/// A ray that grazes surfaces settles for less after so many steps, which ordinary rays never take. They take
/// one for each leaf of a function's survey, though.
#define PATIENT_STEPS (MARCHES_SAMPLED ? 512.0f : 128.0f)
/// By this factor at most, which makes 0.4 of a pixel from 1/40: any more would show.
#define MOST_COARSENING 16.0f

FUNCTION float coarsening(int steps) { return clamp(square(steps / PATIENT_STEPS), 1.0f, MOST_COARSENING); }

/// A stretch is longer than the last step, so that steps can grow; less so where the line gets worse with its length.
#define STRAIGHT_GROWTH 3.0f
#define CURVED_GROWTH 2.0f
/// There a stretch that allowed only a short step is at least halved, but one bad line must not make the ray crawl.
#define LEAST_SHRINKING 0.5f
#define MOST_SHRINKING 0.125f
/// A step that a warp's wall cut short says little of the line, and counts as this share of the stretch at least.
#define LEAST_CREDIT 0.25f
/// In rounding errors: over less, the two ends of a line could be the same point.
#define SHORTEST_STRETCH 4.0f

/// The stretch to try next, after one of `length` has allowed a step of `safe`. Where the step is inversely
/// proportional to the stretch, as curvature makes it, their geometric mean is the stretch that can just be crossed.
FUNCTION float next_stretch(float length, float safe, bool curved) {
  const float middle = sqrt(safe * length);
  return curved ? max(CURVED_GROWTH * safe, clamp(middle, MOST_SHRINKING * length, LEAST_SHRINKING * length))
                : max(STRAIGHT_GROWTH * safe, middle);
}

/// From this many resolutions away, the rounding error of t is a quarter of a resolution.
#define FAR_APPROACH 0x1p20f
/// A step that covers 15/16 of what is left has an error of 16 roundings at its end, which WARY_ROUNDINGS allows for.
#define APPROACH_SHARE 0.9375f

/// The ray of a far camera runs towards t = 0, and gains precision on the way. So that no step carries the rounding
/// error of its start to where that would show, each covers only a share of what is left.
FUNCTION float longest_approach(const Ray* ray, float t) {
  return t < -FAR_APPROACH * ray->resolution ? -APPROACH_SHARE * t : FAR;
}

/// Every step adds the rounding error, so at the anchor this share of the resolution keeps that from being zero.
#define LEAST_LEVER 1e-3f

/// How far rounding may move the ray's point at t.
FUNCTION float ray_rounding(const Ray* ray, float t) {
  return ROUNDING_ERROR * (max3(fabs(ray->origin)) + LEAST_LEVER * fabs(ray->resolution) + fabs(t));
}

/// Noise may be wrong by this share of the last value, which leaves the rest for a step.
#define TOLERATED_SHARE 0.5f
/// Where the error hides the sign, the tolerance shrinks by this: about two more octaves for each pass.
#define TIGHTENING 0.25f

FUNCTION float next_tolerance(float tolerance, float value, float rounding) {
  return value > 0.0f ? TOLERATED_SHARE * value : tolerance > rounding ? TIGHTENING * tolerance : 0.0f;
}

/// The part of a ray that lies in one cell, and is still to be marched.
typedef struct {
  float t, end;
  float stretch;
  /// Of the last pass whose value was above the resolution, or 0.
  float last_t, last_value;
  Search search;  // For a tape with a sampled function.
} Leg;

FUNCTION Leg start_leg(float t, float end) { return (Leg){t, end, FAR, 0.0f, 0.0f, start_search(t)}; }

/// Whether a line that crosses zero after `safe` shows a surface that is nearer than the ray resolves.
FUNCTION bool has_arrived(const Bound* bound, float safe, float resolution) {
  return max(line_start(bound->line), safe) < resolution && !bound->contested;
}

/// A fractal's surface is taken where its field equals the resolution, or the pattern of the steps would show.
FUNCTION float arrival_time(const Leg* leg, const Bound* bound, float safe, float resolution) {
  const bool on_level = bound->fractal && leg->last_value > resolution;
  return on_level
             ? mix(leg->last_t, leg->t, (leg->last_value - resolution) / (leg->last_value - line_start(bound->line)))
             : leg->t + safe;
}

/// A line that allows less than this share of its value is taken for a jump, since real slopes are far gentler. So is
/// any line after STUCK_STEPS, by when `coarsening` has not been enough.
#define STUCK_SHARE 1e-6f
#define STUCK_STEPS 256
/// A step to a surface ends short of it by 16 rounding errors of its start and 16 of its own length, or rounding could
/// carry it through a thin sheet; but by half of the step at most.
#define WARY_ROUNDINGS 16.0f
#define MOST_SHORTFALL 0.5f

/// How far to go, where the line allows `safe`.
FUNCTION float step_length(Tape tape, const Bound* bound, float safe, float resolution, float rounding, int steps) {
  const float here = line_start(bound->line);
  // Where the field jumps the line allows no progress, and a step that the ray cannot resolve does no harm.
  const bool stuck = safe < STUCK_SHARE * here || steps > STUCK_STEPS;
  // A fractal's line falls behind a sheet too, so the ray would still hit it there.
  const bool lone_fractal = bound->fractal && (word_flags(*tape) & WORD_LAST);
  const bool meets_surface = line_end(bound->line) <= 0.0f && !bound->contested && !lone_fractal;
  const float shortfall =
      meets_surface ? min(WARY_ROUNDINGS * rounding + (WARY_ROUNDINGS * ROUNDING_ERROR) * safe, MOST_SHORTFALL * safe)
                    : 0.0f;
  return min(stuck ? max(safe, min(here, resolution)) : safe - shortfall, bound->valid);
}

enum { STEP_GOES_ON, STEP_LEAVES, STEP_HITS, STEP_GIVES_UP };

/// In resolutions: within this, a ray that leaves a function's surface would only find it again.
#define LEAVING_STEP 10.0f

/// The rest of a pass whose line cannot be trusted to tell of a surface: see search.cl.
FUNCTION int sampled_step(const Ray* ray, const Bound* bound, float length, Leg* leg, Hit* hit) {
  Search* search = &leg->search;
  const float here = line_start(bound->line);
  const float rounding = ray_rounding(ray, leg->t);
  const float resolution = max(fabs(ray->resolution + ray->spread * leg->t) * coarsening(hit->steps), rounding);
  const float fall = -line_rise(bound->line) / (length + SLIVER);
  const float rate = max(fall, bound->rate);
  const bool is_endless = rate > 1e9f;  // As a noise that jumps makes it.
  if (here < 0.0f && ray->side != FROM_EITHER && leg->t - ray->t_min < 0.5f * LEAVING_STEP * resolution) {
    const float left = ray->t_min + LEAVING_STEP * resolution;
    *leg = start_leg(left, leg->end);
    return left < leg->end ? STEP_GOES_ON : STEP_LEAVES;
  }
  search->t = leg->t;
  const int verdict = take_sample(search, here, rate, bound->may_jump || bound->inexact || is_endless, resolution);
  if (verdict == SEARCH_FOUND) {
    hit->found = is_endless || found_jump(search, rate, resolution) ? FOUND_JUMP : FOUND_SIGN;
    hit->beyond = search->inside_t;
  }
  if (verdict != SEARCH_CLEAR) {
    leg->t = search->t;
    return verdict == SEARCH_FOUND ? STEP_HITS : STEP_GOES_ON;
  }
  const float safe = line_end(bound->line) <= 0.0f ? here / fall : length;
  const float remaining = leg->end - leg->t;
  // The next leg cannot look back for a jump, so the end of this one is sampled.
  if (min(safe, bound->valid) >= remaining && !((bound->may_jump || is_endless) && remaining > 0.0f))
    return STEP_LEAVES;
  // Two values tell how it falls only if both are true ones, and then it falls no faster than its line.
  search->fall = leg->last_value == 0.0f || bound->inexact ? fall : min(search->fall, fall);
  leg->last_t = leg->t;
  leg->last_value = bound->inexact ? 0.0f : here;
  const float least = bound->fractal ? resolution : LEAST_STEP * resolution;  // It may have no inside to land in.
  const float step = search_step(search, safe, least, bound->margin + rate * rounding, resolution);
  const float longest = min(max(bound->valid, resolution), remaining);
  leg->t = min(leg->t + min(step, longest) + rounding, leg->end);
  leg->stretch = max(next_stretch(length, min(safe, max(bound->valid, LEAST_CREDIT * length)), bound->curved),
                     LEAST_STEP * resolution);
  return STEP_GOES_ON;
}

/// Makes one pass over the tape, and moves along the leg as far as that allows.
FUNCTION int march_step(Records records, Tape tape, const Ray* ray, Leg* leg, Hit* hit) {
  const float remaining = leg->end - leg->t;
  const float length = min(min(leg->stretch, remaining), longest_approach(ray, leg->t));
  const float resolution = ray_resolution(ray, leg->t) * coarsening(hit->steps);
  const Segment segment = {ray->origin + ray->direction * leg->t, ray->direction, 0.0f};
  Bound bound =
      bound_field(records, tape, hit->side & FROM_INSIDE, segment, length, resolution, hit->tolerance, SCENE_KINDS);
  const float here = line_start(bound.line);
  if (++hit->steps >= ray->most_steps) return here < resolution ? STEP_HITS : STEP_GIVES_UP;

  // No surface lies before the first tape, so the field's sign there is that at the ray's start.
  const bool undecided = hit->side == FROM_EITHER;
  hit->side = undecided && here < 0.0f ? FROM_INSIDE : hit->side & FROM_INSIDE;
  const bool exact = !USES_KIND(KIND_DISPLACE) || bound.error <= resolution;
  const float rounding = ray_rounding(ray, leg->t);
  hit->tolerance = next_tolerance(hit->tolerance, here, rounding);
  const bool near_fractal = bound.fractal && here > 0.0f && here < resolution;
  if (MARCHES_SAMPLED && ((bound.sampled && !near_fractal) || is_bracketed(&leg->search)) &&
      !(undecided && here < 0.0f)) {
    // A sign is of no use before the noise is exact enough to tell it.
    bound.inexact |= !exact;
    return here <= 0.0f && !exact ? STEP_GOES_ON : sampled_step(ray, &bound, length, leg, hit);
  }
  if (here <= 0.0f) return exact && !(undecided && here < 0.0f) ? STEP_HITS : STEP_GOES_ON;

  const bool crosses = line_end(bound.line) <= 0.0f;
  const float safe = crosses ? length * here / (here - line_end(bound.line)) : length;
  // The next leg could not tell where a fractal's field fell to the resolution, so this one looks at its end.
  const bool may_arrive = USES_KIND(KIND_ESTIMATE) && bound.fractal && here - remaining < resolution &&
                          (remaining > 0.0f || leg->last_value > resolution);
  if (min(safe, bound.valid) >= remaining && !may_arrive) return STEP_LEAVES;
  if ((crosses || remaining <= 0.0f) && exact && has_arrived(&bound, safe, resolution)) {
    leg->t = arrival_time(leg, &bound, safe, resolution);
    return STEP_HITS;
  }
  if (USES_KIND(KIND_ESTIMATE) && remaining <= 0.0f) return STEP_LEAVES;
  if (here > resolution) {
    leg->last_t = leg->t;
    leg->last_value = here;
  }
  leg->t = min(leg->t + step_length(tape, &bound, safe, resolution, rounding, hit->steps) + rounding, leg->end);
  const float credited = min(safe, max(bound.valid, LEAST_CREDIT * length));
  if (MARCHES_SAMPLED) restart_search(&leg->search, leg->t, FAR);
  leg->stretch = max(next_stretch(length, credited, bound.curved), SHORTEST_STRETCH * rounding);
  return STEP_GOES_ON;
}

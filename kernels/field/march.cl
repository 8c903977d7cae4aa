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

typedef struct {
  float t;
  uint tape;  // 0 for a miss
  uint side;
  int steps;
  float tolerance;  // See `bound_field`.
} Hit;

/// It is finer at the very start, so that a ray does not hit the surface that it leaves.
FUNCTION float ray_resolution(const Ray* ray, float t) {
  return min(fabs(ray->resolution + ray->spread * t), 0.01f * (t - ray->t_min));
}

/// The stretch to try next, after one of `length` has allowed a step of `safe`.
FUNCTION float next_stretch(float length, float safe, bool curved) {
  const float middle = sqrt(safe * length);
  return curved ? max(2.0f * safe, clamp(middle, 0.125f * length, 0.5f * length)) : max(3.0f * safe, middle);
}

/// The ray of a far camera runs towards t = 0, and gains precision on the way. So that no step carries the rounding
/// error of its start to where that would show, each covers only 15/16 of what is left.
FUNCTION float longest_approach(const Ray* ray, float t) { return t < -0x1p20f * ray->resolution ? -0.9375f * t : FAR; }

/// The part of a ray that lies in one cell, and is still to be marched.
typedef struct {
  float t, end;
  float stretch;
  float2 last;  // The t and the value of the last pass that was above the resolution, or 0.
} Leg;

enum { STEP_GOES_ON, STEP_LEAVES, STEP_HITS, STEP_GIVES_UP };

/// Makes one pass over the tape, and moves along the leg as far as that allows.
FUNCTION int march_step(Records records, Tape tape, const Ray* ray, Leg* leg, Hit* hit) {
  const float remaining = leg->end - leg->t;
  const float length = min(min(leg->stretch, remaining), longest_approach(ray, leg->t));
  // A ray that has grazed surfaces for hundreds of steps settles for less, down to 0.4 pixels.
  const float resolution = ray_resolution(ray, leg->t) * clamp(square(hit->steps / 128.0f), 1.0f, 16.0f);
  const Segment segment = {ray->origin + ray->direction * leg->t, ray->direction, 0.0f};
  const Bound bound = bound_field(records, tape, hit->side & FROM_INSIDE, segment, length, resolution, hit->tolerance);
  const float here = bound.line.x;
  if (++hit->steps >= ray->most_steps) return here < resolution ? STEP_HITS : STEP_GIVES_UP;

  // No surface lies before the first tape, so the field's sign there is that at the ray's start.
  const bool undecided = hit->side == FROM_EITHER;
  hit->side = undecided && here < 0.0f ? FROM_INSIDE : hit->side & FROM_INSIDE;
  const bool exact = !USES_KIND(KIND_DISPLACE) || bound.error <= resolution;
  const float rounding = 0x1p-22f * (max3(fabs(ray->origin)) + 1e-3f * fabs(ray->resolution) + fabs(leg->t));
  hit->tolerance = here > 0.0f ? 0.5f * here : hit->tolerance > rounding ? 0.25f * hit->tolerance : 0.0f;
  if (here <= 0.0f) return exact && !(undecided && here < 0.0f) ? STEP_HITS : STEP_GOES_ON;

  const bool crosses = bound.line.y <= 0.0f;
  const float safe = crosses ? length * here / (here - bound.line.y) : length;
  if (min(safe, bound.valid) >= remaining) return STEP_LEAVES;
  if (crosses && max(here, safe) < resolution && exact && !bound.contested &&
      !(bound.formula && length > 4.0f * resolution)) {
    // A fractal's surface is taken where its field equals the resolution, or the pattern of the steps would show.
    const bool on_level = bound.fractal && leg->last.y > resolution;
    leg->t = on_level ? mix(leg->last.x, leg->t, (leg->last.y - resolution) / (leg->last.y - here)) : leg->t + safe;
    return STEP_HITS;
  }
  if (here > resolution) leg->last = vec2(leg->t, here);
  // Where the field jumps the line allows no progress, and a step that the ray cannot resolve does no harm.
  const bool stuck = safe < 1e-6f * here || hit->steps > 256;
  // A step to a surface ends just short of it, or rounding could carry it through a thin sheet.
  const float shortfall = crosses && !bound.contested ? min(16.0f * rounding + 0x1p-18f * safe, 0.5f * safe) : 0.0f;
  const float step = stuck ? max(safe, min(here, resolution)) : safe - shortfall;
  leg->t = min(leg->t + min(step, bound.valid) + rounding, leg->end);
  leg->stretch = max(next_stretch(length, min(safe, max(bound.valid, 0.25f * length)), bound.curved), 4.0f * rounding);
  return STEP_GOES_ON;
}

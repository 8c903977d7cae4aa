// Finding where a function changes its sign along a ray, from its values alone.
//
// A small value need not mean that a surface is near, and a function may touch zero at a flush cut without crossing it.
// So only a negative value is a hit. The search steps as far as the steepness proves safe, and farther where the last
// two values say that it may; if the next value does not bear that out, it goes back.

#include "kernels/field/segment.cl"

/// In resolutions: half a pixel. Where the values tell of no surface, no step is shorter.
#define LEAST_STEP 20.0f
/// What gives no sign of itself is looked for in this many steps across a cell of the survey at least.
#define STEPS_IN_HIDING_CELL 16.0f
/// Over this many resolutions a continuous function is as good as straight.
#define STRAIGHT_SPAN 40.0f
/// A change of this many times what the steepness allows is a jump.
#define JUMP_FACTOR 8.0f

typedef struct {
  float t;  // Of the next sample.
  /// The last sample that was outside, and the first that was inside; `inside_t` is FAR until there is one.
  float outside_t, outside_value;
  float inside_t, inside_value;
  /// How fast the value fell towards `outside_t`.
  float fall;
  /// If the next value is below `needed`, the step to it was too bold, and the search goes back to `retreat`.
  float needed, retreat;
  float timid_until;
} Search;

/// Forgets the last sample. `fall` stands in for what two samples will show.
FUNCTION void restart_search(Search* search, float t, float fall) {
  search->t = search->outside_t = t;
  search->outside_value = search->needed = 0.0f;
  search->fall = fall;
}

FUNCTION Search start_search(float t) { return (Search){t, t, 0.0f, FAR, 0.0f, FAR, 0.0f, t, -FAR}; }

FUNCTION bool is_bracketed(const Search* search) { return search->inside_t < FAR; }

/// What a function's value is raised by, so that rounding does not take a flush cut below zero. `lever` is the size of
/// the numbers that it is computed from.
FUNCTION float flush_margin(float steepness, float lever) { return 2.0f * ROUNDING_ERROR * steepness * lever; }

enum { SEARCH_CLEAR, SEARCH_SAMPLES_AGAIN, SEARCH_FOUND, SEARCH_FAILED };

/// Takes the value at `search->t`. `rate` is how fast the function may change along the ray, unless it `may_jump`.
/// After SEARCH_CLEAR the caller takes a step; after SEARCH_FOUND the surface is at `search->t`.
FUNCTION int take_sample(Search* search, float value, float rate, bool may_jump, float resolution) {
  const float t = search->t;
  const bool inside = value < 0.0f;
  const bool too_bold = !inside && value < search->needed;
  search->needed = 0.0f;
  if (too_bold) {
    search->timid_until = t;
    search->t = search->retreat;
    return SEARCH_SAMPLES_AGAIN;
  }
  const float width_before = search->inside_t - search->outside_t;
  if (inside) {
    search->inside_t = t;
    search->inside_value = value;
  } else {
    if (t > search->outside_t) search->fall = plain_divide(search->outside_value - value, t - search->outside_t);
    search->outside_t = t;
    search->outside_value = value;
  }
  if (!is_bracketed(search)) return SEARCH_CLEAR;

  const float width = search->inside_t - search->outside_t;
  const float drop = search->outside_value - search->inside_value;
  const float share = plain_divide(search->outside_value, drop);
  const float guess = search->outside_t + width * share;
  const bool is_straight = !may_jump && width < STRAIGHT_SPAN * resolution && drop <= 1.5f * rate * width;
  if (width <= resolution || (is_straight && fabs(guess - t) < resolution)) {
    search->t = is_straight ? guess : search->outside_t;
    return SEARCH_FOUND;
  }
  // Regula falsi, which keeps off the ends so that both move, and bisection where that has gained little.
  const float least_share =
      may_jump || width > 0.5f * width_before ? 0.5f : min(plain_divide(0.5f * resolution, width), 0.5f);
  search->t = search->outside_t + width * clamp(share, least_share, 1.0f - least_share);
  return SEARCH_SAMPLES_AGAIN;
}

/// After SEARCH_FOUND.
FUNCTION bool found_jump(const Search* search, float rate, float resolution) {
  return search->outside_value - search->inside_value >
         JUMP_FACTOR * rate * max(search->inside_t - search->outside_t, resolution);
}

/// A timid step covers this share of the way to where the surface is expected, lest it pass through a thin sheet.
#define TIMID_SHARE 0.8f

/// The step after SEARCH_CLEAR, of which `safe` is proved. `margin` is the `flush_margin`.
FUNCTION float search_step(Search* search, float safe, float least, float margin, float resolution) {
  const float expected = search->fall > 0.0f ? plain_divide(search->outside_value + margin, search->fall) : FAR;
  const float timid = max(safe, min(search->outside_value > 8.0f * margin ? TIMID_SHARE * expected : expected, least));
  search->retreat = search->t + timid;
  if (expected >= min(least, LEAST_STEP * resolution) || search->t < search->timid_until) return timid;
  // Just past it, the next sample mostly ends the search.
  search->needed = FAR;
  return max(safe, expected) + 0.5f * resolution;
}

/// Of what a straight function would allow, so that a slightly bent one still bears the step out.
#ifndef BOLD_SHARE
#define BOLD_SHARE 0.8f
#endif

/// Takes a value that is far from zero, and steps farther than is `safe`. That proves right if the next value is as
/// large as the last two foretell (Bálint and Valasek, "Accelerating Sphere Tracing", 2018). `back_rate` is how fast
/// the function may rise.
FUNCTION void stride(Search* search, float value, float safe, float back_rate, float least, bool is_continuous) {
  const float t = search->t;
  if (t > search->outside_t) search->fall = plain_divide(search->outside_value - value, t - search->outside_t);
  const float fall = max(search->fall, -0.5f * back_rate);
  const float extra = t < search->timid_until || !is_continuous
                          ? 0.0f
                          : max(BOLD_SHARE * plain_divide(value - fall * safe, back_rate + fall), 0.0f);
  search->outside_t = t;
  search->outside_value = value;
  search->retreat = t + safe;
  search->needed = back_rate * (extra - least);
  search->t = search->retreat + extra;
}

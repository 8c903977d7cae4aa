// Finding where a function changes its sign along a ray, from its values alone.
//
// A small value need not mean that a surface is near, and a function may touch zero at a flush cut without crossing it.
// So only a negative value is a hit. The search steps as far as the steepness proves safe, and near a surface to where
// the last two values expect it.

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
} Search;

/// Forgets the last sample. `fall` stands in for what two samples will show.
FUNCTION void restart_search(Search* search, float t, float fall) {
  search->t = search->outside_t = t;
  search->outside_value = 0.0f;
  search->fall = fall;
}

FUNCTION Search start_search(float t) { return (Search){t, t, 0.0f, FAR, 0.0f, FAR}; }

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

/// A step towards a surface ends short of where it is expected, lest it pass through a thin sheet. Within two
/// resolutions it goes this share of one past it instead.
#define TIMID_SHARE 0.93f
#define OVERSHOOT 0.03f

/// The step from a value that has been falling at this rate. `safe` is proved, and `margin` is the `flush_margin`.
FUNCTION float step_towards(float value, float fall, float safe, float least, float margin, float resolution) {
  const float expected = plain_divide(value + margin, max(fall, SLIVER));
  return max(safe,
             min(expected < 2.0f * resolution ? expected + OVERSHOOT * resolution : TIMID_SHARE * expected, least));
}

/// The step after SEARCH_CLEAR.
FUNCTION float search_step(const Search* search, float safe, float least, float margin, float resolution) {
  return step_towards(search->outside_value, search->fall, safe, least, margin, resolution);
}

#include "app/viewer/governor.hpp"

#include <cmath>

namespace isomarch {

double Governor::affordable_scale(Mode mode, const glm::ivec2& size) const {
  const double cost = seconds_per_pixel_.at(static_cast<size_t>(mode));
  return cost > 0 ? std::sqrt(painting_seconds / (cost * size.x * size.y)) : 0;
}

Shot Governor::resting_shot(const Shot& wanted, size_t most_pixels) {
  Shot shot = wanted;
  const double scale = std::sqrt(static_cast<double>(most_pixels) / static_cast<double>(wanted.film_region().pixels()));
  if (scale < 1) shot.settings.size = glm::max(Vec2(shot.settings.size) * scale, 1.0);
  return shot;
}

Shot Governor::moving_shot(const Shot& wanted) const {
  constexpr double coarsest_path = 0.5;
  constexpr double first_guess = 0.25;
  constexpr double steps = 32;  // Few sizes, so that the picture does not shimmer between them.
  Shot shot = wanted;
  RenderSettings& settings = shot.settings;
  if (settings.mode == Mode::Path && affordable_scale(Mode::Path, settings.size) < coarsest_path) {
    settings.mode = Mode::Draft;
  }
  if (settings.mode != Mode::Path) settings.samples = 1;
  const double affordable = affordable_scale(settings.mode, settings.size);
  const double scale = affordable > 0 ? std::clamp(std::floor(affordable * steps), 1.0, steps) / steps : first_guess;
  settings.size = glm::ceil(Vec2(settings.size) * scale);
  return shot;
}

void Governor::record(Mode mode, size_t pixels, double seconds) {
  double& cost = seconds_per_pixel_.at(static_cast<size_t>(mode));
  const double measured = seconds / static_cast<double>(pixels);
  // Jitter is smoothed away, but another scene or view is believed at once.
  const bool similar = measured < 2 * cost && cost < 2 * measured;
  cost = similar ? std::lerp(cost, measured, 0.25) : measured;
}

}  // namespace isomarch

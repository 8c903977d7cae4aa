#include "scene/encode/precision.hpp"

#include "kernels/probe.h"

#include <fmt/core.h>

namespace isomarch {
namespace {

/// A fractal's normals come from differences over a part of a pixel, and get grainy much sooner.
constexpr double longest_fractal_lever = 48;

bool is_fractal(const Instruction& instruction) {
  if (instruction.kind < device::KIND_FIRST_SHAPE) return instruction.kind == device::KIND_ESTIMATE;
  return shapes().at(instruction.kind - device::KIND_FIRST_SHAPE).field == device::FIELD_FRACTAL;
}

double distance_to(const Instruction& instruction, const Vec3& anchor) {
  return std::max<double>(distance(instruction.box, anchor), instruction.clearance);
}

/// The height of the view at some distance from the anchor.
double view_height(const Camera& camera, const Vec3& anchor, double distance) {
  return camera.height_at(length(anchor - camera.position) + distance);
}

/// The depths between which a box may be in the picture; the first is the greater if it is not.
Vec2 depths_in_view(const Box& box, const Camera& camera, const Vec3& forward) {
  constexpr double corner_to_height = 2;  // From the middle of a picture, up to a width of 3.8 heights.
  const Vec3 centre = box.centre() - camera.position;
  const double radius = length(box.size()) / 2;
  const double depth = dot(centre, forward);
  if (length(centre - forward * depth) > radius + corner_to_height * camera.height_at(depth + radius)) return {1, 0};
  return {std::max(depth - radius, 0.0), depth + radius};
}

/// The point on the camera's axis at the depth of the nearest shape in view, or else the target.
Vec3 nearest_in_view(const Instructions& instructions, const Camera& camera) {
  const Vec3 forward = basis_of(camera).forward;
  double nearest = infinity;
  for (const Instruction& instruction : instructions) {
    if (!instruction.is_shape() || !instruction.box.finite()) continue;
    const Vec2 depths = depths_in_view(instruction.box, camera, forward);
    // The box of a vast shape says nothing of where its surface is.
    if (depths[0] > depths[1] || depths[1] - depths[0] > longest_float_lever * camera.height_at(depths[1])) continue;
    nearest = std::min(nearest, std::clamp(camera.distance(), depths[0], depths[1]));
  }
  return nearest < infinity ? camera.position + forward * nearest : camera.target;
}

/// That of a shape, or for another word that of the nearest shape on the tape.
size_t origin_index(const Geometry& geometry, const Instruction& instruction) {
  const size_t next =
      std::ranges::lower_bound(geometry.origins, instruction.row, {}, &Origin::row) - geometry.origins.begin();
  return instruction.kind == device::KIND_DISPLACE ? next - 1 : next;
}

}  // namespace

int steps_of_detail(Detail detail, const Precision& precision, Geometry& geometry) {
  detail.steps = detail.steps_for(precision.view_height(detail.box));
  return geometry.viewpoint.details.emplace_back(detail).steps;
}

double lever_of(const Instruction& instruction, const Vec3& anchor) {
  if (instruction.box.empty()) return 0;
  const Vec3& centre = instruction.centre;
  if (instruction.in_warp) return length(centre) + instruction.radius;
  const Vec3 farthest = max(abs(instruction.box.low - centre), abs(instruction.box.high - centre));
  const double arm = std::min(length(centre - anchor), length(farthest)) + instruction.radius;
  return std::max(arm - distance_to(instruction, anchor), 0.0);
}

Vec3 choose_anchor(const Instructions& instructions, const Geometry& geometry, const Camera& camera) {
  const bool long_lens = has_long_lens(camera);
  const Vec3 best = long_lens ? nearest_in_view(instructions, camera) : camera.position;
  const double height = long_lens ? view_height(camera, best, 0) : camera.target_height();
  return length(best - geometry.anchor) <= anchor_leeway * height ? geometry.anchor : best;
}

std::set<size_t> shapes_needing_doubles(const Instructions& instructions, const Geometry& geometry,
                                        const Camera& camera) {
  std::set<size_t> shapes;
  const double target_height = camera.target_height();
  for (const Instruction& instruction : instructions) {
    if (!instruction.is_shape() || instruction.in_warp) continue;
    const double lever = lever_of(instruction, geometry.anchor);
    if (lever == 0) continue;
    // Its lever widens the seams of its whole group, of which the target may be a part.
    const double height =
        std::min(view_height(camera, geometry.anchor, distance_to(instruction, geometry.anchor)), target_height);
    const bool too_long =
        lever > longest_float_lever * height ||
        (is_fractal(instruction) && lever > longest_fractal_lever * view_height_at(camera, instruction.box));
    if (too_long && lever < gain_of_doubles * limits::precision * target_height)
      shapes.insert(origin_index(geometry, instruction));
  }
  return shapes;
}

std::string find_imprecision(const Instructions& instructions, const Geometry& geometry, const Camera& camera) {
  const Vec3 forward = basis_of(camera).forward;
  const bool long_lens = has_long_lens(camera);
  const double target_height = camera.target_height();
  const Instruction* worst = nullptr;
  double worst_ratio = limits::precision;
  for (const Instruction& instruction : instructions) {
    if (instruction.box.empty()) continue;
    const double distance = distance_to(instruction, geometry.anchor);
    double span = std::max(lever_of(instruction, geometry.anchor), instruction.pattern_distance - 2 * distance);
    if (long_lens && instruction.box.finite()) {
      const Vec2 depths = depths_in_view(instruction.box, camera, forward);
      if (depths[0] <= depths[1]) span = std::max(span, distance);
    }
    if (span <= worst_ratio * target_height) continue;
    const double ratio = span / std::max(view_height(camera, geometry.anchor, distance), target_height);
    if (ratio <= worst_ratio) continue;
    worst = &instruction;
    worst_ratio = ratio;
  }
  if (worst == nullptr) return {};
  return fmt::format(
      "{}: drawing this takes lengths of {:.2g} times the height of the view, and floats are precise enough for {}; "
      "it may show steps, bevels or false shadows",
      to_string(geometry.origins.at(origin_index(geometry, *worst)).shape->place), worst_ratio, limits::precision);
}

}  // namespace isomarch

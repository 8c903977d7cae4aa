#include "scene/encode/grid_bounds.hpp"

namespace isomarch {
namespace {

/// A cube around the shortest stretch of each axis that holds a third of the points.
Box densest_cube(std::vector<Vec3> points) {
  const size_t third = points.size() / 3;
  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::sort(points, {}, [&](const Vec3& point) { return point[axis]; });
    const auto length = [&](size_t i) { return points[i + third][axis] - points[i][axis]; };
    size_t best = 0;
    for (size_t i = 1; i + third < points.size(); ++i) best = length(i) < length(best) ? i : best;
    box.low[axis] = points[best][axis];
    box.high[axis] = points[best + third][axis];
  }
  return Box{box.centre(), box.centre()}.grown(largest(box.size()) / 2);
}

}  // namespace

Box choose_grid(const InstructionList& instructions, const Box& focus) {
  constexpr size_t most_left_out = 8;
  const auto size = [](const Box& box) { return largest(box.size()); };
  std::vector<Box> largest_plain;  // By falling size.
  Box grid = focus;
  for (const Instruction* instruction : instructions) {
    const Box& box = instruction->box;
    if (!instruction->is_shape() || !box.finite()) continue;
    if (!instruction->plain || (largest_plain.size() == most_left_out && size(box) <= size(largest_plain.back()))) {
      grid = hull(grid, box);
      continue;
    }
    largest_plain.insert(std::ranges::upper_bound(largest_plain, size(box), std::greater(), size), box);
    if (largest_plain.size() > most_left_out) {
      grid = hull(grid, largest_plain.back());
      largest_plain.pop_back();
    }
  }
  for (auto box = largest_plain.rbegin(); box != largest_plain.rend(); ++box) {
    if (grid.empty() || size(*box) <= 4 * size(grid)) grid = hull(grid, *box);
  }
  return grid;
}

Box find_cluster(const InstructionList& instructions, const Box& grid) {
  constexpr size_t sampled = 2000;
  if (instructions.size() < sampled) return {};
  std::vector<Vec3> points;
  for (size_t i = 0; i < sampled; ++i) {
    const Box& box = instructions[i * instructions.size() / sampled]->box;
    if (box.finite()) points.push_back(box.centre());
  }
  if (points.empty()) return {};

  // The cube doubles for as long as that brings in many more, and then once again.
  Box cube = densest_cube(points);
  const auto held = [&] {
    return std::ranges::count_if(points, [&](const Vec3& p) { return contains(cube, {p, p}); });
  };
  for (long before = -1, now = held(); 4 * now > 5 * before; before = now, now = held())
    cube = cube.grown(cube.size() / 2.0);

  Box cluster;
  size_t count = 0;
  for (const Instruction* instruction : instructions) {
    if (!instruction->is_shape() || !contains(cube, instruction->box)) continue;
    cluster = hull(cluster, instruction->box);
    ++count;
  }
  const bool worth_it = 5 * count >= instructions.size() && 4 * largest(cluster.size()) < largest(grid.size());
  return worth_it ? cluster : Box{};
}

}  // namespace isomarch

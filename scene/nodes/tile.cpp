// Folding space repeats only copies that keep apart. Where they would overlap, several folds with a longer period take
// turns.

#include "scene/encode/warp.hpp"
#include "scene/nodes/node.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

Box tiled(const Box& box, const Vec3& spacing) {
  return box.grown(glm::mix(Vec3(0), Vec3(infinity), glm::greaterThan(spacing, Vec3(0))));
}

/// Sets how many `folds` children of this extent and reach need along each axis, and returns one of them.
Warp fold(const Extent& children, double reach, const Vec3& spacing, const Place& place, glm::ivec3& folds) {
  Box box = children.reach.grown(1e-4 * largest(spacing));
  Vec3 middle(0);
  for (int axis = 0; axis < 3; ++axis) {
    if (spacing[axis] == 0 || box.empty()) continue;
    const bool endless = box.size()[axis] == infinity;
    const Box parts = endless ? children.framed.grown(reach) : box;
    const double span = parts.empty() ? 0 : parts.size()[axis] / spacing[axis];
    if (span > 4 * limits::tile_overlap || children.framed.size()[axis] > limits::tile_overlap * spacing[axis]) {
      throw SceneError(place, fmt::format("the children of a tile may span at most {} spacings", limits::tile_overlap));
    }
    folds[axis] = static_cast<int>(span) + 1;
    if (!parts.empty()) middle[axis] = parts.centre()[axis];
    if (endless) {
      box.low[axis] = middle[axis] - folds[axis] * spacing[axis] / 2;
      box.high[axis] = middle[axis] + folds[axis] * spacing[axis] / 2;
    }
  }
  return {.first_row = {device::WARP_TILE, 0, 0, 0},
          .vectors = {spacing * Vec3(folds), box.low, box.high, middle},
          .move = [spacing](const Box& part) { return tiled(part, spacing); }};
}

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  const double scale = context.transform.value_scale;
  const Vec3 spacing = node["spacing"].vec3() * scale;
  return encoder.tape.group(context, joint, node.place, [&](const Context& inner, const Joint& first) {
    glm::ivec3 folds(1);
    Box shown;
    const auto describe = [&](const Extent& own) {
      shown = own.framed;
      return fold(own, inner.reach.value(), spacing, node.place, folds);
    };
    // Any copy may stand for all, and the one at the anchor is the most precise.
    const Vec3 nearest =
        inner.warps == 0 ? nearest_repeat(inner.transform, spacing / scale, encoder.geometry.anchor) : Vec3(0);
    Extent extent;
    for (int i = 0; i < folds.x * folds.y * folds.z; ++i) {  // The first fold finds how many there are.
      const Vec3 shift(i % folds.x, i / folds.x % folds.y, i / folds.x / folds.y);
      extent.include(write_warp(encoder, translation(nearest + shift * spacing / scale), {}, children_of(encoder, node),
                                describe, inner, first, node.place));
    }
    const Transform outwards = inner.transform * scaling(Vec3(1 / scale));
    extent.framed = outwards(shown.grown(2.0 * spacing));
    if (inner.warps == 0) encoder.focus_on(overlap(outwards(shown.grown(4.0 * spacing)), extent.reach));
    return extent;
  });
}

}  // namespace

std::vector<Type> tile_types() {
  using namespace form;
  return {
      {.name = "tile",
       .help = "Copies without end. The children may span up to four spacings; an endless child is cut to one period.",
       .keys = {children_key(),
                {"spacing", per_axis(number(0)), Vec3(2, 0, 2), "From one copy to the next; 0 makes none."}},
       .encode = encode}};
}

}  // namespace isomarch

// The encoder's modifiers: nodes that act on the union of their children.

#include "kernels/layout.h"
#include "scene/encode/encoder.hpp"
#include "scene/encode/warp_bounds.hpp"
#include "scene/nodes/copies.hpp"

#include <fmt/core.h>

#include <cmath>

namespace isomarch {

using namespace device;

Extent Encoder::modifier(const Table& node, const Context& context, const Joint& joint) {
  const std::string_view type = node.type->name;
  if (type == "shell") return shell(node, context, joint);
  if (type == "displace") return displace(node, context, joint);
  if (type == "paint") return paint(node, context, joint);
  if (type == "twist") return twist(node, context, joint);
  if (type == "bend") return bend(node, context, joint);
  if (type == "tile") return tile(node, context, joint);
  if (type != "offset") return unite(node["children"].items(), context, joint, node.place, copy_placements(node));
  Context inner = context;
  inner.offset += node["distance"].number() * context.frame.value_scale;
  return children(node, inner, joint);
}

/// |d| - h is max(d - h, -(d + h)): the children grown, less the children shrunk. Each side is then pruned by itself.
Extent Encoder::shell(const Table& node, const Context& context, const Joint& joint) {
  const double half = node["thickness"].number() / 2 * context.frame.value_scale;
  return tape_.group(context, joint, node.place, [&](Context inner, const Joint& first) {
    const size_t start = tape_.size();
    inner.offset += half;  // `cut` reverses it for the inner side.
    Extent extent = children(node, inner, first);
    cut(extent, start, inner, {},
        [&](const Context& within, const Joint& cutting) { return children(node, within, cutting); });
    return extent;
  });
}

Extent Encoder::displace(const Table& node, const Context& context, const Joint& joint) {
  const auto noise = materials_.write_noise(node["noise"], node.place);
  const double scale = context.frame.value_scale;
  const double amount = node["amount"].number() * scale;
  return tape_.group(context, joint, node.place, [&](const Context& outer, const Joint& first) {
    const size_t start = tape_.size();
    const double amplitude = std::abs(amount) * noise.amplitude;
    Context inner = outer;
    inner.reach.widen(amplitude);
    Extent extent = children(node, inner, first);
    if (tape_.size() == start) return extent;
    tape_.append(KIND_DISPLACE, outer, {}, &outer.frame, node.place).box = extent.reach;
    geometry_.records.emplace_back(row_as_float(noise.row), 1 / scale, -amount, amplitude);
    // Noise rarely comes near its extremes, so framing allows for half of them.
    return Extent{extent.reach, extent.reach, extent.framed.grown(amplitude / 2)};
  });
}

Extent Encoder::paint(const Table& node, const Context& context, const Joint& joint) {
  if (node.find("material") == nullptr) throw SceneError(node.place, "paint needs a \"material\"");
  const double fade = node["smooth"].number() * context.frame.value_scale;
  Context region{.frame = context.frame, .material = materials_.write(node, context.frame, context.warps)};
  region.named = context.named;
  region.reach.widen(fade);
  region.warps = context.warps;
  region.in_cutter = region.in_region = true;
  return tape_.group(context, joint, node.place, [&](const Context& inner, const Joint& first) {
    const Extent extent = children(node, inner, first);
    if (extent.reach.empty()) return extent;
    const size_t start = tape_.size();
    region.groups = inner.groups;
    tape_.append(KIND_OPEN, region, {}, nullptr, node.place);
    tape_.enclose(region, KIND_PAINT, {0, fade}, node.place, [&](Context within, const Joint& own) {
      within.material = {};
      return this->node(node["region"].table(), within, own);
    });
    tape_.clip(start, extent.reach);
    return extent;
  });
}

Extent Encoder::warp(const Table& node, const Context& context, const Joint& joint, const Transform& before,
                     const Transform& after, const WarpSetup& setup) {
  constexpr size_t warp_rows = 5;
  if (context.warps == WARP_DEPTH) {
    throw SceneError(node.place,
                     fmt::format("twists, bends, tiles and revolves nest deeper than the limit of {}", +WARP_DEPTH));
  }
  const size_t start = tape_.size();
  const Transform frame = context.frame * before;
  Instruction& open = tape_.append(KIND_OPEN, context, {}, &frame, node.place);
  open.flags |= WORD_WARP;
  const unsigned first_row = open.row + 1;
  geometry_.records.resize(first_row + warp_rows, glm::vec4(0));

  // Inside, lengths are the node's own times its value scale, as they are for a shape.
  const double scale = frame.value_scale;
  Context inner = context;
  inner.frame = scaling(Vec3(scale)) * after;
  ++inner.warps;
  const Extent own =
      tape_.enclose(inner, KIND_CLOSE, joint, node.place, [&](const Context& within, const Joint& first) {
        const Value* profile = node.find("profile");
        return profile != nullptr ? this->node(profile->table(), within, first) : children(node, within, first);
      });
  if (tape_.size() == start) return {};

  const auto move = setup(&geometry_.records[first_row], own);
  geometry_.features.warps |= 1U << static_cast<int>(geometry_.records[first_row].x);
  const Transform outwards = frame * scaling(Vec3(1 / scale));
  const auto place = [&](const Box& box) { return outwards(move(box)); };
  tape_.map_boxes(start, place);
  tape_.clip(start, place(own.reach));
  const Box framed = place(own.framed);
  return {place(own.reach), place(own.solid), framed.finite() ? framed : Box{}};
}

Extent Encoder::twist(const Table& node, const Context& context, const Joint& joint) {
  const double rate = glm::radians(node["rate"].number()) / context.frame.value_scale;
  const Mat3 turn = turn_to_axis(node);
  return warp(node, context, joint, {turn}, {transpose(turn)}, [&](glm::vec4* rows, const Extent&) {
    rows[0] = {WARP_TWIST, rate, 0, 0};
    return [rate](const Box& box) { return twisted(box, rate); };
  });
}

/// Children longer than the circle wind round it, so each turn that they reach is a warp of its own.
Extent Encoder::bend(const Table& node, const Context& context, const Joint& joint) {
  const double radius = std::abs(node["radius"].number()) * context.frame.value_scale;
  const Transform flip = scaling({1, node["radius"].number() < 0 ? -1 : 1, 1});
  return tape_.group(context, joint, node.place, [&](const Context& inner, const Joint& first) {
    Vec2 turns(0);
    const auto write_turn = [&](int turn) {
      const size_t open = tape_.size();
      return warp(node, inner, first, flip, flip, [&](glm::vec4* rows, const Extent& own) {
        tape_[open].radius = static_cast<float>(radius);
        rows[0] = {WARP_BEND, radius, 2 * pi * radius * turn, 0};
        const Box& box = own.reach.size().x < infinity ? own.reach : own.framed;  // What is endless goes round once.
        if (!box.empty()) turns = glm::round(Vec2(box.low.x, box.high.x) / (2 * pi * radius));
        return [radius, turn](const Box& part) { return bent(part, radius, turn); };
      });
    };
    Extent extent = write_turn(0);
    if (std::max(-turns[0], turns[1]) > limits::bend_turns) {
      throw SceneError(node.place,
                       fmt::format("the children wind round more than the limit of {} times", limits::bend_turns));
    }
    for (int turn = static_cast<int>(turns[0]); turn <= turns[1]; ++turn) {
      if (turn != 0) extent.include(write_turn(turn));
    }
    return extent;
  });
}

/// Folding space repeats only copies that keep apart. Where they would overlap, several folds with a longer period
/// take turns.
Extent Encoder::tile(const Table& node, const Context& context, const Joint& joint) {
  const double scale = context.frame.value_scale;
  const Vec3 spacing = node["spacing"].vec3() * scale;
  return tape_.group(context, joint, node.place, [&](const Context& inner, const Joint& first) {
    glm::ivec3 folds(1);
    Box shown;
    const auto setup = [&](glm::vec4* rows, const Extent& own) {
      Box box = own.reach.grown(1e-4 * largest(spacing));
      Vec3 middle(0);
      for (int axis = 0; axis < 3; ++axis) {
        if (spacing[axis] == 0 || box.empty()) continue;
        const bool endless = box.size()[axis] == infinity;
        const Box parts = endless ? own.framed.grown(inner.reach.value()) : box;
        const double span = parts.empty() ? 0 : parts.size()[axis] / spacing[axis];
        if (span > 4 * limits::tile_overlap || own.framed.size()[axis] > limits::tile_overlap * spacing[axis]) {
          throw SceneError(node.place,
                           fmt::format("the children of a tile may span at most {} spacings", limits::tile_overlap));
        }
        folds[axis] = static_cast<int>(span) + 1;
        if (!parts.empty()) middle[axis] = parts.centre()[axis];
        if (endless) {
          box.low[axis] = middle[axis] - folds[axis] * spacing[axis] / 2;
          box.high[axis] = middle[axis] + folds[axis] * spacing[axis] / 2;
        }
      }
      rows[0] = {WARP_TILE, 0, 0, 0};
      rows[1] = {spacing * Vec3(folds), 0};
      rows[2] = {glm::clamp(box.low, -double{FAR}, double{FAR}), 0};
      rows[3] = {glm::clamp(box.high, -double{FAR}, double{FAR}), 0};
      rows[4] = {middle, 0};
      shown = own.framed;
      return [&spacing](const Box& part) { return tiled(part, spacing); };
    };
    // Any copy may stand for all, and the one at the anchor is the most precise.
    const Vec3 nearest = inner.warps == 0 ? nearest_repeat(inner.frame, spacing / scale, geometry_.anchor) : Vec3(0);
    Extent extent;
    for (int i = 0; i < folds.x * folds.y * folds.z; ++i) {  // The first fold finds how many there are.
      const Vec3 shift(i % folds.x, i / folds.x % folds.y, i / folds.x / folds.y);
      extent.include(warp(node, inner, first, translation(nearest + shift * spacing / scale), {}, setup));
    }
    const Transform outwards = inner.frame * scaling(Vec3(1 / scale));
    extent.framed = outwards(shown.grown(2.0 * spacing));
    if (inner.warps == 0) focus_ = hull(focus_, overlap(outwards(shown.grown(4.0 * spacing)), extent.reach));
    return extent;
  });
}

}  // namespace isomarch

#include "scene/encode/encoder.hpp"

#include "kernels/layout.h"
#include "kernels/probe.h"
#include "scene/document/deep_stack.hpp"
#include "scene/document/placement.hpp"
#include "scene/encode/inverse_rows.hpp"
#include "scene/nodes/tube.hpp"

#include <fmt/core.h>

#include <cstring>

namespace isomarch {

using namespace device;

namespace {

/// The longest side that is not endless.
double finite_size(const Box& box) { return box.empty() ? 0 : largest_finite(box.size()); }

Geometry anchored_at(const Vec3& anchor) {
  Geometry geometry;
  geometry.anchor = anchor;
  return geometry;
}

/// What is subtracted from a shape's value.
double rounding_of(const Packer& pack, const Context& context) { return pack.rounding * pack.scale + context.offset; }

/// Drops the emitters of shapes that were taken off the tape again, and places the others.
void place_emitters(const std::vector<Instruction>& instructions, Geometry& geometry) {
  std::vector<Emitter> placed;
  auto emitter = geometry.emitters.begin();
  for (const Instruction& instruction : instructions) {
    if (!instruction.is_shape()) continue;
    while (emitter != geometry.emitters.end() && emitter->row < instruction.row) ++emitter;
    if (emitter == geometry.emitters.end()) break;
    if (emitter->row != instruction.row || !instruction.box.finite()) continue;
    const Vec3 size = instruction.box.size();
    Emitter& kept = placed.emplace_back(*emitter);
    const bool is_ball = kept.radius > 0 && kept.radius < length(size) / 2;
    kept.centre = (is_ball ? instruction.centre : instruction.box.centre()) - geometry.anchor;
    if (!is_ball) kept.radius = length(size) / 2;
    kept.area = is_ball ? pi * kept.radius * kept.radius : (size.x * size.y + size.y * size.z + size.z * size.x) / 2;
  }
  geometry.emitters = std::move(placed);
}

}  // namespace

Encoder::Encoder(const Table& document, Precision precision)
    : document_(document),
      up_(scene_upright(document)[1]),
      precision_(std::move(precision)),
      geometry_(anchored_at(precision_.anchor)),
      materials_(document, geometry_),
      tape_(geometry_) {
  // Growing by steps would copy, and touch twice the memory, in a scene of a million shapes.
  const auto leaves = static_cast<size_t>(document_.leaves);
  geometry_.origins.reserve(leaves);
  geometry_.records.reserve(5 * leaves);
  tape_.reserve(leaves);
  const Context root{
      .frame = {}, .material = materials_.fallback(), .reach = precision_.band > 0 ? Reach(precision_.band) : Reach()};
  const Extent extent = unite(document_["objects"].items(), root, Joint::hard_union(root, true), document_.place);
  geometry_.bounds = extent.framed;
  geometry_.endless = !extent.solid.empty() && !extent.solid.finite();
}

Geometry Encoder::finish() && {
  assemble(instructions(), focus_, geometry_);
  place_emitters(instructions(), geometry_);
  return std::move(geometry_);
}

Extent Encoder::node(const Table& node, const Context& parent, const Joint& joint) {
  if (++nodes_visited_ > limits::nodes) {
    throw SceneError(node.place,
                     fmt::format("with its copies, the scene passes the limit of {:.0f} nodes", limits::nodes));
  }
  const std::string_view type = node.type->name;
  Context context = parent;
  context.frame = parent.frame * placement(node);
  if (node.find("name") != nullptr) context.named = &node;
  if (node.find("material") != nullptr && type != "paint") {
    context.material = materials_.write(node, context.frame, context.warps);
  }
  if (node.type->shape != nullptr) return shape(node, context, joint);
  if (type == "union" || type == "intersection" || type == "difference") return combination(node, context, joint);
  if (node.type->find("children") != nullptr) return modifier(node, context, joint);

  // These are made of several shapes, which users know as one.
  const size_t first_origin = geometry_.origins.size();
  const Extent extent = type == "formula"   ? formula(node, context, joint)
                        : type == "extrude" ? extrude(node, context, joint)
                        : type == "revolve" ? revolve(node, context, joint)
                                            : unite(tube_capsules(node), context, joint, node.place);
  for (size_t i = first_origin; i < geometry_.origins.size(); ++i) geometry_.origins[i].shape = &node;
  return extent;
}

Extent Encoder::shape(const Table& node, const Context& context, const Joint& joint) {
  const Shape& shape = *node.type->shape;
  thread_local DoubleRows parameters;  // They follow the matrix, which depends on what packing finds.
  parameters.clear();
  Packer pack{.rows = parameters,
              .scale = context.frame.value_scale,
              .to_axis = context.revolved ? &context.frame : nullptr,
              .up = up_};
  shape.pack(node, pack);

  Transform frame = context.frame * Transform{pack.turn, pack.origin};
  const bool is_ball = pack.isotropic && largest(frame.ball_extents()) <= pack.scale * (1 + 1e-9);
  if (is_ball) frame.linear = Mat3(pack.scale);
  const bool in_doubles = precision_.in_doubles.contains(geometry_.origins.size());
  if (in_doubles) {
    append_in_doubles(node, context, joint, pack, frame);
  } else {
    append_in_floats(node, context, joint, pack, frame);
  }
  Instruction& instruction = tape_[tape_.size() - 1];
  if (shape.field == FIELD_CONVEX) instruction.flags &= ~uint{WORD_IRREGULAR};
  instruction.plain = shape.field == FIELD_CONVEX && context.warps == 0 && !context.reach.is_widened();

  const Extent extent = finish_shape(node, context, pack, frame);
  // Only for a shape whose box is this near the anchor does the distance to its surface change its lever.
  if (!instruction.in_warp && lever_of(instruction, geometry_.anchor) > 0) {
    const Rows rows(parameters.begin(), parameters.end());
    const Vec3 anchor = inverse(frame.linear / pack.scale) * (geometry_.anchor - frame.shift);
    instruction.clearance =
        static_cast<float>(std::abs(shape.probe(rows.data(), anchor).w - rounding_of(pack, context)));
  }
  if (is_ball && !instruction.in_warp && !geometry_.emitters.empty() &&
      geometry_.emitters.back().row == instruction.row) {
    geometry_.emitters.back().radius = finite_size(extent.reach) / 2;
  }
  return extent;
}

void Encoder::append_in_floats(const Table& node, const Context& context, const Joint& joint, const Packer& pack,
                               const Transform& frame) {
  const Shape& shape = *node.type->shape;
  // Without z, a ray that runs along an outline is known to keep its distance.
  const bool flat = node.type->family == Family::Profile && shape.field != FIELD_CONVEX && !context.revolved;
  tape_.append(shape.kind, context, joint, &frame, node.place, flat);
  geometry_.records.back().w = static_cast<float>(rounding_of(pack, context));
  geometry_.records.insert(geometry_.records.end(), pack.rows.begin(), pack.rows.end());
}

void Encoder::append_in_doubles(const Table& node, const Context& context, const Joint& joint, const Packer& pack,
                                const Transform& frame) {
  const Mat3 matrix = inverse_rows(frame.linear / pack.scale, node.place);
  DoubleRows rows{{frame.shift - geometry_.anchor, rounding_of(pack, context)}};
  for (int i = 0; i < 3; ++i) rows.emplace_back(matrix[i], 0);
  rows.insert(rows.end(), pack.rows.begin(), pack.rows.end());

  Rows& records = geometry_.records;
  if ((records.size() - ROW_LOW + 1) % 2 != 0) records.emplace_back(0);  // Rows of doubles must start at an even row.
  tape_.append(node.type->shape->kind_in_doubles(), context, joint, nullptr, node.place);
  const size_t first = records.size();
  records.resize(first + 2 * rows.size());
  std::memcpy(static_cast<void*>(&records[first]), rows.data(), rows.size() * sizeof rows[0]);
  geometry_.uses_doubles = true;
}

Extent Encoder::finish_shape(const Table& node, const Context& context, const Packer& pack, const Transform& frame) {
  Instruction& instruction = tape_[tape_.size() - 1];
  const double rounding = rounding_of(pack, context);
  const Box core = frame(pack.core);
  const auto bounds = [&](double level) {
    const double growth = std::max(rounding + level, 0.0) / pack.scale;
    return node.type->family == Family::Profile ? frame(pack.core.grown({growth, growth, context.half_depth}))
                                                : core.grown(frame.ball_extents() * growth);
  };
  instruction.box = bounds(context.reach.value());
  instruction.pattern_distance = static_cast<float>(context.material.pattern_distance);
  instruction.glass = context.material.glass && !context.in_cutter ? context.material.row : 0;

  geometry_.origins.push_back({instruction.row, &node, context.named, context.material.given});
  if (!context.in_cutter) {
    const Vec3 radiance = materials_.emission(context.material);
    if (largest(radiance) > 0) geometry_.emitters.push_back({.row = instruction.row, .radiance = radiance});
  }
  const Box solid = bounds(0);
  return {instruction.box, solid, solid.finite() ? solid : Box{}};
}

Extent Encoder::formula(const Table& node, const Context& context, const Joint& joint) {
  const unsigned expression = materials_.write_formula(node);
  return tape_.group(context, joint, node.place, [&](const Context& inner, const Joint& first) {
    const size_t start = tape_.size();
    const double scale = inner.frame.value_scale;
    tape_.append(KIND_FORMULA, inner, first, &inner.frame, node.place);
    geometry_.records.back().w = static_cast<float>(inner.offset);
    geometry_.records.emplace_back(row_as_float(expression), 1 / scale, scale, 0);
    DoubleRows none;
    Extent extent = finish_shape(node, inner, {.rows = none, .scale = scale, .core = Box::everything()}, inner.frame);
    Table box({{"size", node["size"]}}, node.place);
    box.type = find_type(Family::Node, "box");
    cut(extent, start, inner, {WORD_INTERSECT},
        [&](const Context& cutter, const Joint& cutting) { return shape(box, cutter, cutting); });
    return extent;
  });
}

// Where the anchor belongs, and which shapes need doubles, shows only after a walk. Most scenes need no second one.
Geometry encode_geometry(const Table& document, std::optional<Viewpoint> viewpoint) {
  const auto own_view = [&](const Box& bounds) { return Viewpoint{read_camera(document, bounds, 1)}; };
  if (!viewpoint && !frames_itself(document)) viewpoint = own_view({});

  Precision precision{viewpoint ? natural_anchor(viewpoint->camera) : Vec3(0), viewpoint ? viewpoint->band : 0};
  std::optional<Encoder> encoder;
  const auto walk = [&] { with_deep_stack([&] { encoder.emplace(document, precision); }); };
  walk();
  const Viewpoint view = viewpoint ? *viewpoint : own_view(encoder->geometry().bounds);
  precision.anchor = choose_anchor(encoder->instructions(), encoder->geometry(), view.camera);
  if (precision.anchor != encoder->geometry().anchor) walk();
  if (view.doubles)
    precision.in_doubles = shapes_needing_doubles(encoder->instructions(), encoder->geometry(), view.camera);
  if (!precision.in_doubles.empty()) walk();

  std::string warning = find_imprecision(encoder->instructions(), encoder->geometry(), view.camera);
  Geometry geometry = std::move(*encoder).finish();
  geometry.viewpoint = view;
  geometry.warning = std::move(warning);
  return geometry;
}

}  // namespace isomarch

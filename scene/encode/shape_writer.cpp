#include "scene/encode/shape_writer.hpp"

#include "kernels/probe.h"
#include "scene/encode/inverse_rows.hpp"

namespace isomarch {

using namespace device;

namespace {

/// A shape with its keys packed and its place known.
struct Placed {
  const Table& node;
  Packer& pack;
  Transform transform;
  double rounding;  // Subtracted from its value.
};

Instruction& append_in_floats(Encoder& encoder, const Placed& placed, const Context& context, const Joint& joint) {
  const Type& type = *placed.node.type;
  RecordWriter& records = encoder.records;
  Bulk* bulk = placed.pack.bulk;
  if (bulk != nullptr && bulk->row_in_floats == 0) bulk->row_in_floats = records.append_all(bulk->rows);

  // Without z, a ray that runs along an outline is known to keep its distance.
  const bool flat = type.family == Family::Profile && type.shape->field != FIELD_CONVEX && !context.revolved;
  Instruction& instruction =
      encoder.tape.append(type.shape->kind, context, joint, &placed.transform, placed.node.place, flat);
  instruction.rounding = static_cast<float>(placed.rounding);
  if (bulk != nullptr) placed.pack.link_bulk(long{bulk->row_in_floats} - records.next_row());
  records.append_all(placed.pack.rows);
  return instruction;
}

/// Wherever it starts, a fractal's orbit passes about this far from the centre, and has rounding errors to match.
double orbit_radius(const Packer& pack) { return pack.scale * largest(pack.core.size()) / 4; }

/// A fractal's normal comes from differences, whose step must stay above the rounding errors of doubles too. The
/// marcher knows only those of floats, which grow with the distance from a record's centre. So this gives the record a
/// centre from which floats are as coarse. It also thickens sheets, so that the step does not reach through them.
Vec3 allow_for_doubles(Placed& placed, const Vec3& anchor) {
  const double lever = largest(abs(placed.transform.shift - anchor)) + orbit_radius(placed.pack);
  const auto distance = static_cast<float>(lever / gain_of_doubles);
  if (!placed.pack.has_depth) placed.rounding += 16 * ROUNDING_ERROR * distance;
  return {distance, 0, 0};
}

Instruction& append_in_doubles(Encoder& encoder, Placed& placed, const Context& context, const Joint& joint) {
  RecordWriter& records = encoder.records;
  Bulk* bulk = placed.pack.bulk;
  if (bulk != nullptr && bulk->row_in_doubles == 0) {
    records.align();
    bulk->row_in_doubles = records.append_doubles(bulk->rows);
  }

  records.align(1 - ROW_LOW);
  Instruction& instruction =
      encoder.tape.append(placed.node.type->shape->kind_in_doubles(), context, joint, nullptr, placed.node.place);
  const Mat3 matrix = inverse_rows(placed.transform.linear / placed.pack.scale, placed.node.place);
  const Vec3& anchor = encoder.geometry.anchor;
  if (placed.node.type->shape->field == FIELD_FRACTAL) instruction.centre = allow_for_doubles(placed, anchor);
  records.append_doubles({{placed.transform.shift - anchor - instruction.centre, placed.rounding},
                          {matrix[0], 0},
                          {matrix[1], 0},
                          {matrix[2], 0}});
  if (bulk != nullptr) placed.pack.link_bulk((long{bulk->row_in_doubles} - records.next_row()) / 2);
  records.append_doubles(placed.pack.rows);
  encoder.geometry.uses_doubles = true;
  return instruction;
}

/// Gives the instruction its box, and notes where it comes from and whether it glows.
Extent enter_shape(Geometry& geometry, Instruction& instruction, const Placed& placed, const Context& context) {
  const Packer& pack = placed.pack;
  const Box core = placed.transform(pack.core);
  const auto bounds = [&](double level) {
    const double growth = std::max(placed.rounding + level, 0.0) / pack.scale;
    const Type& type = *placed.node.type;
    if (type.family == Family::Profile) return placed.transform(pack.core.grown({growth, growth, context.half_depth}));
    // Around a fractal the levels of its field may be cubes, whose corners reach farther than a ball does.
    if (type.shape != nullptr && type.shape->field == FIELD_FRACTAL) return placed.transform(pack.core.grown(growth));
    return core.grown(placed.transform.ball_extents() * growth);
  };
  const Material& material = context.material;
  instruction.box = bounds(context.reach.value());
  instruction.pattern_distance = material.pattern_distance;
  instruction.is_glass = material.is_glass && !context.in_cutter;

  geometry.origins.push_back({instruction.row, &placed.node, context.named, material.given});
  if (!context.in_cutter && largest(material.emission) > 0)
    geometry.emitters.push_back({.row = instruction.row, .radiance = material.emission});
  const Box solid = bounds(0);
  return {instruction.box, solid, solid.finite() ? solid : Box{}};
}

double distance_to_surface(const Placed& placed, const Vec3& point) {
  const Vec3 local = inverse(placed.transform.linear / placed.pack.scale) * (point - placed.transform.shift);
  const float4 probe = placed.node.type->shape->probe(placed.pack.rows_with_bulk().data(), local);
  return std::abs(probe_value(probe) - placed.rounding);
}

}  // namespace

Extent write_shape(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  const Shape& shape = *node.type->shape;
  Geometry& geometry = encoder.geometry;
  thread_local DoubleRows parameters;  // They follow the matrix, which depends on what packing finds.
  parameters.clear();
  Packer pack{.rows = parameters,
              .bulks = encoder.bulks,
              .scale = context.transform.value_scale,
              .to_axis = context.revolved ? &context.transform : nullptr,
              .up = encoder.up};
  if (shape.field == FIELD_FRACTAL) {
    pack.extra_iterations = [&](double per_threefold_zoom) {
      // A warp may take it anywhere.
      const Box box = context.warps > 0 ? Box::everything() : context.transform(pack.core);
      return steps_of_detail({box, pack.scale * largest(pack.core.size()), per_threefold_zoom}, encoder.precision,
                             geometry);
    };
  }
  shape.pack(node, pack);

  Placed placed{node, pack, context.transform * Transform{pack.turn, pack.origin},
                pack.rounding * pack.scale + context.offset};
  const bool is_ball = pack.isotropic && largest(placed.transform.ball_extents()) <= pack.scale * (1 + 1e-9);
  if (is_ball) placed.transform.linear = Mat3(pack.scale);
  const bool in_doubles = encoder.precision.in_doubles.contains(geometry.origins.size());
  Instruction& instruction = in_doubles ? append_in_doubles(encoder, placed, context, joint)
                                        : append_in_floats(encoder, placed, context, joint);
  if (shape.field == FIELD_FRACTAL && !in_doubles) instruction.radius = static_cast<float>(orbit_radius(pack));
  if (shape.field == FIELD_CONVEX) instruction.flags &= ~uint{WORD_IRREGULAR};
  instruction.stands_apart =
      shape.field == FIELD_FRACTAL && context.stands_apart && !context.material.may_transmit && !in_doubles;
  instruction.plain = shape.field == FIELD_CONVEX && context.warps == 0 && !context.reach.is_widened();

  const Extent extent = enter_shape(geometry, instruction, placed, context);
  if (instruction.in_warp) return extent;
  // Only for a shape whose box is this near the anchor does the distance to its surface change its lever.
  if (lever_of(instruction, geometry.anchor) > 0)
    instruction.clearance = static_cast<float>(distance_to_surface(placed, geometry.anchor));
  if (is_ball && !geometry.emitters.empty() && geometry.emitters.back().row == instruction.row)
    geometry.emitters.back().radius = largest(extent.reach.size()) / 2;
  return extent;
}

Extent write_part(Encoder& encoder, Family family, std::string_view type, std::vector<Member> keys, const Place& place,
                  const Context& context, const Joint& joint) {
  Table part(std::move(keys), place);
  part.type = find_type(family, type);
  return write_shape(encoder, part, context, joint);
}

Extent write_function(Encoder& encoder, const Table& node, unsigned kind, unsigned row, const Context& context,
                      const Joint& joint) {
  const Transform& transform = context.transform;
  const double scale = transform.value_scale;
  RecordWriter& records = encoder.records;
  Geometry& geometry = encoder.geometry;
  const bool in_doubles = encoder.precision.in_doubles.contains(geometry.origins.size());
  if (in_doubles) records.align(2 - ROW_LOW);
  Instruction& instruction = encoder.tape.append(kind, context, joint, in_doubles ? nullptr : &transform, node.place);
  instruction.rounding = static_cast<float>(context.offset);
  instruction.stands_apart = context.stands_apart && !context.material.may_transmit && !in_doubles;
  DoubleRows none;
  Packer pack{.rows = none, .bulks = encoder.bulks, .scale = scale, .core = Box::centred(node["size"].vec3() / 2.0)};
  if (in_doubles) {
    const Mat3 matrix = inverse_rows(transform.linear, node.place);
    records.append(make_wide_call(row, static_cast<float>(scale)));
    records.append_doubles({{transform.shift - geometry.anchor, 0}, {matrix[0], 0}, {matrix[1], 0}, {matrix[2], 0}});
    geometry.uses_doubles = geometry.features.wide_functions = true;
  } else {
    records.append(make_call(row, static_cast<float>(1 / scale), static_cast<float>(scale), 0));
    instruction.radius = static_cast<float>(orbit_radius(pack));
  }
  return enter_shape(geometry, instruction, {node, pack, transform, context.offset}, context);
}

double zoom_of(Encoder& encoder, const Table& node, const Context& context) {
  constexpr double steps_per_threefold_zoom = 8;
  const Vec3 size = node["size"].vec3();
  const Box box = context.warps > 0 ? Box::everything() : context.transform(Box::centred(size / 2.0));
  const Detail detail{box, context.transform.value_scale * largest(size), steps_per_threefold_zoom};
  return std::pow(3, steps_of_detail(detail, encoder.precision, encoder.geometry) / steps_per_threefold_zoom);
}

}  // namespace isomarch

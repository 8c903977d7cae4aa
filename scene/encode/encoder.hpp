#pragma once

#include "scene/encode/precision.hpp"
#include "scene/encode/tape_writer.hpp"

#include <span>

namespace isomarch {

/// Walks a document's nodes and writes them as a tape. Each method takes the context with the node's own placement
/// and material applied. Shapes are in encoder.cpp, operators in operators.cpp, modifiers in modifiers.cpp, and
/// `extrude` and `revolve` in sweeps.cpp.
class Encoder {
 public:
  Encoder(const Table& document, Precision precision);
  const Geometry& geometry() const { return geometry_; }
  const Instructions& instructions() { return tape_.finish(); }
  Geometry finish() &&;

 private:
  using Nodes = std::span<const Value>;
  /// Writes a warp's own rows, and returns how it moves boxes. It runs after the children, whose extent it is given.
  using WarpSetup = std::function<std::function<Box(const Box&)>(glm::vec4* rows, const Extent& children)>;

  Extent node(const Table& node, const Context& parent, const Joint& joint);
  Extent shape(const Table& node, const Context& context, const Joint& joint);
  Extent formula(const Table& node, const Context& context, const Joint& joint);
  void append_in_floats(const Table& node, const Context& context, const Joint& joint, const Packer& pack,
                        const Transform& frame);
  void append_in_doubles(const Table& node, const Context& context, const Joint& joint, const Packer& pack,
                         const Transform& frame);
  Extent finish_shape(const Table& node, const Context& context, const Packer& pack, const Transform& frame);
  Extent combination(const Table& node, const Context& context, const Joint& joint);
  /// Joins `operands` of `node` one after another, each by the joint `between`.
  Extent chain(const Table& node, Nodes operands, const Joint& between, const Context& context, const Joint& joint);
  /// Applies one operand of a difference or an intersection to the chain that began at `start`.
  void cut(Extent& part, size_t start, const Context& context, const Joint& joint, const TapeWriter::Body& cutter);
  /// Starts a chain with a cut whose cutter is evaluated first, and so needs no group.
  Extent cut_in_reverse(const Context& context, const Joint& joint, const Place& place, const TapeWriter::Body& part,
                        const TapeWriter::Body& cutter);
  /// The hard union of `nodes`, once for each of `copies`, or once if there are none.
  Extent unite(Nodes nodes, const Context& context, const Joint& joint, const Place& place,
               std::span<const Transform> copies = {});
  Extent children(const Table& node, const Context& context, const Joint& joint);

  Extent extrude(const Table& node, const Context& context, const Joint& joint);
  Extent revolve(const Table& node, const Context& context, const Joint& joint);

  Extent modifier(const Table& node, const Context& context, const Joint& joint);
  Extent shell(const Table& node, const Context& context, const Joint& joint);
  Extent displace(const Table& node, const Context& context, const Joint& joint);
  Extent paint(const Table& node, const Context& context, const Joint& joint);
  Extent twist(const Table& node, const Context& context, const Joint& joint);
  Extent bend(const Table& node, const Context& context, const Joint& joint);
  Extent tile(const Table& node, const Context& context, const Joint& joint);
  /// The children within one warp, whose frame is the node's moved by `before`, and theirs by `after`.
  Extent warp(const Table& node, const Context& context, const Joint& joint, const Transform& before,
              const Transform& after, const WarpSetup& setup);

  const Table& document_;
  Vec3 up_;
  Precision precision_;
  Geometry geometry_;
  MaterialWriter materials_;
  TapeWriter tape_;
  Box focus_;
  double nodes_visited_ = 0;
};

}  // namespace isomarch

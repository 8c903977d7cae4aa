#pragma once

#include "scene/encode/precision.hpp"
#include "scene/encode/tape_writer.hpp"

namespace isomarch {

/// One walk over a document's nodes, and the writers that their `encode` functions share.
class Encoder {
 public:
  /// Walks the document.
  Encoder(const Table& document, Precision needed, const Inputs& inputs);
  Geometry finish() &&;

  /// Applies the placement, name and material of a node or profile to the context, and calls its type's `encode`.
  Extent write(const Table& node, const Context& parent, const Joint& joint);

  /// The box of a node's children in its own frame, for what must know it before it writes them.
  Box measure_children(const Table& node);

  /// Asks for cells in a region, although the shapes there are endless.
  void focus_on(const Box& region) { focus_ = hull(focus_, region); }

  const Precision precision;
  const Vec3 up;
  Geometry geometry;
  RecordWriter records{geometry.records};
  FunctionWriter functions;
  MaterialWriter materials;
  TapeWriter tape{geometry, records};
  Bulks bulks;

 private:
  Box focus_;
  std::unordered_map<const Table*, Box> measured_;
  double nodes_visited_ = 0;
};

}  // namespace isomarch

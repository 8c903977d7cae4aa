#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  return combine(encoder, node, device::WORD_CUT | device::WORD_INTERSECT, context, joint);
}

}  // namespace

std::vector<Type> intersection_types() {
  return operator_types("intersection", "What its children have in common.", encode);
}

}  // namespace isomarch

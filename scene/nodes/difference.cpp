#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  return combine(encoder, node, device::WORD_CUT | device::WORD_SEAM, context, joint);
}

}  // namespace

std::vector<Type> difference_types() {
  return operator_types("difference", "The first child less all the others.", encode);
}

}  // namespace isomarch

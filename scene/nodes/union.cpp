#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  return combine(encoder, node, 0, context, joint);
}

}  // namespace

std::vector<Type> union_types() {
  std::vector<Type> types = operator_types("union", "All of its children.", encode);
  for (Type& type : types) type.only_unites = true;
  return types;
}

}  // namespace isomarch

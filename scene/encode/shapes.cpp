// Compiles each file of kernels/shapes twice: its distance function, and then its keys and packing.

#include "scene/encode/shapes.hpp"

#include "kernels/layout.h"
#include "kernels/probe.h"

namespace isomarch {

namespace device {
#include "shape_files.inc"
}

namespace {
using namespace form;
#define DESCRIBE_SHAPES
#include "shape_files.inc"  // NOLINT(readability-duplicate-include)
}  // namespace

bool Packer::on_axis(const Vec3& a, const Vec3& b) const {
  return to_axis != nullptr && a != b &&
         std::max(std::abs((*to_axis)(a).x), std::abs((*to_axis)(b).x)) <= 1e-9 * scale * length(b - a);
}

double Packer::lay_out(const Table& node) {
  turn = turn_to_axis(node);
  if (node.find("from") == nullptr) return node["height"].number();
  const Vec3 span = node["to"].vec3() - node["from"].vec3();
  origin = node["from"].vec3() + span / 2.0;
  turn = turn_to(normalize(span));
  return length(span);
}

Complaint check_ends(const Table& node) {
  const Value* from = node.find("from");
  const Value* to = node.find("to");
  if (from == nullptr && to == nullptr) return {};
  if (from == nullptr || to == nullptr) return {from != nullptr ? "from" : "to", "give both from and to"};
  for (const char* key : {"height", "axis"}) {
    if (node.find(key) != nullptr) return {key, "give from and to, or height and axis, not both"};
  }
  return from->vec3() == to->vec3() ? Complaint{"to", "the two ends must differ"} : Complaint{};
}

const std::vector<Shape>& shapes() {
  static const std::vector<Shape> all = [] {
    unsigned kind = device::KIND_FIRST_SHAPE;
#define SHAPE(name) Shape{#name, kind++, device::name##_field, name##_pack, device::name##_probe},
    return std::vector<Shape>{FOR_EACH_SHAPE(SHAPE)};
#undef SHAPE
  }();
  return all;
}

unsigned Shape::kind_in_doubles() const { return kind + shapes().size(); }

std::vector<Type> shape_types(Family family) {
#define TYPE(name) name##_type(),
  std::vector<Type> types{FOR_EACH_SHAPE(TYPE)};
#undef TYPE
  for (size_t i = 0; i < types.size(); ++i) types[i].shape = &shapes()[i];
  std::erase_if(types, [&](const Type& type) { return type.family != family; });
  return types;
}

}  // namespace isomarch

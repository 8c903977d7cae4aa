// Compiles each file of kernels/shapes twice: its distance function, and then its keys and packing.

#include "scene/shapes.hpp"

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

const std::vector<Shape>& shapes() {
  static const std::vector<Shape> all = [] {
    unsigned kind = device::KIND_FIRST_SHAPE;
#define SHAPE(name) Shape{#name, kind++, device::name##_field, name##_pack, device::name##_probe},
    return std::vector<Shape>{FOR_EACH_SHAPE(SHAPE)};
#undef SHAPE
  }();
  return all;
}

std::vector<Type> shape_types(Family family) {
#define TYPE(name) name##_type(),
  std::vector<Type> types{FOR_EACH_SHAPE(TYPE)};
#undef TYPE
  for (size_t i = 0; i < types.size(); ++i) types[i].shape = &shapes()[i];
  std::erase_if(types, [&](const Type& type) { return type.family != family; });
  return types;
}

}  // namespace isomarch

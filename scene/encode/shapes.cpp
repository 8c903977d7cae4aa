// Compiles each file of kernels/shapes twice: its distance function, and then its keys and packing.

#include "scene/encode/shapes.hpp"

#include "kernels/bulk.h"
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

std::vector<Type> shape_types() {
#define TYPE(name) name##_type(),
  std::vector<Type> types{FOR_EACH_SHAPE(TYPE)};
#undef TYPE
  for (size_t i = 0; i < types.size(); ++i) types[i].shape = &shapes()[i];
  return types;
}

}  // namespace isomarch

#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  const bool fractal = node["fractal"].boolean();
  const unsigned row = encoder.functions.write_shader(node, fractal ? Role::Estimate : Role::Solid,
                                                      [&] { return zoom_of(encoder, node, context); });
  return write_function(encoder, node, fractal ? device::KIND_ESTIMATE : device::KIND_SOLID, row, context, joint);
}

}  // namespace

std::vector<Type> shader_types() {
  return {
      {.name = "shader",
       .help = "Solid where a function in GLSL is negative. It need not be a distance, nor continuous. If it returns a "
               "vector, x is the value and y the trap.",
       .keys = shader_keys("map", {box_size_key(),
                                   {"fractal", form::boolean(), false,
                                    "The function estimates a distance, and may never be negative: the surface lies "
                                    "where it falls below what a pixel resolves."}}),
       .check = check_shader,
       .encode = encode}};
}

}  // namespace isomarch

#include "scene/nodes/node.hpp"

namespace isomarch {
namespace {

double count_copies(const Table& node) {
  const Vec3 count = node["count"].vec3();
  return count.x * count.y * count.z;
}

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  const glm::ivec3 count(node["count"].vec3());
  const Vec3 spacing = node["spacing"].vec3();
  std::vector<Transform> copies(static_cast<size_t>(count_copies(node)));
  for (int i = 0; i < std::ssize(copies); ++i) {
    const glm::ivec3 index(i % count.x, i / count.x % count.y, i / count.x / count.y);
    copies[i] = translation((Vec3(index) - Vec3(count - 1) / 2.0) * spacing);
  }
  return write_copies(encoder, node, copies, context, joint);
}

}  // namespace

std::vector<Type> array_types() {
  using namespace form;
  return {{.name = "array",
           .help = "Copies on a grid, centred on the origin.",
           .keys = {children_key(),
                    {"count", per_axis(integer(1, limits::shapes)), Vec3(2, 1, 1), "Copies along each axis."},
                    {"spacing", per_axis(number()), 1, "From one copy to the next."}},
           .copies = count_copies,
           .encode = encode,
           .only_unites = true}};
}

}  // namespace isomarch

#include "scene/nodes/copies.hpp"

#include "scene/document/axes.hpp"

namespace isomarch {

std::vector<Transform> copy_placements(const Table& node) {
  std::vector<Transform> copies;
  if (node.type->name == "mirror") {
    copies.emplace_back();
    for (const char axis : node["axes"].text()) {
      Vec3 flip(1);
      flip[axis - 'x'] = -1;
      for (size_t i = 0, count = copies.size(); i < count; ++i) copies.push_back(scaling(flip) * copies[i]);
    }
  } else if (node.type->name == "radial") {
    const Vec3 axis = node.type->family == Family::Profile ? Vec3(0, 0, 1) : turn_to_axis(node)[1];
    const int count = node["count"].integer();
    for (int i = 0; i < count; ++i) copies.push_back(rotation(axis * (360.0 * i / count)));
  } else if (node.type->name == "array") {
    const glm::ivec3 count(node["count"].vec3());
    const Vec3 spacing = node["spacing"].vec3();
    for (int i = 0; i < count.x * count.y * count.z; ++i) {
      const glm::ivec3 index(i % count.x, i / count.x % count.y, i / count.x / count.y);
      copies.push_back(translation((Vec3(index) - Vec3(count - 1) / 2.0) * spacing));
    }
  }
  return copies;
}

}  // namespace isomarch

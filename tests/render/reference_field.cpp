#include "tests/render/reference_field.hpp"

#include "scene/document/placement.hpp"
#include "scene/encode/shapes.hpp"
#include "scene/nodes/tube.hpp"

#include <cmath>

namespace isomarch {
namespace {

double value(const Table& node, const Vec3& outer);

double united(const List& nodes, const Vec3& p) {
  double least = infinity;
  for (const Value& node : nodes) least = std::min(least, value(node.table(), p));
  return least;
}

double shape_value(const Table& node, const Vec3& p) {
  DoubleRows packed;
  Bulks bulks;
  Packer pack{packed, bulks};
  node.type->shape->pack(node, pack);
  const Rows rows = pack.rows_with_bulk();
  return node.type->shape->probe(rows.data(), (p - pack.origin) * pack.turn).w - pack.rounding;
}

double combination(const Table& node, const Vec3& p) {
  const double smooth = node["smooth"].number();
  const double chamfer = node["chamfer"].number();
  const auto smin = [&](double a, double b) {
    const double overlap = std::max(smooth + chamfer - std::abs(a - b), 0.0);
    return std::min(a, b) - (overlap > 0 ? (smooth > 0 ? overlap * overlap / (4 * smooth) : overlap / 2) : 0);
  };
  const List& children = node["children"].items();
  double a = value(children[0].table(), p);
  for (size_t i = 1; i < children.size(); ++i) {
    const double b = value(children[i].table(), p);
    a = node.type->name == "union" ? smin(a, b) : -smin(-a, node.type->name == "difference" ? b : -b);
  }
  return a;
}

double repetition(const Table& node, const Vec3& p) {
  const List& children = node["children"].items();
  double least = infinity;
  if (node.type->name == "tile") {
    const Vec3 spacing = node["spacing"].vec3();
    const Vec3 nearest = round(p / max(spacing, 1e-9)) * spacing;
    for (int x = -2; x <= 2; ++x) {
      for (int z = -2; z <= 2; ++z) least = std::min(least, united(children, p - nearest - spacing * Vec3(x, 0, z)));
    }
  } else if (node.type->name == "bend") {
    const double radius = node["radius"].number();
    const double side = radius > 0 ? 1 : -1;
    const Vec2 from_centre(p.x, side * (radius - p.y));
    for (int turn = -2; turn <= 2; ++turn) {
      const double angle = std::atan2(from_centre.x, from_centre.y) + 2 * pi * turn;
      least = std::min(least, united(children, {std::abs(radius) * angle, radius - side * length(from_centre), p.z}));
    }
  } else if (node.type->name == "mirror") {
    for (int signs = 0; signs < 8; ++signs) {
      Vec3 image = p;
      for (const char axis : node["axes"].text()) image[axis - 'x'] *= (signs >> (axis - 'x') & 1) != 0 ? -1 : 1;
      least = std::min(least, united(children, image));
    }
  } else if (node.type->name == "radial") {
    const Vec3 axis = Mat3(1)[node.type->family == Family::Profile ? 2 : node["axis"].text()[0] - 'x'];
    for (int i = 0; i < node["count"].integer(); ++i)
      least = std::min(least, united(children, rotation(axis * (360.0 * i / node["count"].number()))(p)));
  } else {
    const Vec3 last = node["count"].vec3() - 1.0;
    for (glm::ivec3 at(0); at.z <= last.z; ++at.z) {
      for (at.y = 0; at.y <= last.y; ++at.y) {
        for (at.x = 0; at.x <= last.x; ++at.x)
          least = std::min(least, united(children, p - (Vec3(at) - last / 2.0) * node["spacing"].vec3()));
      }
    }
  }
  return least;
}

double own_value(const Table& node, const Vec3& p) {
  const std::string_view type = node.type->name;
  if (node.type->shape != nullptr) return shape_value(node, p);
  if (type == "tube") return united(tube_capsules(node), p);
  if (type == "revolve") {
    const double height = p[node["axis"].text()[0] - 'x'];
    const double radius = std::sqrt(dot(p, p) - height * height);
    return std::min(value(node["profile"].table(), {radius, height, 0}),
                    value(node["profile"].table(), {-radius, height, 0}));
  }
  if (type == "extrude") {
    const Vec2 out =
        Vec2(value(node["profile"].table(), p), std::abs(p.z) - node["depth"].number() / 2) + node["round"].number();
    return length(max(out, 0.0)) + std::min(std::max(out.x, out.y), 0.0) - node["round"].number();
  }
  if (type == "formula") {
    const Vec3 out = abs(p) - node["size"].vec3() / 2.0;
    return std::max(p.x * p.x + 2 * p.y * p.y + p.z * p.z - 0.3, length(max(out, 0.0)) + std::min(largest(out), 0.0));
  }
  if (type == "union" && node["children"].size() == 0) return united({}, p);
  if (type == "union" || type == "intersection" || type == "difference") return combination(node, p);
  const List& children = node["children"].items();
  if (type == "offset") return united(children, p) - node["distance"].number();
  if (type == "shell") return std::abs(united(children, p)) - node["thickness"].number() / 2;
  if (type == "displace") return united(children, p) - node["amount"].number() * node["noise"].number();
  if (type == "paint") return united(children, p);
  if (type == "twist") {
    const Vec3 axis = Mat3(1)[node["axis"].text()[0] - 'x'];
    return united(children, rotation(-node["rate"].number() * p * axis)(p));
  }
  return repetition(node, p);
}

double value(const Table& node, const Vec3& outer) {
  const Transform frame = placement(node);
  return own_value(node, inverse(frame.linear) * (outer - frame.shift)) * frame.value_scale;
}

}  // namespace

double reference_value(const Table& document, const Vec3& p) { return united(document["objects"].items(), p); }

}  // namespace isomarch

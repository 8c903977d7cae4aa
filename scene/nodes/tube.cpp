#include "scene/nodes/tube.hpp"

#include "scene/nodes/node.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace isomarch {
namespace {

using Knot = glm::dvec4;  // A point and its radius.
using Bezier = std::array<Knot, 4>;

/// The centripetal Catmull-Rom spline, which has no loops or cusps (Yuksel, Schaefer and Keyser, 2011).
std::vector<Bezier> spans(const Table& tube) {
  const Value& radius = tube["radius"];
  std::vector<Knot> knots;
  for (size_t i = 0; i < tube["points"].size(); ++i) {
    const Knot knot(tube["points"][i].vec3(), (radius.is_list() ? radius[i] : radius).number());
    if (knots.empty() || Vec3(knot) != Vec3(knots.back())) knots.push_back(knot);
  }
  if (knots.size() == 1) return {{knots[0], knots[0], knots[0], knots[0]}};
  const bool closed = tube["closed"].boolean();
  if (closed && Vec3(knots.front()) == Vec3(knots.back())) knots.pop_back();

  const auto count = static_cast<int>(knots.size());
  const auto knot = [&](int i) {
    if (closed) return knots[(i + count) % count];
    if (i < 0) return 2.0 * knots[0] - knots[1];
    return i < count ? knots[i] : 2.0 * knots[count - 1] - knots[count - 2];
  };
  const auto interval = [&](int i) { return std::sqrt(length(Vec3(knot(i + 1) - knot(i)))); };
  const auto velocity = [&](int i) {
    const double before = interval(i - 1);
    const double after = interval(i);
    return ((knot(i) - knot(i - 1)) * after / before + (knot(i + 1) - knot(i)) * before / after) / (before + after);
  };
  std::vector<Bezier> result;
  for (int i = 0; i < (closed ? count : count - 1); ++i) {
    const double third = interval(i) / 3;
    result.push_back({knot(i), knot(i) + velocity(i) * third, knot(i + 1) - velocity(i + 1) * third, knot(i + 1)});
  }
  return result;
}

/// A Bézier curve turns no more than its control polygon.
int pieces(const Bezier& span) {
  constexpr double most_turn = glm::radians(3.0);
  double turn = 0;
  for (int i = 1; i < 3; ++i) {
    const Knot in = span.at(i) - span.at(i - 1);
    const Knot out = span.at(i + 1) - span.at(i);
    if (length(in) * length(out) > 0) turn += std::acos(std::clamp(dot(normalize(in), normalize(out)), -1.0, 1.0));
  }
  return std::max(1, static_cast<int>(std::ceil(turn / most_turn)));
}

Knot evaluate(const Bezier& span, double t) {
  const double s = 1 - t;
  return s * s * s * span[0] + 3 * s * s * t * span[1] + 3 * s * t * t * span[2] + t * t * t * span[3];
}

Complaint check_tube(const Table& tube) {
  const Value& radius = tube["radius"];
  if (!radius.is_list() || radius.size() == tube["points"].size()) return {};
  return {"radius", fmt::format("there are {} radii for {} points", radius.size(), tube["points"].size())};
}

double count_capsules(const Table& tube) {
  double count = 0;
  for (const Bezier& span : spans(tube)) count += pieces(span);
  return std::max(count, static_cast<double>(tube["points"].size() - 1));  // Each copy reads repeated points too.
}

Extent encode(Encoder& encoder, const Table& node, const Context& context, const Joint& joint) {
  return unite(encoder, tube_capsules(node), context, joint, node.place);
}

}  // namespace

std::vector<Type> tube_types() {
  using namespace form;
  return {{.name = "tube",
           .help = "A smooth curve with thickness.",
           .keys = {required("points", list(vector(), 2), "It passes through each."),
                    {"radius", either({number(0), list(number(0), 2)}), 0.1, "One, or one for each point."},
                    {"closed", boolean(), false, "Joins the last point to the first."}},
           .check = check_tube,
           .copies = count_capsules,
           .encode = encode}};
}

List tube_capsules(const Table& tube) {
  const Type* capsule_type = find_type(Family::Node, "capsule");
  List capsules;
  for (const Bezier& span : spans(tube)) {
    const int count = pieces(span);
    for (int i = 0; i < count; ++i) {
      const Knot from = evaluate(span, 1.0 * i / count);
      const Knot to = evaluate(span, (i + 1.0) / count);
      const auto capsule = std::make_shared<Table>(std::vector<Member>{{"from", Vec3(from)},
                                                                       {"to", Vec3(to)},
                                                                       {"radius", std::max(from.w, 0.0)},
                                                                       {"to_radius", std::max(to.w, 0.0)}},
                                                   tube.place);
      capsule->type = capsule_type;
      capsules.emplace_back(capsule);
    }
  }
  return capsules;
}

}  // namespace isomarch

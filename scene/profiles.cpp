#include "scene/profiles.hpp"

#include "kernels/profile.h"
#include "scene/copies.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

struct Join {
  int kind = device::JOIN_UNION;
  double k = 0;
  bool chamfer = false;
  bool first = false;  // Nothing precedes it in its group, so it needs no stack.
};

class ProfileWriter {
 public:
  ProfileWriter(ProfileUse use, Packer& pack) : use_(use), pack_(pack) {}

  Box write(const Table& profile, const Transform& parent, const Join& join) {
    const Transform frame = parent * placement(profile);
    const std::string_view type = profile.type->name;
    if (type == "circle") return rectangle(Vec2(profile["radius"].number()), infinity, frame, join);
    if (type == "rectangle") return rectangle(profile["size"].vec2() / 2.0, profile["round"].number(), frame, join);
    if (type == "polygon") return polygon(profile["points"].items(), frame, join);
    if (join.first) return group(profile, frame);

    if (++depth_ > device::PROFILE_STACK) {
      throw SceneError(profile.place, fmt::format("profiles nest deeper than the limit of {}", depth_ - 1));
    }
    pack_.numbers(device::PROFILE_OPEN);
    const Box bounds = group(profile, frame);
    head(device::PROFILE_CLOSE, join, 0);
    --depth_;
    return bounds;
  }

 private:
  void head(int kind, const Join& join, double amount) {
    const double k = std::max<double>(join.k * pack_.scale, HARD_JOINT);
    pack_.numbers(kind, join.kind, join.chamfer ? -k : k, amount);
  }

  Box rectangle(const Vec2& half, double round, const Transform& frame, const Join& join) {
    round = std::min({round, half.x, half.y});
    const Box bounds = frame(Box::centred({half - round, 0})).grown({round, round, 0});
    Vec2 centre(frame.shift);
    Vec2 core = half - round;
    // A side on the axis is no surface of a revolved solid, so the rectangle continues across it.
    if (use_ == ProfileUse::Revolve && round == 0 && frame.linear[0][1] == 0 && on_axis(bounds.low.x, half.x)) {
      centre.x = 0;
      core.x *= 2;
    }
    head(device::PROFILE_RECTANGLE, join, round * pack_.scale);
    pack_.lengths(centre.x, centre.y, core.x, core.y);
    pack_.numbers(frame.linear[0][0], frame.linear[0][1], frame.linear[1][0], frame.linear[1][1]);
    return bounds;
  }

  Box polygon(const List& points, const Transform& frame, const Join& join) {
    std::vector<Vec3> placed;
    Box bounds;
    for (const Value& point : points) {
      placed.push_back(frame(Vec3(point.vec2(), 0)));
      bounds = hull(bounds, {placed.back(), placed.back()});
    }
    const double width = bounds.size().x;
    const bool hides_axis =
        use_ == ProfileUse::Revolve && (on_axis(bounds.low.x, width) || on_axis(bounds.high.x, width));
    head(device::PROFILE_POLYGON, join, static_cast<double>(points.size()));
    pack_.lengths(bounds.centre().x, bounds.centre().y, length(bounds.size()) / 2);
    const Vec3* previous = &placed.back();
    for (const Vec3& point : placed) {
      const bool hidden = hides_axis && on_axis(point.x, width) && on_axis(previous->x, width);
      pack_.numbers(hides_axis && on_axis(point.x, width) ? 0 : point.x * pack_.scale, point.y * pack_.scale,
                    hidden ? 1 : 0);
      previous = &point;
    }
    return bounds;
  }

  Box group(const Table& profile, const Transform& frame) {
    const std::string_view type = profile.type->name;
    Join join{.first = true};
    Join rest;
    if (profile.type->find("smooth") != nullptr) {
      rest.kind = type == "union"        ? device::JOIN_UNION
                  : type == "difference" ? device::JOIN_DIFFERENCE
                                         : device::JOIN_INTERSECTION;
      rest.chamfer = profile["chamfer"].number() > 0;
      rest.k = profile[rest.chamfer ? "chamfer" : "smooth"].number();
    }
    std::vector<Transform> copies = copy_placements(profile);
    if (copies.empty()) copies.emplace_back();
    Box bounds;
    for (const Transform& copy : copies) {
      for (const Value& child : profile["children"].items()) {
        const Box part = write(child.table(), frame * copy, join);
        if (join.kind == device::JOIN_UNION) bounds = hull(bounds, part);
        if (join.kind == device::JOIN_INTERSECTION) bounds = overlap(bounds, part);
        join = rest;
        // Widening a hard cutter a little keeps one that is flush with a side from leaving a skin.
        if (join.kind == device::JOIN_DIFFERENCE && join.k == 0 && bounds.finite())
          join.k = 1e-5 * largest(bounds.size());
      }
    }
    double growth = rest.kind == device::JOIN_UNION ? rest.k : 0;
    if (type == "offset" || type == "shell") {
      growth = type == "offset" ? profile["distance"].number() : profile["thickness"].number() / 2;
      pack_.numbers(type == "offset" ? device::PROFILE_OFFSET : device::PROFILE_SHELL, 0, 0, growth * pack_.scale);
    }
    return bounds.grown(std::max(growth, 0.0) * Vec3(1, 1, 0));
  }

  static bool on_axis(double x, double width) { return std::abs(x) <= 1e-9 * width; }

  ProfileUse use_;
  Packer& pack_;
  int depth_ = 0;
};

}  // namespace

Box pack_profile(const Table& profile, ProfileUse use, Packer& pack) {
  const Box bounds = ProfileWriter(use, pack).write(profile, {}, {.first = true});
  pack.numbers(device::PROFILE_END);
  return bounds;
}

}  // namespace isomarch

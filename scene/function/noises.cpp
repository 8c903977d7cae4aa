#include "scene/function/noises.hpp"

#include "kernels/layout.h"

#include <fmt/core.h>

#include <cmath>
#include <unordered_map>

namespace isomarch {
namespace {

using namespace device;

struct Bounds {
  double low = 0;
  double high = 0;
  double steepness = 0;

  double amplitude() const { return std::max(-low, high); }
};

/// A cliff would have no slope to march by, so the narrowest transition is this wide.
double falloff_of(const Table& select) {
  const double half_range = (select["upper"].number() - select["lower"].number()) / 2;
  return std::max(std::min(select["falloff"].number(), half_range), 1e-4);
}

class NoiseCompiler {
 public:
  NoiseCompiler(double leaves, const Place& place) : leaves_(leaves), place_(place) {}

  Bounds bounds(const Value& noise) {
    if (noise.is_number()) return {noise.number(), noise.number(), 0};
    const Table& table = noise.table();
    if (const auto known = bounds_.find(&table); known != bounds_.end()) return known->second;
    const Bounds found = table.find("children") != nullptr ? graph_bounds(table) : leaf_bounds(table);
    if (!(found.amplitude() <= limits::magnitude)) throw SceneError(table.place, "this noise grows beyond the limit");
    return bounds_[&table] = found;
  }

  /// `influence` bounds the derivative of the whole graph by this noise; the device drops octaves by it.
  Expression compile(const Value& noise, double influence, int warps = 0, int seed_shift = 0) {
    if (++parts_ > limits::noise_parts) {
      throw SceneError(place_,
                       fmt::format("written out, this noise passes the limit of {} parts", limits::noise_parts));
    }
    if (noise.is_number()) return Expression::constant(noise.number());
    const Table& table = noise.table();
    if (table.find("children") == nullptr) return leaf(table, influence, seed_shift);
    const std::string_view type = table.type->name;
    const Value& children = table["children"];
    const auto child = [&](size_t i, double factor) {
      return compile(children[i], influence * factor, warps, seed_shift);
    };

    if (type == "select") {
      const double falloff = falloff_of(table);
      return sequence({child(0, 1), child(1, 1), child(2, select_gain(table))},
                      {EXPR_SELECT, table["lower"].number(), table["upper"].number(), falloff});
    }
    if (type == "warp") return warp(table, influence, warps, seed_shift);

    const bool product = type == "multiply";
    const int operation = product ? EXPR_MULTIPLY : type == "add" ? EXPR_ADD : type == "min" ? EXPR_MIN : EXPR_MAX;
    const auto factor = [&](size_t i) {
      return product ? bounds(noise).amplitude() / std::max(bounds(children[i]).amplitude(), 1e-30) : 1;
    };
    Expression result = child(0, factor(0));
    for (size_t i = 1; i < children.size(); ++i) result = binary(operation, std::move(result), child(i, factor(i)));
    return result;
  }

 private:
  static Bounds leaf_bounds(const Table& noise) {
    double frequency = noise["frequency"].number();
    if (noise.type->name == "voronoi") return {0, VORONOI_AMPLITUDE, frequency};
    const bool ridged = noise.type->name == "ridged";
    const double lacunarity = noise["lacunarity"].number();
    Bounds sum;
    double weight = 1;
    double signal_steepness = 0;
    for (int octave = 0; octave < noise["octaves"].integer(); ++octave) {
      if (ridged) {
        const double offset = noise["offset"].number();
        const double peak = std::max(offset, PERLIN_AMPLITUDE - offset);
        signal_steepness =
            2 * peak * PERLIN_STEEPNESS * frequency + peak * peak * noise["gain"].number() * signal_steepness;
        sum.high += RIDGED_SCALE * weight * peak * peak;
        sum.steepness += RIDGED_SCALE * weight * signal_steepness;
      } else {
        sum.high += weight * PERLIN_AMPLITUDE;
        sum.steepness += weight * PERLIN_STEEPNESS * frequency;
      }
      weight *= ridged ? 1 / lacunarity : noise["persistence"].number();
      frequency *= lacunarity;
    }
    return ridged ? Bounds{-1, sum.high - 1, sum.steepness} : Bounds{-sum.high, sum.high, sum.steepness};
  }

  /// How much a `select` can change for each unit of its control.
  double select_gain(const Table& select) {
    const Bounds a = bounds(select["children"][0]);
    const Bounds b = bounds(select["children"][1]);
    return std::max(a.high - b.low, b.high - a.low) * 0.75 / falloff_of(select);
  }

  Bounds graph_bounds(const Table& noise) {
    const std::string_view type = noise.type->name;
    const Value& children = noise["children"];
    Bounds a = bounds(children[0]);
    const double source_steepness = a.steepness;
    for (size_t i = 1; i < children.size(); ++i) {
      const Bounds b = bounds(children[i]);
      const double steeper = std::max(a.steepness, b.steepness);
      if (type == "add") {
        a = {a.low + b.low, a.high + b.high, a.steepness + b.steepness};
      } else if (type == "multiply") {
        const auto [low, high] = std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
        a = {low, high, a.steepness * b.amplitude() + b.steepness * a.amplitude()};
      } else if (type == "min") {
        a = {std::min(a.low, b.low), std::min(a.high, b.high), steeper};
      } else if (type == "max") {
        a = {std::max(a.low, b.low), std::max(a.high, b.high), steeper};
      } else if (type == "warp") {
        a.steepness +=
            source_steepness * std::abs(noise["amount"].number()) * b.steepness * (children.size() == 2 ? 3 : 1);
      } else if (i == 1) {
        a = {std::min(a.low, b.low), std::max(a.high, b.high), steeper};
      } else {
        a.steepness += select_gain(noise) * b.steepness;
      }
    }
    return a;
  }

  Expression leaf(const Table& noise, double influence, int seed_shift) const {
    const std::string_view type = noise.type->name;
    // Scrambled, since octaves take consecutive seeds; 24 bits, to be exact as a float.
    const auto seed = static_cast<float>(
        (static_cast<uint>(noise["seed"].integer()) * 2654435761U + seed_shift * 40503U * 256U) >> 8);
    if (type == "voronoi") return {{{EXPR_VORONOI, noise["frequency"].number(), seed, 0}, glm::vec4(0)}};
    const bool ridged = type == "ridged";
    return {{{ridged ? EXPR_RIDGED : EXPR_PERLIN, noise["frequency"].number(), seed, noise["octaves"].number()},
             {noise["lacunarity"].number(), noise[ridged ? "gain" : "persistence"].number(),
              ridged ? noise["offset"].number() : 0, std::min(influence * leaves_, 1e18)}}};
  }

  Expression warp(const Table& noise, double influence, int warps, int seed_shift) {
    if (warps == EXPRESSION_WARPS) {
      throw SceneError(noise.place, fmt::format("warps nest deeper than the limit of {}", +EXPRESSION_WARPS));
    }
    const Value& children = noise["children"];
    const double amount = noise["amount"].number();
    const bool one_for_all = children.size() == 2;
    std::vector<Expression> shifts;
    for (int axis = 0; axis < 3; ++axis) {
      const double gain = std::abs(amount) * bounds(children[0]).steepness * (one_for_all ? 3 : 1);
      shifts.push_back(compile(children[one_for_all ? 1 : 1 + axis], influence * gain, warps + 1,
                               one_for_all ? 3 * seed_shift + axis : seed_shift));
    }
    Expression result = sequence(std::move(shifts), {EXPR_WARP, amount, 0, 0});
    Expression source = unary(EXPR_UNWARP, compile(children[0], influence, warps + 1, seed_shift));
    result.depth = std::max(result.depth, source.depth);
    result.rows.splice(result.rows.end(), source.rows);
    return result;
  }

  double leaves_;
  const Place& place_;
  int parts_ = 0;
  std::unordered_map<const Table*, Bounds> bounds_;
};

}  // namespace

Noise compile_noise(const Value& noise, const Place& place) {
  NoiseCompiler compiler(noise.is_table() ? noise.table().leaves : 1, place);
  return {compiler.compile(noise, 1), compiler.bounds(noise).amplitude()};
}

}  // namespace isomarch

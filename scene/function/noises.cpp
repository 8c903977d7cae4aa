#include "scene/function/noises.hpp"

#include "kernels/layout.h"
#include "scene/function/ir_builder.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <unordered_map>

namespace isomarch {
namespace {

using namespace device;

using ir::Id, ir::Op;
using Bounds = NoiseBounds;

/// For the bounds of a quotient, a divisor that may be zero counts as this.
constexpr double least_divisor = 1e-6;

double least_size(const Bounds& bounds) { return std::max({bounds.low, -bounds.high, least_divisor}); }

/// A cliff would have no slope to march by, so the narrowest transition is this wide.
double falloff_of(const Table& select) {
  const double half_range = (select["upper"].number() - select["lower"].number()) / 2;
  return std::max(std::min(select["falloff"].number(), half_range), 1e-4);
}

class NoiseCompiler {
 public:
  NoiseCompiler(const Place& place, const std::function<NoiseShader(const Table&)>& write_shader)
      : place_(place), write_shader_(write_shader) {}

  Noise compile(const Value& noise) && {
    leaves_ = noise.is_table() ? noise.table().leaves : 1;
    const Id zero = builder_.real(0);
    const Id result = compile(noise, {.shift = {zero, zero, zero}});
    noise_.bound.function = std::make_shared<const ir::Function>(builder_.finish({result}));
    noise_.amplitude = bounds(noise).amplitude();
    return std::move(noise_);
  }

 private:
  /// What a noise inherits from those above it.
  struct Setting {
    /// Bounds the derivative of the whole graph by this noise; the device drops octaves by it.
    double influence = 1;
    std::array<Id, 3> shift{};
    int warps = 0;
    int seed_shift = 0;

    Setting scaled(double factor) const { return {influence * factor, shift, warps, seed_shift}; }
  };

  Id number(double value) {
    noise_.bound.uniforms.push_back(static_cast<float>(value));
    return builder_.uniform(noise_.bound.uniforms.size() - 1);
  }

  Bounds bounds(const Value& noise) {
    if (noise.is_number()) return {noise.number(), noise.number(), 0};
    const Table& table = noise.table();
    if (const auto known = bounds_.find(&table); known != bounds_.end()) return known->second;
    const Bounds found = table.type->name == "shader"        ? write_shader_(table).bounds
                         : table.find("children") != nullptr ? graph_bounds(table)
                                                             : leaf_bounds(table);
    if (!(found.amplitude() <= limits::magnitude)) throw SceneError(table.place, "this noise grows beyond the limit");
    return bounds_[&table] = found;
  }

  Id compile(const Value& noise, const Setting& setting) {
    if (++parts_ > limits::noise_parts) {
      throw SceneError(place_,
                       fmt::format("written out, this noise passes the limit of {} parts", limits::noise_parts));
    }
    if (noise.is_number()) return number(noise.number());
    const Table& table = noise.table();
    if (table.find("children") == nullptr) return leaf(table, setting);
    const std::string_view type = table.type->name;
    if (type == "select") return select(table, setting);
    if (type == "warp") return warp(table, setting);

    const Value& children = table["children"];
    const auto factor = [&](size_t i) {
      const double amplitude = bounds(noise).amplitude();
      if (type == "divide") return (i == 0 ? 1 : amplitude) / least_size(bounds(children[1]));
      return type == "multiply" ? amplitude / std::max(bounds(children[i]).amplitude(), 1e-30) : 1;
    };
    const std::map<std::string_view, Op> operations{
        {"add", Op::Add}, {"multiply", Op::Multiply}, {"divide", Op::Divide}, {"min", Op::Min}, {"max", Op::Max}};
    Id result = compile(children[0], setting.scaled(factor(0)));
    for (size_t i = 1; i < children.size(); ++i)
      result = builder_.make(operations.at(type), result, compile(children[i], setting.scaled(factor(i))));
    return result;
  }

  /// As libnoise's Select.
  Id select(const Table& noise, const Setting& setting) {
    const Value& children = noise["children"];
    const Id a = compile(children[0], setting);
    const Id b = compile(children[1], setting);
    const Id control = compile(children[2], setting.scaled(select_gain(noise)));
    const Id above = builder_.make(Op::Subtract, control, number(noise["lower"].number()));
    const Id within =
        builder_.make(Op::Min, above, builder_.make(Op::Subtract, number(noise["upper"].number()), control));
    const Id across = builder_.make(Op::Multiply, within, number(0.5 / falloff_of(noise)));
    return builder_.make(Op::Mix, a, b, builder_.make(Op::Ease, builder_.make(Op::Add, across, builder_.real(0.5))));
  }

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
      } else if (type == "divide") {
        const double divisor = least_size(b);
        noise_.has_pole |= divisor == least_divisor;
        a = {-a.amplitude() / divisor, a.amplitude() / divisor,
             (a.steepness + b.steepness * a.amplitude() / divisor) / divisor};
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

  Id leaf(const Table& noise, const Setting& setting) {
    const std::string_view type = noise.type->name;
    Rows& rows = noise_.rows;
    const size_t row = rows.size();
    if (type == "shader") {
      const NoiseShader shader = write_shader_(noise);
      rows.push_back(make_noise_call(shader.row, static_cast<float>(shader.bounds.steepness),
                                     static_cast<float>(shader.bounds.amplitude()), shader.bounds.jumps));
      // It has no seed, so as the one shift of a warp it is read at another place for each axis.
      std::array<Id, 3> shift = setting.shift;
      for (int axis = 0; axis < 3 && setting.seed_shift != 0; ++axis)
        shift.at(axis) = builder_.make(Op::Add, shift.at(axis), builder_.real(setting.seed_shift * (3.7 + 1.9 * axis)));
      return builder_.noise(Op::Call, row, shift);
    }
    // Scrambled, since octaves take consecutive seeds; 24 bits, to be exact as a float.
    const auto seed = static_cast<float>(
        (static_cast<uint>(noise["seed"].integer()) * 2654435761U + setting.seed_shift * 40503U * 256U) >> 8);
    const bool ridged = type == "ridged";
    rows.emplace_back(noise["frequency"].number(), seed, type == "voronoi" ? 0 : noise["octaves"].number(), 0);
    if (type == "voronoi") return builder_.noise(Op::Voronoi, row, setting.shift);
    rows.emplace_back(noise["lacunarity"].number(), noise[ridged ? "gain" : "persistence"].number(),
                      ridged ? noise["offset"].number() : 0, std::min(setting.influence * leaves_, 1e18));
    return builder_.noise(ridged ? Op::Ridged : Op::Perlin, row, setting.shift);
  }

  Id warp(const Table& noise, const Setting& setting) {
    if (setting.warps == limits::noise_warps)
      throw SceneError(noise.place, fmt::format("warps nest deeper than the limit of {}", limits::noise_warps));
    const Value& children = noise["children"];
    const double amount = noise["amount"].number();
    const bool one_for_all = children.size() == 2;
    Setting moved = setting;
    ++moved.warps;
    for (int axis = 0; axis < 3; ++axis) {
      Setting own = setting.scaled(std::abs(amount) * bounds(children[0]).steepness * (one_for_all ? 3 : 1));
      own.warps = moved.warps;
      if (one_for_all) own.seed_shift = 3 * setting.seed_shift + axis;
      const Id shift = compile(children[one_for_all ? 1 : 1 + axis], own);
      moved.shift.at(axis) =
          builder_.make(Op::Add, setting.shift.at(axis), builder_.make(Op::Multiply, shift, number(amount)));
    }
    return compile(children[0], moved);
  }

  const Place& place_;
  const std::function<NoiseShader(const Table&)>& write_shader_;
  ir::Builder builder_;
  Noise noise_;
  double leaves_ = 1;
  int parts_ = 0;
  std::unordered_map<const Table*, Bounds> bounds_;
};

}  // namespace

Noise compile_noise(const Value& noise, const Place& place,
                    const std::function<NoiseShader(const Table&)>& write_shader) {
  return NoiseCompiler(place, write_shader).compile(noise);
}

}  // namespace isomarch

#include "scene/encode/functions.hpp"

#include "kernels/layout.h"
#include "scene/function/formula.hpp"
#include "scene/function/ir_builder.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

/// Along an endless axis, a noise is tried this far each way.
constexpr double farthest_trial = 64;
/// What a pattern's shader is kept within. Three may be multiplied before a noise passes `limits::magnitude`.
constexpr double largest_pattern = 1e4;

BoundFunction with_results(const BoundFunction& bound, std::vector<ir::Id> results) {
  if (results == bound.function->results) return bound;
  ir::Function function = *bound.function;
  function.results = std::move(results);
  return {std::make_shared<const ir::Function>(without_dead_terms(function)), bound.uniforms};
}

Box tried_part(const Box& region) {
  if (region.empty()) return Box::centred(Vec3(1));
  Box box = region;
  for (int axis = 0; axis < 3; ++axis) {
    if (std::isinf(region.low[axis])) box.low[axis] = std::min(region.high[axis], farthest_trial) - 2 * farthest_trial;
    if (std::isinf(region.high[axis]))
      box.high[axis] = std::max(region.low[axis], -farthest_trial) + 2 * farthest_trial;
  }
  // The surface moves beyond its box, and takes the noise there.
  return box.grown(largest(box.size()) / 16);
}

}  // namespace

FunctionWriter::FunctionWriter(const Table& document, const Inputs& inputs, RecordWriter& records, Geometry& geometry)
    : inputs_(inputs),
      frames_a_second_(section(document, Family::Animation)["fps"].number()),
      records_(records),
      geometry_(geometry) {}

FunctionWriter::Body FunctionWriter::make_body(const BoundFunction& bound, Role role, Rows noise_rows) {
  Body body{compile_routine(*bound.function, role, noise_rows.size())};
  body.parameters = std::move(noise_rows);
  std::ranges::copy(body.routine->parameters(bound.uniforms), std::back_inserter(body.parameters));
  return body;
}

unsigned FunctionWriter::index_of(const RoutinePtr& routine, const Place& place) {
  if (const auto known = routine_indices_.find(routine); known != routine_indices_.end()) return known->second;
  std::vector<RoutinePtr>& routines = geometry_.features.routines;
  const auto same =
      std::ranges::find_if(routines, [&](const RoutinePtr& other) { return have_same_code(*other, *routine); });
  const auto index = static_cast<unsigned>(same - routines.begin());
  if (same == routines.end()) routines.push_back(routine);
  size_t terms = 0;
  for (const RoutinePtr& each : routines) terms += each->function.terms.size();
  if (terms > limits::scene_terms) {
    throw SceneError(place, fmt::format("with this, the scene's different functions pass the limit of {} operations",
                                        limits::scene_terms));
  }
  return routine_indices_[routine] = index;
}

unsigned FunctionWriter::write(const Body& body, const Place& place, double cost, bool is_shader) {
  const unsigned routine = index_of(body.routine, place);
  Rows rows{device::make_function_head(routine, 0, static_cast<float>(body.steepness)),
            glm::vec4(body.half_size, device::row_as_float(body.trap))};
  rows.insert(rows.end(), body.parameters.begin(), body.parameters.end());
  unsigned& row = rows_of_equal_[std::string(reinterpret_cast<const char*>(rows.data()), rows.size() * sizeof rows[0])];
  if (row != 0) return row;
  row = records_.append_all(rows);
  if (cost > 0)
    geometry_.surveyed.push_back({row, routine, body.routine, body.half_size, body.parameters, cost, place, is_shader});
  return row;
}

LoadedShader FunctionWriter::load(const Table& table, const std::function<double()>& zoom) {
  LoadedShader shader = load_shader(table, *inputs_.resolver, {inputs_.time, frames_a_second_, zoom});
  geometry_.reads_time |= shader.reads_time;
  return shader;
}

FunctionWriter::StoredNoise FunctionWriter::write_noise(const Value& noise, const Place& place, const Region& region) {
  if (noise.is_table() && written_.contains(&noise.table())) return written_[&noise.table()];
  bool has_shader = false;
  const Noise compiled = compile_noise(noise, place, [&](const Table& leaf) {
    has_shader = true;
    const BoundFunction all = load(leaf, nullptr).bound;
    const BoundFunction bound = with_results(all, {all.function->results[0]});
    try_loops(bound, tried_part({}));
    const NoiseBounds bounds =
        region ? try_noise(bound, tried_part(region())) : NoiseBounds{-largest_pattern, largest_pattern};
    return NoiseShader{write(make_body(bound, Role::Number), leaf.place), bounds};
  });
  const StoredNoise stored{write(make_body(compiled.bound, Role::Graph, compiled.rows), place), compiled.amplitude,
                           compiled.has_pole};
  // A shader's bounds hold for one region only.
  if (noise.is_table() && !has_shader) written_[&noise.table()] = stored;
  return stored;
}

unsigned FunctionWriter::write_formula(const Table& formula) {
  unsigned& row = written_[&formula].row;
  if (row != 0) return row;
  Body body = make_body(parse_formula(formula), Role::Solid);
  body.half_size = formula["size"].vec3() / 2.0;
  return row = write(body, formula.place, body.routine->size + 1);
}

unsigned FunctionWriter::write_shader(const Table& node, Role role, const std::function<double()>& zoom) {
  if (written_.contains(&node)) return written_[&node].row;
  bool reads_zoom = false;
  const LoadedShader shader = load(node, [&] {
    reads_zoom = true;
    return zoom();
  });
  const std::vector<ir::Id>& results = shader.bound.function->results;
  if (role == Role::Deform && results.size() != 3)
    throw SceneError(shader.place,
                     fmt::format("{} must return a vec3, since it moves a point", quote(node["entry"].text())));
  const BoundFunction bound = role == Role::Deform ? shader.bound : with_results(shader.bound, {results[0]});
  const Box box = Box::centred(node["size"].vec3() / 2.0);
  const double cost = try_loops(bound, box);
  Body body = make_body(bound, role);
  body.half_size = box.high;
  if (role == Role::Estimate) body.steepness = try_estimate(bound, box);
  if (role != Role::Deform && results.size() > 1)
    body.trap = write(make_body(with_results(shader.bound, {results[1]}), Role::Trap), node.place);
  const unsigned row = write(body, node.place, role == Role::Estimate ? 0 : cost, true);
  if (!reads_zoom) written_[&node].row = row;  // Else each copy has its own.
  return row;
}

}  // namespace isomarch

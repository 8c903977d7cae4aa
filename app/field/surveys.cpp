#include "app/field/surveys.hpp"

#include "kernels/layout.h"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

namespace isomarch {

using namespace device;

static_assert(sizeof(Survey) == 128 && offsetof(Survey, lean) == 64 && sizeof(SurveyNode) == 32);

namespace {

constexpr size_t row_bytes = sizeof(float4);
/// Past this share of cells that seem to hide something, it is the bounds that are at fault.
constexpr double most_hiding = 0.05;
/// One steepness serves a whole box if it is within this factor of the usual one at the surface.
constexpr double most_uniform_ratio = 3;
/// In instructions. Passing a leaf takes about 80, so a cheaper function is quicker without any, or with large ones.
constexpr double most_uniform_cost = 100;
constexpr double least_refined_cost = 40;
/// As a share of its cell: a thicker slab is split.
constexpr float thickest_slab = 0.05F;
/// Bounds are slow, and of little use after so many rounds of a loop.
constexpr int loop_work_of_bounds = limits::loop_work / 16;

/// Of one function's grid. The points that a device surveys in a few milliseconds go to all of them together.
size_t cells_for(const SurveyedFunction& function, size_t functions, const DeviceInfo& info) {
  const double most = info.gpu ? 262'144 : 32'768;
  const double affordable = (info.gpu ? 4e9 : 2e7) / (function.cost + 100);
  const double share = std::min({most, affordable, static_cast<double>(info.largest_buffer) / 1024}) /
                       std::max(static_cast<double>(functions) / 4, 1.0);
  // A power of two, so that a function more or less seldom changes it.
  return size_t{1} << static_cast<int>(std::log2(std::max(share, 512.0)));
}

/// It lies a little askew, so that its samples miss the planes where functions have creases and jumps.
Grid grid_over(const Vec3& half_size, size_t cells) {
  const Vec3 askew(0.0713, 0.0437, 0.0911);
  double side = 2 * largest(half_size) / 512;
  const auto counts = [&] { return 4.0 * ceil((2.0 * half_size / side + 0.25) / 4.0); };
  while (counts().x * counts().y * counts().z > static_cast<double>(cells)) side *= 1.01;
  Grid grid{};
  grid.first_cell = make_cube((askew - counts() / 2.0) * side, static_cast<float>(side));
  grid.size_x = static_cast<uint>(counts().x);
  grid.size_y = static_cast<uint>(counts().y);
  grid.size_z = static_cast<uint>(counts().z);
  return grid;
}

float from_ordered(int bits) { return std::bit_cast<float>(ordered_bits(bits)); }

/// The geometric mean, at the surface.
float usual_steepness(const Tally& tally) {
  return std::exp2(static_cast<float>(tally.log_steepness) / 16 / static_cast<float>(std::max(tally.surface, 1U)));
}

/// What rays need to know of the whole box.
void sum_up(Survey& survey, const Tally& tally, const SurveyedFunction& function) {
  constexpr float margin = 1.02F;
  const float steepness = from_ordered(tally.steepness);
  float3 lean(0);
  for (int axis = 0; axis < 3 && function.routine->role == Role::Solid; ++axis)
    lean[axis] =
        std::min(std::max(0.0F, from_ordered(tally.least_gradient[axis])), from_ordered(tally.greatest_gradient[axis]));
  // The point nearest to zero of the gradients' box: each gradient g has g · lean ≥ lean².
  survey.lean = with_w(lean, std::sqrt(std::max(square(margin * steepness) - dot(lean, lean), 0.0F)));
  for (int axis = 0; axis < 3; ++axis) {
    survey.low[axis] = from_ordered(tally.low[axis]);
    survey.high[axis] = std::max(from_ordered(tally.high[axis]), survey.low[axis]);
  }
  survey.steepness = margin * steepness;
  const bool is_cheap = function.routine->role == Role::Deform || function.cost < most_uniform_cost;
  const bool is_uniform = is_cheap && tally.jumps == 0 && steepness < most_uniform_ratio * usual_steepness(tally);
  survey.flags = (tally.jumps > 0 ? SURVEY_JUMPS : 0) | (is_uniform ? SURVEY_UNIFORM : 0);
}

}  // namespace

void Surveys::resize(Made& made, size_t row_count) const {
  const cl::Buffer larger(device_.context, CL_MEM_READ_WRITE, row_count * row_bytes);
  if (made.row_count > 0) device_.queue.enqueueCopyBuffer(made.rows, larger, 0, 0, made.row_count * row_bytes);
  made.rows = larger;
  made.row_count = row_count;
}

Tally Surveys::survey_bricks(const Made& made, const Survey& survey, const SurveyRound& round, size_t groups,
                             const cl::Buffer& records, PacedLauncher& launcher) {
  // A second look at the grid's own cells finds their bounds still there.
  const bool has_bounds = round.first_brick == 0 && (round.trusts_samples != 0 || round.plateau_steepness > 0);
  const int far = ordered_bits(std::bit_cast<int>(FAR));
  const int far_below = ordered_bits(std::bit_cast<int>(-FAR));
  Tally tally{};
  for (int* least : {tally.least_gradient, tally.low}) std::fill_n(least, 3, far);
  for (int* greatest : {tally.greatest_gradient, tally.high}) std::fill_n(greatest, 3, far_below);
  tally.least_value = far;
  nodes_.reserve(device_, made.cells * sizeof(SurveyNode));
  // A word of a tape takes about 40 instructions, as does an operation on bounds. A cell takes twelve samples.
  const double words = static_cast<double>(groups) * (made.function.cost + 50);
  bounds_.reserve(device_, groups * CHILDREN * sizeof(CellBounds));
  if (round.has_bounds != 0 && !has_bounds) {
    launcher.run_paced(
        ArgumentCursor(bound_cells_)
            .add(program_.get(), pool_.get(), loop_work_of_bounds, survey.grid, round, nodes_.get(), bounds_.get()),
        groups, words);
  }
  launcher.run_paced(ArgumentCursor(survey_cells_)
                         .add(records, made.rows, survey, round, tally_.upload(device_, &tally, sizeof tally),
                              nodes_.get(), bounds_.get()),
                     groups, words / 3);
  device_.queue.enqueueReadBuffer(tally_.get(), CL_TRUE, 0, sizeof tally, &tally);
  if (tally.endless != 0) {
    throw SceneError(
        made.function.place,
        fmt::format("in a part of its box, a loop of this shader does not end within the limit of {} operations",
                    limits::loop_work));
  }
  return tally;
}

Surveys::Made Surveys::make(const SurveyedFunction& function, size_t cells, const cl::Buffer& records,
                            PacedLauncher& launcher) {
  Made made{function, cells, {}, 0, false};
  Survey survey{};
  survey.grid = grid_over(function.half_size, cells);
  const size_t count = cell_count(survey.grid);
  survey.grid.cells = 4 * (FIRST_CELL_ROW + count);
  survey.grid.skips = (survey.grid.cells + count) / 2;
  survey.slabs = (survey.grid.skips + count) / 2;
  resize(made, survey.slabs + SLAB_ROWS * count);

  const ir::BoundsCode& code = function.routine->bounds;
  const bool is_deform = function.routine->role == Role::Deform;
  // On a CPU, splitting takes longer than most pictures do.
  const bool refines = device_.info.gpu && function.cost >= least_refined_cost;
  SurveyRound round{
      function.row, 0, refines ? thickest_slab : FAR, 0, is_deform ? 1U : 0, code.instructions.empty() ? 0 : 1U, 0};
  if (round.has_bounds != 0) {
    std::vector<std::uint32_t> pool(function.routine->hoisted.size());
    if (!pool.empty()) std::memcpy(pool.data(), function.parameters.data(), pool.size() * sizeof pool[0]);
    pool.insert(pool.end(), code.constants.begin(), code.constants.end());
    program_.upload(device_, code.instructions);
    pool_.upload(device_, pool);
  }
  Tally tally = survey_bricks(made, survey, round, count / CHILDREN, records, launcher);
  round.trusts_samples = tally.hiding > most_hiding * static_cast<double>(count) ? 1 : 0;
  if (!is_deform && tally.plateaus > 0 && tally.flat_walls == 0 && tally.surface > 0)
    round.plateau_steepness = usual_steepness(tally);
  if (round.trusts_samples != 0 || round.plateau_steepness > 0)
    tally = survey_bricks(made, survey, round, count / CHILDREN, records, launcher);
  sum_up(survey, tally, function);
  made.is_nowhere_negative = !is_deform && from_ordered(tally.least_value) > 0;

  // A function that fills most cells with its surface gains nothing by smaller ones.
  if ((survey.flags & SURVEY_UNIFORM) == 0 && tally.nodes > 0 && tally.nodes <= cells / 3) {
    round.first_brick = made.row_count;
    resize(made, made.row_count + size_t{tally.nodes} * BRICK_ROWS);
    tally = survey_bricks(made, survey, round, tally.nodes, records, launcher);
    made.is_nowhere_negative &= from_ordered(tally.least_value) > 0;
  }
  device_.queue.enqueueWriteBuffer(made.rows, CL_TRUE, 0, sizeof survey, &survey);
  find_skips(device_, launcher, find_skips_, made.rows, survey.grid, scratch_);
  return made;
}

void Surveys::upload(const Geometry& geometry, Programs& programs, PacedLauncher& launcher, DeviceBuffer& records) {
  const std::vector<Made> earlier = std::exchange(made_, {});
  hint_.clear();
  if (geometry.surveyed.empty()) {
    records.upload(device_, geometry.records);
    return;
  }
  bool is_ready = false;
  size_t row_count = geometry.records.size();
  for (const SurveyedFunction& function : geometry.surveyed) {
    const size_t cells = cells_for(function, geometry.surveyed.size(), device_.info);
    const auto known = std::ranges::find_if(
        earlier, [&](const Made& made) { return made.cells == cells && are_alike(made.function, function); });
    if (known == earlier.end() && !std::exchange(is_ready, true)) {
      const cl::Program program = programs.get({include("function/bounds.cl") + include("cells/skips.cl"), 72});
      bound_cells_ = cl::Kernel(program, "bound_cells");
      survey_cells_ = cl::Kernel(programs.get(survey_recipe(geometry.features)), "survey_cells");
      find_skips_ = cl::Kernel(program, "find_skips");
      own_records_.upload(device_, geometry.records);
    }
    const Made& made =
        made_.emplace_back(known != earlier.end() ? *known : make(function, cells, own_records_.get(), launcher));
    row_count += made.row_count;
    if (made.is_nowhere_negative && function.is_shader && hint_.empty()) {
      hint_ = fmt::format(
          "{}: this shader seems to be nowhere negative in its box, and so shows nothing; if it estimates the distance "
          "to a fractal, give it fractal = true",
          to_string(function.place));
    }
  }

  records.reserve(device_, row_count * row_bytes);
  Rows own = geometry.records;
  size_t row = own.size();
  for (size_t i = 0; i < made_.size(); ++i) {
    const SurveyedFunction& function = geometry.surveyed[i];
    own[function.row + FUNCTION_HEAD] = make_function_head(function.routine_index, row, 0);
    device_.queue.enqueueCopyBuffer(made_[i].rows, records.get(), 0, row * row_bytes, made_[i].row_count * row_bytes);
    row += made_[i].row_count;
  }
  device_.queue.enqueueWriteBuffer(records.get(), CL_TRUE, 0, own.size() * row_bytes, own.data());
}

size_t Surveys::bytes() const {
  size_t total = own_records_.bytes() + bounds_.bytes() + nodes_.bytes() + scratch_[0].bytes() + scratch_[1].bytes();
  for (const Made& made : made_) total += made.row_count * row_bytes;
  return total;
}

}  // namespace isomarch

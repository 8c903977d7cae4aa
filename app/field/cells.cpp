#include "app/field/cells.hpp"

#include "kernels/layout.h"

#include <cmath>
#include <cstddef>

namespace isomarch {

using namespace device;

static_assert(sizeof(Grid) == 64 && offsetof(Grid, size_x) == 16 && offsetof(Grid, margin) == 40);
static_assert(sizeof(Level) == 32 && offsetof(Level, root) == 24);
static_assert(sizeof(Node) == 32 && offsetof(Node, slot) == 24);

namespace {

constexpr size_t word_bytes = sizeof(uint2);
/// Words in the `__local` scratch of binning, and bits in each cell's mask.
constexpr uint bin_batch = 256;
constexpr uint mask_capacity = 512;

size_t cube_count(const Level& level) { return size_t{level.size_x} * level.size_y * level.size_z; }

/// A grid of no cells, so that all space is its `outer` cell.
Grid no_grid(uint outer) {
  Grid grid{};
  grid.first_cell = make_cube(float3(0), 1);
  grid.outer = outer;
  return grid;
}

/// Where hundreds of surfaces lie on top of each other, cells could be split for as long as there is memory. A surface
/// passes through about 4² of a cell's children, each of which may need as long a tape.
bool is_worth_splitting(double node_words, const Tape& tape) {
  return 16 * node_words < 0x1p25 + 512.0 * static_cast<double>(tape.words.size());
}

}  // namespace

// Cubic cells. Crossing a cell costs about as much as evaluating a shape, so there are not many more than shapes need.
Grid shape_grid(const Tape& tape) {
  const Box& box = tape.grid;
  const size_t words = tape.words.size();
  const auto useful =
      static_cast<double>(std::clamp<size_t>(512 * words, 32'768, std::clamp<size_t>(4 * words, 262'144, 4'194'304)));
  // Where thousands of shapes overlap, more cells would only repeat the same long tape.
  const double wanted = std::clamp(3e7 / (tape.crowding() + 1), 512.0, useful);
  const double magnitude = largest(max(abs(box.low), abs(box.high)));
  double side = std::max({largest(box.size()) / 512, 0x1p-12 * magnitude, 1 / limits::magnitude});
  const auto counts = [&] { return 4.0 * ceil((box.size() / side + 0.25) / 4.0); };
  while (counts().x * counts().y * counts().z > wanted) side *= 1.02;
  const Vec3 corner = box.centre() - counts() * side / 2.0;
  const glm::uvec3 size(counts());
  const double margin = 0x1p-19 * largest(counts()) + 0x1p-20 * magnitude / side;
  return {make_cube(corner, static_cast<float>(side)),
          size.x,
          size.y,
          size.z,
          0,
          0,
          0,
          static_cast<float>(margin),
          0,
          0,
          0,
          {}};
}

double Cells::Plan::words_in(const Level& level) const {
  const auto whole_tapes = static_cast<double>(cube_count(level) * tape->words.size());
  return level.spans == 0 ? whole_tapes
                          : std::min(tape->words_in_cubes(level.side * cube_side(grid.first_cell)), whole_tapes);
}

Cells::Plan Cells::plan(const Tape& tape, double band, unsigned& pool_words) const {
  const auto take = [&](size_t words) { return std::exchange(pool_words, pool_words + words); };
  Plan plan{.tape = &tape};
  plan.root = {take(tape.words.size()), static_cast<uint>(tape.words.size())};
  if (!options_.prune || tape.grid.empty()) {
    plan.grid = no_grid(cell_of_tape(tape.words.empty() ? 0 : plan.root.start));
    return plan;
  }
  plan.grid = shape_grid(tape);
  plan.outer = take(tape.outer.size());
  plan.grid.outer = cell_of_tape(tape.outer.empty() ? 0 : plan.outer);
  plan.grid.band = static_cast<float>(band);
  plan.grid.cells = 2 * take(cell_count(plan.grid) / 2);
  plan.grid.skips = take(cell_count(plan.grid));

  // Levels are added above until it is cheap for every cube of the top one to read the whole tape.
  for (uint side = 4;; side *= 4) {
    Level level{divide_up(plan.grid.size_x, side),
                divide_up(plan.grid.size_y, side),
                divide_up(plan.grid.size_z, side),
                side,
                0,
                1,
                plan.root};
    const double reads = static_cast<double>(cube_count(level) * tape.words.size());
    const bool top = cube_count(level) == 1 || (side == 4 ? tape.words.size() <= 48 : reads <= 1e6);
    level.spans = top ? 0 : take(cube_count(level));
    const size_t typical_length = top ? tape.words.size() : 4 * tape.words.size() / cube_count(level);
    level.slices = std::clamp<size_t>(divide_up<size_t>(typical_length, bin_batch), 1, 512);
    plan.levels.insert(plan.levels.begin(), level);
    if (top) return plan;
  }
}

void Cells::load_kernels(const Features& features, Programs& programs) {
  const cl::Program program = programs.get(cells_recipe(features));
  if (program() == program_()) return;
  count_words_ = cl::Kernel(program, "count_words");
  allot_tapes_ = cl::Kernel(program, "allot_tapes");
  scatter_words_ = cl::Kernel(program, "scatter_words");
  prune_ = cl::Kernel(program, "prune");
  find_skips_ = cl::Kernel(program, "find_skips");
  program_ = program;
}

void Cells::build(const Geometry& geometry, Programs& programs) {
  launcher_.begin_build();
  if (!options_.keeps_surveys) surveys_.forget();
  surveys_.upload(geometry, programs, launcher_, records_);
  launcher_.count_time();
  unsigned fixed_words = FIRST_POOL_WORD;
  const double band = geometry.viewpoint.band;
  std::vector<Plan> plans;
  for (size_t level = 0; level <= geometry.within_glass.size(); ++level) {
    const Tape* tape = level == 0 ? &geometry.tape : &geometry.within_glass[level - 1];
    Grid& first = plans.emplace_back(plan(*tape, band, fixed_words)).grid;
    first.apart = fixed_words;
    first.apart_end = fixed_words += tape->apart.size();
    // Without surroundings of its own, or without pruning, what lies outside the grid is one tape.
    const Plan outside{.grid = no_grid(plans.back().grid.outer)};
    plans.push_back(tape->surroundings.empty() || !options_.prune ? outside
                                                                  : plan(tape->surroundings[0], band, fixed_words));
  }
  std::vector<Grid> grids;
  size_t cells = 0;
  double binned_words = 0;
  for (const Plan& planned : plans) {
    cells += cell_count(grids.emplace_back(planned.grid));
    for (size_t i = 1; i < planned.levels.size(); ++i) binned_words += planned.words_in(planned.levels[i]);
  }
  grids_.upload(device_, grids);
  if (cells > 0) load_kernels(geometry.features, programs);

  const size_t most_pool = std::min(device_.info.largest_buffer, device_.info.memory / 2) / word_bytes;
  const size_t most_words =
      std::min(options_.most_tape_bytes / word_bytes, std::max<size_t>(most_pool, fixed_words) - fixed_words);
  const size_t most_nodes = device_.info.largest_buffer / 4 / sizeof(Node);
  const size_t guess = 2 * cells + std::max(16 * geometry.tape.words.size(), static_cast<size_t>(2 * binned_words));
  size_t words = cells == 0 ? 0 : std::max(tape_words_ + tape_words_ / 8, guess);
  size_t nodes = std::max(node_count_ + node_count_ / 8, cells / 16);
  for (;;) {
    pool_.reserve(device_, (fixed_words + std::min(words, most_words)) * word_bytes);
    nodes_.reserve(device_, std::min(nodes, most_nodes) * sizeof(Node));
    const Allotment given{fixed_words,
                          static_cast<uint>(std::min(pool_.bytes() / word_bytes, fixed_words + most_words)), 0,
                          static_cast<uint>(nodes_.bytes() / sizeof(Node)), 0};
    const Allotment wanted = fill(plans, given);
    tape_words_ = wanted.words - fixed_words;
    node_count_ = wanted.nodes;
    const bool pool_full = wanted.words > given.word_capacity;
    const bool wants_nodes = wanted.nodes > given.node_capacity && given.node_capacity < most_nodes;
    if (pool_full ? given.word_capacity == fixed_words + most_words : !wants_nodes) break;
    // What overflows hides what it would have led to, so the count is only a lower bound.
    if (pool_full) words = std::min<size_t>(tape_words_ + tape_words_ / 2, 8 * (given.word_capacity - fixed_words));
    nodes = std::max(nodes, node_count_ + node_count_ / 2);
  }
}

Allotment Cells::fill(const std::vector<Plan>& plans, Allotment allotment) {
  const auto write = [&](unsigned offset, const Words& words) {
    if (offset == 0 || words.empty()) return;
    device_.queue.enqueueWriteBuffer(pool_.get(), CL_TRUE, offset * word_bytes, words.size() * word_bytes,
                                     words.data());
  };
  allotment_.upload(device_, &allotment, sizeof allotment);
  for (const Plan& plan : plans) {
    if (plan.tape == nullptr) continue;
    write(plan.root.start, plan.tape->words);
    write(plan.grid.apart, plan.tape->apart);
    write(plan.outer, plan.tape->outer);
    if (plan.levels.empty()) continue;
    size_t scratch_bytes = cell_count(plan.grid) * sizeof(cl_ulong);
    for (size_t i = 0; i + 1 < plan.levels.size(); ++i) {
      scratch_bytes =
          std::max(scratch_bytes, cube_count(plan.levels[i]) * plan.levels[i].slices * CHILDREN * sizeof(uint));
    }
    for (DeviceBuffer& scratch : scratch_) scratch.reserve(device_, scratch_bytes);

    double words = plan.words_in(plan.levels[0]);
    double room = 1.0 * allotment.word_capacity - allotment.words;
    for (size_t i = 1; i < plan.levels.size(); ++i) {
      bin(plan.grid, plan.levels[i - 1], plan.levels[i], words);
      room -= plan.words_in(plan.levels[i]);
      words = room > 0 ? plan.words_in(plan.levels[i]) : words * +CHILDREN;  // Else each has its parent's tape.
    }
    prune(plan, -1, cube_count(plan.levels.back()), words);
    find_skips(device_, launcher_, find_skips_, pool_.get(), plan.grid, scratch_);
    // Each round splits the nodes that the last one queued.
    for (Allotment before = allotment;; before = allotment) {
      device_.queue.enqueueReadBuffer(allotment_.get(), CL_TRUE, 0, sizeof allotment, &allotment);
      const uint queued = std::min(allotment.nodes, allotment.node_capacity);
      if (queued <= before.nodes || allotment.words > allotment.word_capacity) break;
      words = allotment.node_words - before.node_words;
      if (!is_worth_splitting(words, *plan.tape)) break;
      prune(plan, static_cast<int>(before.nodes), queued - before.nodes, words);
    }
    launcher_.count_time();
  }
  return allotment;
}

void Cells::bin(const Grid& grid, const Level& parents, const Level& children, double words) {
  const cl::Buffer& counts = scratch_[0].get();
  const cl::LocalSpaceArg scratch = cl::Local(bin_batch * sizeof(uint));
  bind_arguments(allot_tapes_, pool_.get(), parents, children, counts, allotment_.get());
  launcher_.run_paced(
      ArgumentCursor(count_words_).add(records_.get(), pool_.get(), grid, parents, counts, scratch, bin_batch),
      cube_count(parents) * parents.slices, words);
  launcher_.run(allot_tapes_, cube_count(parents) * CHILDREN);
  launcher_.run_paced(ArgumentCursor(scatter_words_)
                          .add(records_.get(), pool_.get(), grid, parents, children, counts, scratch, bin_batch),
                      cube_count(parents) * parents.slices, words);
}

void Cells::prune(const Plan& plan, int first_node, size_t count, double words) {
  const cl::LocalSpaceArg scratch = cl::Local((2 + mask_capacity / 32 * CHILDREN) * sizeof(uint));
  launcher_.run_paced(ArgumentCursor(prune_).add(records_.get(), pool_.get(), plan.grid, plan.levels.back(), first_node,
                                                 allotment_.get(), nodes_.get(), scratch, mask_capacity),
                      count, words);
}

size_t Cells::bytes() const {
  return surveys_.bytes() + records_.bytes() + pool_.bytes() + grids_.bytes() + allotment_.bytes() + nodes_.bytes() +
         scratch_[0].bytes() + scratch_[1].bytes();
}

}  // namespace isomarch

#pragma once

// Appends instructions and their records. It knows groups and boxes, but no type of node.

#include "scene/encode/instruction.hpp"
#include "scene/encode/materials.hpp"
#include "scene/encode/reach.hpp"

#include <functional>

namespace isomarch {

/// What a node inherits from those above it.
struct Context {
  Transform frame;  // To the innermost warp, or to the scene.
  Material material;
  const Table* named = nullptr;
  /// Subtracted from every shape's value, which moves a whole group's surface by as much.
  double offset = 0;
  Reach reach{};
  /// For a profile: how far along Z it matters, and whether it is turned about Y.
  double half_depth = infinity;
  bool revolved = false;
  int groups = 0;
  int warps = 0;
  bool negated = false;
  bool in_cutter = false;
  bool in_region = false;
};

/// How an operand joins the accumulator.
struct Joint {
  unsigned flags = 0;
  double k = 0;
  /// The accumulator is empty, so a group can use it without being opened.
  bool first = false;

  static Joint hard_union(const Context& context, bool first);
  bool is_hard_union() const;
};

/// The bounds of a node, in the frame of `Context::frame`.
struct Extent {
  Box reach;   // Outside, its value is above its reach.
  Box solid;   // Holds its surface.
  Box framed;  // Holds its bounded parts.

  void include(const Extent& other);
};

class TapeWriter {
 public:
  using Body = std::function<Extent(const Context&, const Joint&)>;

  explicit TapeWriter(Geometry& geometry) : geometry_(geometry) {}

  void reserve(size_t count) { instructions_.reserve(count); }
  size_t size() const { return instructions_.size(); }
  Instruction& operator[](size_t index) { return instructions_[index]; }
  const std::vector<Instruction>& finish();

  /// Starts a record and its instruction; the caller appends the parameters and sets the box.
  /// `placed` is the node's frame, or null if the instruction has none. A `flat` one drops z.
  Instruction& append(unsigned kind, const Context& context, const Joint& joint, const Transform* placed,
                      const Place& place, bool flat = false);

  /// Writes `body`, which is given a first joint, between OPEN and CLOSE unless `joint` is first itself.
  Extent group(const Context& context, const Joint& joint, const Place& place, const Body& body);

  /// Writes `body` after the OPEN that was appended last, and then a word of kind `closing`. Where the body is empty,
  /// it removes the OPEN instead.
  Extent enclose(Context inner, unsigned closing, const Joint& joint, const Place& place, const Body& body);

  /// Changes the boxes of the instructions from `start` on.
  void map_boxes(size_t start, const std::function<Box(const Box&)>& map);
  void clip(size_t start, const Box& box);
  void drop_from(size_t start);

 private:
  /// Clips wait to be applied in one pass, or a chain of intersections would take quadratic time. Their ranges nest
  /// as the nodes do, with the inner ones first.
  struct Clip {
    size_t start, end;
    Box box;
  };
  void apply_clips(size_t start);

  Geometry& geometry_;
  std::vector<Instruction> instructions_;
  std::vector<Clip> clips_;
};

}  // namespace isomarch

#pragma once

// Appends instructions and their records. It knows groups and boxes, but no type of node.

#include "scene/encode/context.hpp"
#include "scene/encode/instruction.hpp"

namespace isomarch {

class TapeWriter {
 public:
  TapeWriter(Geometry& geometry, RecordWriter& records) : geometry_(geometry), records_(records) {}

  void reserve(size_t count) { instructions_.reserve(count); }
  size_t size() const { return instructions_.size(); }
  Instruction& operator[](size_t index) { return instructions_[index]; }
  const std::vector<Instruction>& finish();

  /// Starts a record and its instruction; the caller appends the parameters and sets the box.
  /// `placed` is the node's transform, or null if the instruction has none. A `flat` one drops z.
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
  RecordWriter& records_;
  std::vector<Instruction> instructions_;
  std::vector<Clip> clips_;
};

}  // namespace isomarch

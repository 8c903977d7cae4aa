#include "scene/encode/tape_writer.hpp"

#include "kernels/layout.h"
#include "scene/encode/inverse_rows.hpp"

#include <fmt/core.h>

namespace isomarch {

using namespace device;

Instruction& TapeWriter::append(unsigned kind, const Context& context, const Joint& joint, const Transform* placed,
                                const Place& place, bool flat) {
  if (geometry_.origins.size() >= static_cast<size_t>(limits::shapes) ||
      records_.next_row() >= (1U << (32 - KIND_BITS)) - 8) {
    throw SceneError(place, fmt::format("with this, the scene passes the limit of {:.0f} shapes or 1 GB of records",
                                        limits::shapes));
  }
  unsigned flags =
      joint.flags | WORD_IRREGULAR | (context.negated ? WORD_NEGATED : 0) | (context.in_region ? WORD_REGION : 0);
  if (placed != nullptr) {
    const double scale = placed->value_scale;
    if (!(scale >= 1 / limits::magnitude && std::max(scale, largest(abs(placed->shift))) <= limits::magnitude)) {
      throw SceneError(place,
                       fmt::format("its parents place or scale this beyond the limit of {:g}", limits::magnitude));
    }
    if (placed->linear != Mat3(scale) || flat) {
      flags |= WORD_MATRIX;
      const Mat3 rows = inverse_rows(placed->linear / scale, place);
      for (int i = 0; i < 3; ++i) records_.append({flat && i == 2 ? Vec3(0) : rows[i], 0});
    }
  }
  const unsigned row = records_.append_blank(1 - ROW_LOW) - ROW_LOW;  // `assemble` fills them in.
  return instructions_.emplace_back(Instruction{.row = row,
                                                .kind = kind,
                                                .flags = flags,
                                                .blend = static_cast<float>(joint.k),
                                                .reach = static_cast<float>(context.reach.value()),
                                                .material = context.material.row,
                                                .box = {},
                                                .centre = placed != nullptr ? placed->shift : Vec3(0),
                                                .in_warp = context.warps > 0 || placed == nullptr});
}

Extent TapeWriter::group(const Context& context, const Joint& joint, const Place& place, const Body& body) {
  if (joint.first) return body(context, joint);
  append(KIND_OPEN, context, {}, nullptr, place);
  return enclose(context, KIND_CLOSE, joint, place, body);
}

Extent TapeWriter::enclose(Context inner, unsigned closing, const Joint& joint, const Place& place, const Body& body) {
  if (++inner.groups > limits::open_groups) {
    throw SceneError(place, fmt::format("more than {} groups are open here", limits::open_groups));
  }
  inner.reach.open_group();
  int& depth = geometry_.features.group_depth;
  if (inner.groups > depth) depth = inner.groups <= 8 ? 8 : limits::open_groups;

  const size_t open = size() - 1;
  const Extent extent = body(inner, Joint::hard_union(inner, true));
  if (size() == open + 1) {
    drop_from(open);
    return {};
  }
  instructions_[open].box = extent.reach;
  Instruction close = instructions_[open];
  close.kind = closing;
  close.flags |= joint.flags;
  close.blend = static_cast<float>(joint.k);
  instructions_.push_back(close);
  return extent;
}

void TapeWriter::map_boxes(size_t start, const std::function<Box(const Box&)>& map) {
  apply_clips(start);
  for (size_t i = start; i < size(); ++i) instructions_[i].box = map(instructions_[i].box);
}

void TapeWriter::clip(size_t start, const Box& box) {
  if (start < size()) clips_.push_back({start, size(), box});
}

void TapeWriter::apply_clips(size_t start) {
  std::vector<Clip> around{{0, size(), Box::everything()}};
  for (size_t i = size(); i-- > start;) {
    while (around.back().start > i) around.pop_back();
    for (; !clips_.empty() && clips_.back().end > i; clips_.pop_back()) {
      around.push_back({clips_.back().start, clips_.back().end, overlap(clips_.back().box, around.back().box)});
    }
    if (around.size() > 1) instructions_[i].box = overlap(instructions_[i].box, around.back().box);
  }
}

void TapeWriter::drop_from(size_t start) {
  instructions_.resize(start);
  while (!clips_.empty() && clips_.back().start >= start) clips_.pop_back();
}

const std::vector<Instruction>& TapeWriter::finish() {
  if (!clips_.empty()) apply_clips(0);
  return instructions_;
}

}  // namespace isomarch

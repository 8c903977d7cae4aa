#pragma once

#include "kernels/layout.h"
#include "scene/math/space.hpp"

#include <cstring>

namespace isomarch {

/// Writes the float buffer. It cannot be read back: what a later step needs to know, it keeps in doubles.
class RecordWriter {
 public:
  explicit RecordWriter(Rows& rows) : rows_(rows) { rows_.emplace_back(0); }  // Row 0 means none.

  unsigned next_row() const { return rows_.size(); }
  void reserve(size_t count) { rows_.reserve(count); }

  /// Each returns the first row that it wrote.
  unsigned append(const glm::vec4& row) {
    rows_.push_back(row);
    return next_row() - 1;
  }
  unsigned append_all(const auto& rows) {
    const unsigned first = next_row();
    rows_.insert(rows_.end(), rows.begin(), rows.end());
    return first;
  }
  /// For `set` to fill in later.
  unsigned append_blank(size_t count) {
    rows_.resize(rows_.size() + count, glm::vec4(0));
    return next_row() - count;
  }
  /// Unrounded, in two rows each. The first must be even.
  unsigned append_doubles(const DoubleRows& rows) {
    const unsigned first = append_blank(2 * rows.size());
    if (!rows.empty()) std::memcpy(static_cast<void*>(&rows_[first]), rows.data(), rows.size() * sizeof rows[0]);
    return first;
  }
  /// Makes the row even that lies `ahead` of the next.
  void align(unsigned ahead = 0) { append_blank((next_row() + ahead) % 2); }

  void set(unsigned row, const glm::vec4& value) { rows_[row] = value; }
  /// An endless coordinate becomes ±FAR, since kernels know no infinity.
  void set_point(unsigned row, const Vec3& point, float number = 0) {
    set(row, {glm::clamp(point, -double{FAR}, double{FAR}), number});
  }

 private:
  Rows& rows_;
};

}  // namespace isomarch

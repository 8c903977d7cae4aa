#pragma once

#include "scene/function/ir.hpp"

namespace isomarch::glsl {

/// The term in each *cell*, which is one scalar of a variable, on one path through a shader. Every branch copies it, so
/// copies share their pages until they are written.
class Memory {
 public:
  /// `no_term` if nothing was stored there.
  ir::Id operator[](size_t cell) const;
  void set(size_t cell, ir::Id term);
  /// Empties the cells from this one on.
  void truncate(size_t first);

  /// The cells in which the two differ, in rising order.
  std::vector<size_t> differences(const Memory& other) const;
  size_t pages() const { return pages_.size(); }

 private:
  static constexpr size_t page_size = 64;
  using Page = std::array<ir::Id, page_size>;

  const Page* page(size_t index) const { return index < pages_.size() ? pages_[index].get() : nullptr; }

  std::vector<std::shared_ptr<Page>> pages_;
};

}  // namespace isomarch::glsl

#include "scene/function/glsl/memory.hpp"

#include <algorithm>

namespace isomarch::glsl {

ir::Id Memory::operator[](size_t cell) const {
  const Page* cells = page(cell / page_size);
  return cells != nullptr ? (*cells)[cell % page_size] : ir::no_term;
}

void Memory::set(size_t cell, ir::Id term) {
  if ((*this)[cell] == term) return;
  pages_.resize(std::max(pages_.size(), cell / page_size + 1));
  std::shared_ptr<Page>& cells = pages_[cell / page_size];
  if (!cells) {
    cells = std::make_shared<Page>();
    cells->fill(ir::no_term);
  } else if (cells.use_count() > 1) {
    cells = std::make_shared<Page>(*cells);
  }
  (*cells)[cell % page_size] = term;
}

void Memory::truncate(size_t first) {
  for (; first % page_size != 0; ++first) set(first, ir::no_term);
  pages_.resize(std::min(pages_.size(), first / page_size));
}

std::vector<size_t> Memory::differences(const Memory& other) const {
  std::vector<size_t> cells;
  for (size_t index = 0; index < std::max(pages(), other.pages()); ++index) {
    if (page(index) == other.page(index)) continue;
    for (size_t cell = index * page_size; cell < (index + 1) * page_size; ++cell) {
      if ((*this)[cell] != other[cell]) cells.push_back(cell);
    }
  }
  return cells;
}

}  // namespace isomarch::glsl

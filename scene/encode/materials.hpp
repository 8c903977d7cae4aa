#pragma once

#include "scene/encode/functions.hpp"

#include <array>

namespace isomarch {

struct Material {
  unsigned row = 0;  // 0 in a cutter that names none.
  bool is_glass = false;
  glm::vec3 emission{0};
  float pattern_distance = 0;  // From the anchor to the centre of its patterns.
  const Value* given = nullptr;
  bool may_transmit = false;  // It has the key, whatever its value.
};

/// Writes materials and patterns into the records, each once where they are shared.
class MaterialWriter {
 public:
  MaterialWriter(const Table& document, Geometry& geometry, RecordWriter& records, FunctionWriter& functions);

  Material fallback() const { return fallback_; }
  /// The `material` of `node`, which `transform` places within `warps` warps.
  Material write(const Table& node, const Transform& transform, int warps);

 private:
  using Finish = std::array<glm::vec4, 4>;

  const Table& resolve(const Value& material, const Place& place) const;
  Material write_rows(const Table& material, const Transform& transform, int warps);
  unsigned write_pattern(const Value& pattern);

  Geometry& geometry_;
  RecordWriter& records_;
  FunctionWriter& functions_;
  std::unordered_map<std::string_view, const Table*> named_;
  std::unordered_map<const Table*, Material> written_;
  std::unordered_map<const Table*, unsigned> pattern_rows_;
  Finish last_finish_{};
  unsigned last_finish_row_ = 0;
  Material fallback_;
};

}  // namespace isomarch

#pragma once

#include "scene/encode/geometry.hpp"
#include "scene/math/transform.hpp"

#include <unordered_map>

namespace isomarch {

struct Material {
  unsigned row = 0;  // 0 in a cutter that names none.
  bool glass = false;
  const Value* given = nullptr;
  double pattern_distance = 0;  // From the anchor to the centre of its patterns.
};

/// Writes materials, patterns and noises into the records, each once where they are shared.
class MaterialWriter {
 public:
  struct StoredNoise {
    unsigned row;
    double amplitude;
  };

  MaterialWriter(const Table& document, Geometry& geometry);

  Material fallback() const { return fallback_; }
  /// The `material` of `node`, which `frame` places within `warps` warps.
  Material write(const Table& node, const Transform& frame, int warps);
  Vec3 emission(const Material& material) const;
  StoredNoise write_noise(const Value& noise, const Place& place);
  unsigned write_formula(const Table& formula);

 private:
  const Table& resolve(const Value& material, const Place& place) const;
  Material write_rows(const Table& material, const Transform& frame, int warps);
  unsigned write_pattern(const Value& pattern);

  Geometry& geometry_;
  std::unordered_map<std::string_view, const Table*> named_;
  std::unordered_map<const Table*, Material> written_;
  std::unordered_map<const Table*, StoredNoise> noises_;
  std::unordered_map<const Table*, unsigned> rows_;  // Of patterns and formulas.
  unsigned last_finish_ = 0;
  Material fallback_;
};

}  // namespace isomarch

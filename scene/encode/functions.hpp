#pragma once

#include "scene/encode/geometry.hpp"
#include "scene/encode/record_writer.hpp"
#include "scene/function/noises.hpp"
#include "scene/function/shader_keys.hpp"

#include <map>
#include <unordered_map>

namespace isomarch {

/// Writes functions into the records, each once however many nodes use it.
class FunctionWriter {
 public:
  struct StoredNoise {
    unsigned row = 0;
    double amplitude = 0;
    bool has_pole = false;
  };

  /// Gives the box, in a noise's frame, within which its values must be bounded.
  using Region = std::function<Box()>;

  FunctionWriter(const Table& document, const Inputs& inputs, RecordWriter& records, Geometry& geometry);

  /// `noise` may be a number. A pattern needs no bounds, and so no `region`.
  StoredNoise write_noise(const Value& noise, const Place& place, const Region& region = nullptr);
  /// Each returns the function's row. `zoom` is asked only if the shader reads it.
  unsigned write_formula(const Table& formula);
  unsigned write_shader(const Table& node, Role role, const std::function<double()>& zoom);

 private:
  /// The rows of a function whose head is yet to be made.
  struct Body {
    RoutinePtr routine;
    Vec3 half_size{0};
    unsigned trap = 0;
    double steepness = 0;
    Rows parameters{};
  };

  static Body make_body(const BoundFunction& bound, Role role, Rows noise_rows = {});
  /// A function that is to be surveyed has a `cost`.
  unsigned write(const Body& body, const Place& place, double cost = 0, bool is_shader = false);
  unsigned index_of(const RoutinePtr& routine, const Place& place);
  LoadedShader load(const Table& table, const std::function<double()>& zoom);

  const Inputs& inputs_;
  double frames_a_second_;
  RecordWriter& records_;
  Geometry& geometry_;
  std::unordered_map<const Table*, StoredNoise> written_;
  /// By the bytes of their rows.
  std::unordered_map<std::string, unsigned> rows_of_equal_;
  std::map<RoutinePtr, unsigned> routine_indices_;
};

}  // namespace isomarch

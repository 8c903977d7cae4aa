#pragma once

#include "app/field/paced_launcher.hpp"
#include "app/field/scene_prelude.hpp"
#include "kernels/function/survey.h"

namespace isomarch {

/// The surveys of a scene's functions, which kernels/function/survey.h describes. Each is kept for as long as the next
/// scene has the same function, so moving a node or changing another costs it nothing.
class Surveys {
 public:
  explicit Surveys(Device device) : device_(std::move(device)) {}

  /// Fills `records` with the geometry's, and its surveys after them.
  void upload(const Geometry& geometry, Programs& programs, PacedLauncher& launcher, DeviceBuffer& records);

  void forget() { made_.clear(); }

  /// For the user, if a function of the last geometry has no solid.
  const std::string& hint() const { return hint_; }
  size_t bytes() const;

 private:
  struct Made {
    SurveyedFunction function;
    size_t cells = 0;  // That it was allowed.
    cl::Buffer rows;
    size_t row_count = 0;
    bool is_nowhere_negative = false;
  };

  Made make(const SurveyedFunction& function, size_t cells, const cl::Buffer& records, PacedLauncher& launcher);
  /// Surveys the cells of `groups` bricks, and queues those that are to be split.
  device::Tally survey_bricks(const Made& made, const device::Survey& survey, const device::SurveyRound& round,
                              size_t groups, const cl::Buffer& records, PacedLauncher& launcher);
  void resize(Made& made, size_t row_count) const;

  Device device_;
  std::vector<Made> made_;
  cl::Kernel bound_cells_, survey_cells_, find_skips_;
  DeviceBuffer own_records_, program_, pool_, bounds_, tally_, nodes_;
  std::array<DeviceBuffer, 2> scratch_;
  std::string hint_;
};

}  // namespace isomarch

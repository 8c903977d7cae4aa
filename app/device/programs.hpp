#pragma once

#include "app/device/device.hpp"

#include <list>

namespace isomarch {

/// What a program is compiled from.
struct Recipe {
  /// Every `#include "kernels/…"` in it is replaced by that file, once.
  std::string prelude;
  /// The most that a work-item may have. Left to itself, NVIDIA's compiler takes so many that too few rays are in
  /// flight to hide their loads.
  int registers = 64;

  bool operator==(const Recipe&) const = default;
};

/// Compiles the embedded kernel files, and keeps the programs that were used last.
class Programs {
 public:
  explicit Programs(Device device) : device_(std::move(device)) {}

  cl::Program get(const Recipe& recipe);

 private:
  Device device_;
  std::list<std::pair<Recipe, cl::Program>> recent_;
};

std::string include(std::string_view kernel_file);

}  // namespace isomarch

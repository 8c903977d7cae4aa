#pragma once

#include "app/render/device.hpp"
#include "scene/geometry.hpp"

#include <list>

namespace isomarch {

/// Compiles the embedded kernel files, and keeps the programs that were used last.
class Programs {
 public:
  explicit Programs(Device device) : device_(std::move(device)) {}

  /// The program of `prelude`, with every `#include "kernels/…"` in it replaced by that file, once.
  cl::Program get(const std::string& prelude);

 private:
  Device device_;
  std::list<std::pair<std::string, cl::Program>> recent_;
};

std::string include(std::string_view kernel_file);

/// The start of a program that evaluates tapes: the code for these features and no other.
std::string scene_prelude(const Features& features);

}  // namespace isomarch

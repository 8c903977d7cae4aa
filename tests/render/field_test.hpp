#pragma once

#include "kernels/layout.h"
#include "tests/render/embedded.hpp"
#include "tests/render/support.hpp"

namespace isomarch {

/// Runs a kernel of field_test.cl, which takes the scene, then `arguments`, then one row for each work-item.
template <class... Arguments>
Rows run_kernel(const char* name, const Geometry& geometry, Rows rows, const Arguments&... arguments) {
  const Device& device = test_device();
  Programs& programs = renderer().programs();
  Cells cells(device, {});
  cells.build(geometry, programs);
  cl::Kernel kernel(
      programs.get({scene_prelude(geometry.features) + std::string(test_file("tests/render/field_test.cl"))}), name);
  // Only hard unions join the words that stand apart, so they may as well follow the rest.
  Words words = geometry.tape.words;
  for (const glm::uvec2& word : geometry.tape.apart) {
    if (!words.empty())
      words.back() = device::with_flags(words.back(), device::word_flags(words.back()) & ~device::WORD_LAST);
    words.push_back(word);
  }
  DeviceBuffer tape;
  DeviceBuffer buffer;
  bind_arguments(kernel, cells.buffers(), tape.upload(device, words), arguments..., buffer.upload(device, rows));
  device.run(kernel, rows.size());
  device.queue.enqueueReadBuffer(buffer.get(), CL_TRUE, 0, rows.size() * sizeof(glm::vec4), rows.data());
  return rows;
}

/// The marcher's values, from every word of the tape.
inline std::vector<double> device_values(const Geometry& geometry, const std::vector<Vec3>& points) {
  Rows rows(divide_up<size_t>(points.size(), 64) * 64, glm::vec4(0));
  for (size_t i = 0; i < points.size(); ++i) rows[i] = {points[i] - geometry.anchor, 0};
  rows = run_kernel("field_values", geometry, rows);
  std::vector<double> values(points.size());
  for (size_t i = 0; i < points.size(); ++i) values[i] = rows[i].w;
  return values;
}

}  // namespace isomarch

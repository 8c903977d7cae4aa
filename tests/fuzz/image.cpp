#include "scene/assets/environment_image.hpp"
#include "tests/fuzz/support.hpp"

#include <fstream>

void isomarch::fuzz(const std::string& input) {
  const char* name = "input";
  std::ofstream(name, std::ios::binary) << input;
  // The last image is kept while the file's size and time stay, and runs follow faster than the clock ticks.
  static int runs = 0;
  last_write_time(std::filesystem::path(name), std::filesystem::file_time_type(std::chrono::milliseconds(++runs)));
  for (const glm::vec3& pixel : load_environment_image(name, {})->pixels) {
    if (!(smallest(pixel) >= 0 && largest(pixel) <= limits::magnitude)) throw std::logic_error("a pixel is no light");
  }
}

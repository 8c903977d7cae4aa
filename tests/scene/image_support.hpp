#pragma once

#include "scene/assets/environment_image.hpp"
#include "tests/system/scratch.hpp"

namespace isomarch {

using testing::ElementsAre;
using testing::HasSubstr;

MATCHER_P2(IsNear, color, tolerance, "") {
  *result_listener << arg.r << ", " << arg.g << ", " << arg.b;
  return distance(arg, color) <= tolerance;
}

class ImageTest : public ScratchTest {
 protected:
  /// By the whole path, since the last image is kept while its name, size and time stay.
  static std::vector<glm::vec3> pixels_of(const std::string& name) {
    return load_environment_image(fs::absolute(name), {})->pixels;
  }

  static std::string error_of(const std::string& name) {
    try {
      load_environment_image(name, {});
    } catch (const SceneError& error) {
      return error.what();
    }
    return "no error";
  }
};

}  // namespace isomarch

#include "app/viewer/scene_text.hpp"
#include "tests/cli/program.hpp"

#include <gtest/gtest.h>

#include <iomanip>

namespace isomarch {
namespace {

TEST(SceneText, ACameraIsShort) {
  EXPECT_EQ(camera_text({.position = {1.0 / 3, -1e-17, 5}}, false),
            "camera = { position = { 0.3333, 0, 5 }, target = { 0, 0, 0 }, fov = 40 },");
}

TEST(SceneText, ACameraReadsBackInBothSpellings) {
  const std::vector<Camera> cameras{
      {.position = {1e6 + 0.125, 2, 3}, .target = {1e6, 2, 2.5}, .up = {0, 0, 1}, .aperture = 0.25, .focus = 2},
      {.position = {3, 2, 4}, .orthographic = true, .height = 2.5}};
  for (const Camera& camera : cameras) {
    for (const Source& source : {parse_source("return { " + camera_text(camera, false) + " objects = {} }", "a.lua"),
                                 parse_source("{" + camera_text(camera, true) + "\"objects\": []}", "a.json")}) {
      EXPECT_EQ(make_scene(source)->camera(1), camera) << camera_text(camera, false);
    }
  }
}

TEST(SceneText, AShellSplitsTheDefinesIntoTheRightWords) {
  const Source source = parse_source(R"(param("size", 0.1) param("Bob's $HOME", true) param("tint", "#ff8000")
                                        param("glow", { 2, 0.5, 0 }) return {})",
                                     "a.lua");
  const std::string command = "printf '%s|' " + define_options(source.parameters);
  EXPECT_EQ(run((std::ostringstream() << "sh -c " << std::quoted(command)).str()).out,
            "-D|size=0.1|-D|Bob's $HOME=true|-D|tint=#ff8000|-D|glow=2,0.5,0|");
}

}  // namespace
}  // namespace isomarch

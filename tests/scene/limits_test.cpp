#include "scene/document/limits.hpp"

#include "kernels/layout.h"
#include "scene/assets/text_file.hpp"
#include "scene/read/source.hpp"

#include <gmock/gmock.h>

#include <regex>

namespace isomarch {
namespace {

TEST(Limits, TheManualStatesEachOne) {
  const std::string page = read_text_file("docs/limits.md");
  const std::regex row(R"(\n\| ([^|]+) \| ([0-9,e]+)( MB)?)");
  std::map<std::string, double> stated;
  for (std::sregex_iterator match(page.begin(), page.end(), row), end; match != end; ++match) {
    std::string digits = match->str(2);
    std::erase(digits, ',');
    stated[match->str(1)] = std::stod(digits) * ((*match)[3].matched ? 1 << 20 : 1);
  }
  const std::map<std::string, double> actual{
      {"A scene or data file", limits::file_bytes},
      {"Shapes", limits::shapes},
      {"Nodes of any type", limits::nodes},
      {"The encoded scene", sizeof(glm::vec4) << (32 - device::KIND_BITS)},
      {"Nesting of nodes", limits::node_nesting},
      {"Groups open at once", limits::open_groups},
      {"Nesting of `twist`, `bend`, `tile`, `revolve` and `deform`", +device::WARP_DEPTH},
      {"Spacings that the children of a `tile` span", limits::tile_overlap},
      {"Turns that the children of a `bend` wind, each way", limits::bend_turns},
      {"Any number, and a node's place and scale in the scene", limits::magnitude},
      {"Width of an environment image", limits::environment_width},
      {"Parts of one noise", limits::noise_parts},
      {"Nesting of a noise's `warp`", limits::noise_warps},
      {"Characters in a formula", limits::formula_characters},
      {"Nesting of brackets, signs and powers", limits::formula_nesting},
      {"Operations of one shader", limits::shader_terms},
      {"Operations of a scene", limits::scene_terms},
      {"Time", ScriptLimits().seconds},
      {"Memory", ScriptLimits().bytes},
      {"One string", limits::string_bytes},
      {"Printed text", limits::printed_bytes},
      {"A length in floats, in heights of the view", limits::precision},
      {"Files read or looked for", limits::files},
      {"Script files", limits::script_files},
      {"Parameters", limits::parameters},
      {"Characters in a parameter's name", limits::parameter_name},
      {"Columns of a CSV file", limits::csv_columns},
      {"Pixels along a side", limits::picture_side},
      {"Pixels in a picture", limits::picture_pixels},
      {"Frames in one run", limits::frames},
  };
  EXPECT_THAT(stated, testing::ContainerEq(actual));
}

}  // namespace
}  // namespace isomarch

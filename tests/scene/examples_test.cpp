// The scenes that ship with the program, and those that the manual shows.

#include "scene/assets/text_file.hpp"
#include "scene/scene.hpp"
#include "scene/write/json_writer.hpp"
#include "tests/scene/script_support.hpp"

#include <fmt/format.h>

namespace isomarch {
namespace {

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder, std::string_view extension) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  return files;
}

std::vector<std::string> code_blocks(const std::filesystem::path& page, const std::string& language) {
  const std::string text = read_text_file(page);
  const std::string fence = "```" + language + "\n";
  std::vector<std::string> blocks;
  for (size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
    at += fence.size();
    blocks.push_back(text.substr(at, text.find("```", at) - at));
  }
  return blocks;
}

TEST(Examples, EachLoadsAndThoseWithAnAnimationMove) {
  const auto examples = files_in("assets/scenes", ".lua");
  ASSERT_FALSE(examples.empty());
  for (const auto& path : examples) {
    SCOPED_TRACE(path);
    const ScenePtr start = load_scene(path);
    EXPECT_GT(start->source.document->leaves, 0);
    for (const double time : {0.37, 7.9}) {
      const ScenePtr later = load_scene(path, {.time = time});
      EXPECT_EQ(to_json(*later->source.document) != to_json(*start->source.document), start->animation.has_value());
    }
  }
}

TEST(Examples, EachLoadsAtBothEndsOfEverySlider) {
  for (const auto& path : files_in("assets/scenes", ".lua")) {
    for (const Parameter& slider : read_source(path).parameters) {
      for (const std::optional<double>& end : {slider.least, slider.most}) {
        if (!end) continue;
        const ReadOptions options{.defines = {{slider.name, fmt::to_string(*end)}}};
        EXPECT_NO_THROW(load_scene(path, options)) << path << " -D " << slider.name << "=" << *end;
      }
    }
  }
}

TEST(Examples, TheBuiltInSceneIsTheShowpiece) {
  EXPECT_EQ(to_json(*read_source({}).document), to_json(*read_source("assets/scenes/showpiece.lua").document));
}

TEST(Examples, TheSheetShowsEveryNodeAndProfileAndEachHasAPicture) {
  const std::string sheet = to_json(*read_source("assets/scenes/sheet.lua").document);
  for (const Type& type : schema()) {
    if (type.family > Family::Profile) continue;
    EXPECT_TRUE(sheet.find(fmt::format(R"("type": "{}")", type.name)) != std::string::npos) << type.name;
    EXPECT_TRUE(std::filesystem::exists(fmt::format("docs/images/nodes/{}.png", type.name))) << type.name;
  }
}

TEST(Examples, EverySceneInTheManualLoads) {
  auto pages = files_in("docs", ".md");
  std::ranges::copy(files_in(".", ".md"), std::back_inserter(pages));
  int scenes = 0;
  for (const auto& page : pages) {
    for (const std::string& script : code_blocks(page, "lua")) {
      if (script.starts_with("-- needs")) continue;  // Other files, which lua_files_test.cpp covers.
      EXPECT_NO_THROW(make_scene(parse_source(script, "a.lua"))) << page << "\n" << script;
      ++scenes;
    }
    for (const std::string& json : code_blocks(page, "json")) {
      // Other blocks are an editor's settings or a command's output.
      if (!testing::Value(json, testing::ContainsRegex(R"re("(type|objects)":)re"))) continue;
      EXPECT_NO_THROW(make_scene(parse_source(json, "a.json"))) << page << "\n" << json;
      ++scenes;
    }
  }
  EXPECT_GT(scenes, 10);
  EXPECT_EQ(parse_source(code_blocks("docs/reference.md", "json").at(0), "a.json").document->leaves, 2);
}

}  // namespace
}  // namespace isomarch

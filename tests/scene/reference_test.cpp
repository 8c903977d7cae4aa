#include "scene/reference/reference.hpp"

#include "scene/text_file.hpp"
#include "tests/scene/script_support.hpp"

#include <cstdlib>
#include <fstream>

namespace isomarch {
namespace {

void expect_current(const std::string& path, const std::string& generated) {
  if (std::getenv("ISOMARCH_UPDATE") != nullptr) std::ofstream(path, std::ios::binary) << generated;
  EXPECT_TRUE(read_text_file(path) == generated) << path << " is stale; run this test with ISOMARCH_UPDATE=1";
}

std::vector<std::string> code_blocks(const std::string& page, const std::string& language) {
  const std::string text = read_text_file(page);
  const std::string fence = "```" + language + "\n";
  std::vector<std::string> blocks;
  for (size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
    at += fence.size();
    blocks.push_back(text.substr(at, text.find("```", at) - at));
  }
  return blocks;
}

TEST(Reference, GeneratedFilesAreCurrent) {
  expect_current("docs/reference.md", reference::manual_page("docs"));
  expect_current("assets/editor/isomarch.schema.json", reference::json_schema());
  expect_current("assets/editor/isomarch.lua", reference::lua_definitions());
}

TEST(Reference, EveryDeclaredFunctionExists) {
  expect_passes("local definitions = [==[" + reference::lua_definitions() + R"lua(]==]
    local count = 0
    for owner, name in definitions:gmatch("\nfunction (%a-)[.:]?([%l_]+)%(") do
      count = count + 1
      assert(type((owner == "Shape" and box {} or owner == "noise" and noise or _G)[name]) == "function", name)
    end
    assert(count > 50))lua");
}

TEST(Reference, TheScriptsInTheManualRun) {
  for (const char* page : {"docs/reference.md", "docs/lua.md"}) {
    const std::vector<std::string> scripts = code_blocks(page, "lua");
    ASSERT_FALSE(scripts.empty());
    for (const std::string& script : scripts) {
      if (script.starts_with("-- needs")) continue;  // Other files, which lua_files_test.cpp covers.
      EXPECT_EQ(script_error(script), "no error") << script;
    }
  }
  EXPECT_EQ(parse_source(code_blocks("docs/reference.md", "json").at(0), "a.json").document->leaves, 2);
}

}  // namespace
}  // namespace isomarch

#include "scene/write/reference.hpp"

#include "scene/assets/text_file.hpp"
#include "tests/scene/script_support.hpp"

#include <cstdlib>
#include <fstream>

namespace isomarch {
namespace {

void expect_current(const std::string& path, const std::string& generated) {
  if (std::getenv("ISOMARCH_UPDATE") != nullptr) std::ofstream(path, std::ios::binary) << generated;
  EXPECT_TRUE(read_text_file(path) == generated) << path << " is stale; run this test with ISOMARCH_UPDATE=1";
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

}  // namespace
}  // namespace isomarch

// Runs the commands that the manual shows, on small pictures.

#include "tests/cli/program.hpp"

#include <regex>

namespace isomarch {
namespace {

const fs::path repository = fs::current_path();

class Manual : public CommandTest {
 protected:
  /// A scene that the commands name and the repository lacks is the page's last animated one, as its reader saved it.
  static void save_scene(const std::string& page, const std::string& command) {
    std::smatch name;
    if (!std::regex_search(command, name, std::regex(R"(\S+\.lua)")) || fs::exists(name.str())) return;
    const std::string fence = "```lua\n";
    const size_t start = page.rfind(fence, page.rfind("* time")) + fence.size();
    put(name.str(), page.substr(start, page.find("```", start) - start));
  }

  static std::string made_quick(std::string command) {
    command = std::regex_replace(command, std::regex(R"( --(size|device|mode) \S+)"), "");
    if (!command.starts_with("isomarch render")) return command;
    return command + " --size 32x18 --samples 1" +
           (command.find("--layers") == std::string::npos ? " --mode draft" : "");
  }
};

TEST_F(Manual, ItsCommandsWork) {
  if (!fs::exists(repository / "docs")) GTEST_SKIP() << "this is not run from the repository";
  fs::create_directory_symlink(repository / "assets", "assets");
  std::vector<fs::path> pages{repository / "README.md"};
  for (const fs::path& path : fs::directory_iterator(repository / "docs")) {
    if (path.extension() == ".md") pages.push_back(path);
  }
  const std::regex shown(R"((?:isomarch|\./run) ((?:render|assemble|check|export) .*?)(?: +#.*| &)?)");
  int commands = 0;
  for (const fs::path& path : pages) {
    const std::string page = contents(path);
    std::istringstream lines(page);
    bool in_shell = false;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("```")) in_shell = line == "```sh";
      std::smatch parts;
      if (!in_shell || !std::regex_match(line, parts, shown)) continue;
      save_scene(page, line);
      EXPECT_THAT(run(made_quick("isomarch " + parts.str(1))), Succeeds()) << path << ": " << line;
      ++commands;
    }
  }
  EXPECT_GE(commands, 13);
}

}  // namespace
}  // namespace isomarch

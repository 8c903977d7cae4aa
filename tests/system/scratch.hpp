#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

namespace isomarch {

namespace fs = std::filesystem;

/// Runs a test in an empty folder of its own.
class ScratchTest : public testing::Test {
 protected:
  ScratchTest() {
    std::string name = testing::TempDir() + "isomarch é XXXXXX";
    folder_ = mkdtemp(name.data());
    fs::current_path(folder_);
  }
  ~ScratchTest() override {
    fs::current_path(before_);
    remove_all(folder_);
  }

  static void put(const fs::path& path, const std::string& text) { std::ofstream(path, std::ios::binary) << text; }

  static std::string contents(const fs::path& path) {
    EXPECT_TRUE(exists(path)) << path;
    return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
  }

  static std::set<std::string> files(const fs::path& folder = ".") {
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename());
    return names;
  }

 private:
  fs::path before_ = fs::current_path();
  fs::path folder_;
};

}  // namespace isomarch

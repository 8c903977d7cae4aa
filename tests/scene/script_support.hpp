#pragma once

#include "scene/document/schema.hpp"
#include "scene/read/source.hpp"

#include <gmock/gmock.h>

namespace isomarch {

inline Source run_script(const std::string& script, const ReadOptions& options = {}) {
  return parse_source(script, "dir/a.lua", options);
}

inline TablePtr first_object(const std::string& script) {
  return (*run_script(script).document)["objects"].items().at(0).table_ptr();
}

inline std::string script_error(const std::string& script, const ReadOptions& options = {},
                                const std::filesystem::path& path = "dir/a.lua") {
  try {
    parse_source(script, path, options);
  } catch (const SceneError& error) {
    return error.what();
  }
  return "no error";
}

/// Runs statements that `assert` what they expect.
inline void expect_passes(const std::string& statements, const ReadOptions& options = {}) {
  EXPECT_EQ(script_error(statements + "\nreturn {}", options), "no error");
}

/// Scripts, each with a part of its error.
using Refusals = std::vector<std::pair<std::string, std::string>>;

inline void expect_refusals(const Refusals& cases, const ReadOptions& options = {},
                            const std::filesystem::path& path = "dir/a.lua") {
  for (const auto& [script, expected] : cases) {
    EXPECT_THAT(script_error(script, options, path), testing::HasSubstr(expected)) << script;
  }
}

}  // namespace isomarch

#pragma once

#include "app/output/whole_file.hpp"
#include "app/viewer/clock.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace isomarch {

/// Asks until the answer is yes. The limit only keeps a failing test from hanging.
template <class Condition>
bool eventually(Condition holds) {
  for (const Clock::time_point start = Clock::now(); seconds_since(start) < 60;) {
    if (holds()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return false;
}

/// A test with an empty folder of its own.
class InFolder : public testing::Test {
 protected:
  InFolder() {
    std::string name = testing::TempDir() + "isomarch viewer é XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
    folder = name;
  }
  ~InFolder() override { remove_all(folder); }

  /// By rename, as many editors do.
  std::filesystem::path save(const std::string& name, std::string_view text) const {
    write_whole_file(folder / name, text);
    return folder / name;
  }

  std::filesystem::path folder;
};

}  // namespace isomarch

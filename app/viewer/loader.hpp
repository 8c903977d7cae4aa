#pragma once

#include "app/system/clock.hpp"
#include "app/viewer/file_watcher.hpp"
#include "scene/scene.hpp"

#include <array>
#include <mutex>

namespace isomarch {

struct SceneRequest {
  std::filesystem::path path;  // Empty for the built-in scene.
  std::map<std::string, std::string> defines{};
  double time = 0;
  std::vector<std::filesystem::path> allowed_folders{};

  bool operator==(const SceneRequest&) const = default;
};

/// What both the file and the user may choose.
enum Choice { CHOICE_CAMERA, CHOICE_MODE, CHOICE_EXPOSURE, CHOICES };

struct Loaded {
  SceneRequest request;
  ScenePtr scene{};  // Null after an error.
  std::string error{};
  std::vector<std::filesystem::path> files{};
  /// Rises whenever anything but the time has changed.
  int edition = 0;
  /// How often that has changed each of the file's choices.
  std::array<int, CHOICES> edits{};
};

/// Loads scenes on a thread of its own: when asked, and again when any file that they used changes. Requests that
/// come faster than it can load are dropped, but for the last.
class Loader {
 public:
  /// `wake` is called, on another thread, when a file has changed and when there is something to `take`.
  Loader(ScriptLimits limits, std::function<void()> wake);
  ~Loader();

  /// Keeps the scene's automatic framing, or else a slider for its size would seem to do nothing.
  void request(const SceneRequest& request);
  /// Loads the last request afresh.
  void reload();
  std::optional<Loaded> take();
  /// Whether a result is still to come, or to be taken.
  bool busy() const;
  /// How long the load that is under way has taken; 0 if there is none.
  double seconds_loading() const;

 private:
  void run(const std::stop_token& stop);
  Loaded load(Loaded loaded, const std::optional<Box>& framing);
  /// Compares with the last good scene.
  std::array<int, CHOICES> count_edits(const Loaded& loaded, ReadOptions read) const;

  ScriptLimits limits_;
  std::shared_ptr<AssetCache> cache_;
  std::function<void()> wake_;
  /// The file whose `-D` options have been found right. From then on its params may come and go.
  std::optional<std::filesystem::path> accepted_;
  std::filesystem::path last_path_;
  /// Of the last scene that loaded.
  struct {
    std::array<std::string, CHOICES> choices;
    double time = 0;
    int edition = 0;
    std::array<int, CHOICES> edits{};
  } good_;

  mutable std::mutex mutex_;
  std::condition_variable_any asked_;
  SceneRequest request_;
  int edition_ = 0;
  bool pending_ = false;
  std::optional<Box> framing_;
  std::optional<Clock::time_point> loading_since_;
  std::optional<Loaded> result_;
  std::atomic<bool> cancel_ = false;

  FileWatcher watcher_;
  std::jthread thread_;
};

}  // namespace isomarch

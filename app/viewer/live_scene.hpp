#pragma once

#include "app/render/shot.hpp"
#include "app/viewer/loader.hpp"
#include "app/viewer/timeline.hpp"

namespace isomarch {

/// Lays the command line's settings over a file's.
using SettingsOverride = std::function<RenderSettings(RenderSettings)>;

/// A scene file as it changes, with all that the user has laid over it: view, params, time, mode and exposure. Each
/// of the user's choices lasts until the file itself changes that thing. It needs no window and no device.
class LiveScene {
 public:
  /// `wake` is called, on another thread, when a load starts by itself and when `update` has news.
  LiveScene(const std::filesystem::path& path, const ReadOptions& read, SettingsOverride override,
            std::function<void()> wake);

  /// The present scene stays until the new one has loaded. Folders that were allowed before stay allowed.
  void open(const std::filesystem::path& path, const ReadOptions& read = {});
  /// Lets `seconds` pass, and takes in what has loaded. Returns whether anything has.
  bool update(double seconds);

  const std::filesystem::path& path() const { return request_.path; }
  bool loading() const { return loader_.busy(); }
  double seconds_loading() const { return loader_.seconds_loading(); }
  /// Empty unless the last load failed.
  const std::string& error() const { return error_; }
  /// The last load that worked; before the first, its scene is null.
  const Loaded& good() const { return good_; }
  const ScenePtr& scene() const { return good_.scene; }

  const std::vector<Parameter>& parameters() const { return parameters_; }
  /// Brings a number to the param's range and step.
  void set_parameter(size_t index, Value value);
  void reset_parameters();

  Timeline& timeline() { return timeline_; }
  const Timeline& timeline() const { return timeline_; }

  // These need a scene.
  Camera camera(double aspect) const { return view_ ? *view_ : scene()->camera(aspect); }
  void set_camera(const Camera& camera) { view_ = camera; }
  void return_to_file_camera();
  RenderSettings settings() const;
  void set_mode(Mode mode) { mode_ = mode; }
  void set_exposure(double stops) { exposure_ = stops; }
  Shot shot(const glm::ivec2& size) const;

 private:
  void accept(Loaded loaded);

  SettingsOverride override_;
  SceneRequest request_;
  Loaded good_;
  std::string error_;
  std::vector<Parameter> parameters_;
  Timeline timeline_;
  std::optional<Camera> view_;
  std::optional<Mode> mode_;
  std::optional<double> exposure_;
  Loader loader_;
};

}  // namespace isomarch

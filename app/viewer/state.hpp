#pragma once

#include "app/viewer/live_scene.hpp"
#include "app/viewer/saver.hpp"

namespace isomarch {

struct ViewerOptions {
  std::filesystem::path scene{};  // Empty for the built-in one.
  ReadOptions read{};
  SettingsOverride override = std::identity();
  DeviceChoice device{};
  /// Of the picture when the window opens, before the desktop's scaling.
  glm::ivec2 size{1280, 720};
  bool quiet = false;
};

/// What the mouse, the keys and the panel act on, and what the window draws. Only the window's thread touches it.
struct ViewerState {
  /// The width of the panel, before the desktop's scaling.
  static constexpr double panel_width = 300;

  explicit ViewerState(ViewerOptions given);

  /// How many of the window's units make one of the panel's.
  double scale() const { return window.content_scale() / window.pixels_per_unit(); }
  /// The part of the window that the panel leaves, from the top left, in the window's units and in pixels.
  Vec2 picture_area() const;
  glm::ivec2 picture_size() const { return glm::round(picture_area() * window.pixels_per_unit()); }
  /// These two need a scene.
  Shot shot() const { return live.shot(picture_size()); }
  Camera camera() const { return shot().camera; }
  std::string scene_name() const;
  /// Empty if all is well.
  const std::string& error() const { return live.error().empty() ? render_error : live.error(); }

  /// Shows it over the picture for a few seconds.
  void notify(Notice given);
  void copy(const std::string& what, const std::string& text);
  void open(const std::filesystem::path& path);

  ViewerOptions options;
  Window window;
  Saver saver;
  LiveScene live;
  Painter painter;

  Painting painting;  // Its texture is null before the first.
  std::string render_error;
  std::optional<ObjectFacts> selection;
  std::optional<Notice> notice;
  Clock::time_point notice_ends;
  bool panel_shown = true;
  bool keys_shown = false;
  bool closing = false;
};

}  // namespace isomarch

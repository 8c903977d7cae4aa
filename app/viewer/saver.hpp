#pragma once

#include "app/viewer/painter.hpp"

#include <future>

namespace isomarch {

struct Notice {
  std::string text;
  bool is_error = false;
};

/// Writes pictures in the background. It replaces no file: a name that is taken gets a number.
class Saver {
 public:
  explicit Saver(DeviceChoice device) : device_(std::move(device)) {}
  ~Saver() { cancel_render(); }

  void save(Picture picture, const std::filesystem::path& wanted);
  /// Has a renderer of its own, so the window stays alive meanwhile. Does nothing while another is under way.
  void render(const View& view, const std::filesystem::path& wanted);
  void cancel_render() { cancel_ = true; }
  /// From 0 to 1 while a render is under way.
  std::optional<double> render_progress() const;

  bool busy() const { return !saves_.empty() || render_.valid(); }
  /// What has ended since the last call.
  std::vector<Notice> take();
  /// Cancels a render that is still tracing, and waits for every picture that is being written.
  std::vector<Notice> finish();

 private:
  using Outcome = std::future<std::optional<std::filesystem::path>>;

  DeviceChoice device_;
  std::atomic<bool> cancel_ = false;
  std::atomic<double> progress_ = 0;
  std::vector<Outcome> saves_;
  Outcome render_;
};

}  // namespace isomarch

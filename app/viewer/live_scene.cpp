#include "app/viewer/live_scene.hpp"

#include "app/viewer/scene_text.hpp"

#include <cmath>

namespace isomarch {

LiveScene::LiveScene(const std::filesystem::path& path, const ReadOptions& read, SettingsOverride override,
                     std::function<void()> wake)
    : override_(std::move(override)), loader_(read.limits, std::move(wake)) {
  open(path, read);
}

void LiveScene::open(const std::filesystem::path& path, const ReadOptions& read) {
  request_ = {path, read.defines, read.time, request_.allowed_folders};
  std::ranges::copy(read.allowed_folders, std::back_inserter(request_.allowed_folders));
  timeline_ = Timeline(read.time);
  parameters_.clear();
  error_.clear();
  loader_.request(request_);
}

bool LiveScene::update(double seconds) {
  timeline_.advance(seconds);
  if (request_.time != timeline_.time()) {
    request_.time = timeline_.time();
    loader_.request(request_);
  }
  std::optional<Loaded> loaded = loader_.take();
  if (!loaded) return false;
  error_ = loaded->error;
  if (loaded->scene) accept(std::move(*loaded));
  return true;
}

void LiveScene::accept(Loaded loaded) {
  const Scene& next = *loaded.scene;
  // Time alone takes nothing from the user, who can so walk around an animation that has a moving camera.
  const auto edited = [&](Choice choice) {
    return scene() && (loaded.request.path != good_.request.path || loaded.edits.at(choice) != good_.edits.at(choice));
  };
  if (edited(CHOICE_CAMERA)) view_.reset();
  if (edited(CHOICE_MODE)) mode_.reset();
  if (edited(CHOICE_EXPOSURE)) exposure_.reset();
  // While a slider is ahead of the script, the script must not pull it back.
  if (loaded.request.defines == request_.defines) parameters_ = next.source.parameters;
  timeline_.set_animation(next.animation || !next.source.uses_time ? next.animation : Timeline::open_ended);
  good_ = std::move(loaded);
}

void LiveScene::set_parameter(size_t index, Value value) {
  Parameter& parameter = parameters_.at(index);
  if (parameter.fallback.is_number()) {
    double number = value.number();
    const double start = parameter.least.value_or(parameter.fallback.number());
    if (parameter.step) number = start + std::round((number - start) / *parameter.step) * *parameter.step;
    value = std::clamp(number, parameter.least.value_or(-infinity), parameter.most.value_or(infinity));
  }
  if (define_text(value) == define_text(parameter.value)) return;
  parameter.value = value;
  request_.defines[parameter.name] = define_text(value);
  loader_.request(request_);
}

void LiveScene::reset_parameters() {
  request_.defines.clear();
  loader_.request(request_);
}

void LiveScene::return_to_file_camera() {
  view_.reset();
  if (!parameters_.empty()) loader_.reload();  // To frame the objects as the sliders have left them.
}

RenderSettings LiveScene::settings() const {
  RenderSettings settings = override_(scene()->settings);
  settings.mode = mode_.value_or(settings.mode);
  settings.exposure = exposure_.value_or(settings.exposure);
  return settings;
}

Shot LiveScene::shot(const glm::ivec2& size) const {
  RenderSettings sized = settings();
  sized.size = size;
  return {camera(sized.aspect()), sized};
}

}  // namespace isomarch

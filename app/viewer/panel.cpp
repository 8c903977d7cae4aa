#include "app/viewer/panel.hpp"

#include "app/viewer/actions.hpp"
#include "app/viewer/theme.hpp"

#include <fmt/core.h>
#include <glm/gtc/color_space.hpp>

namespace isomarch {
namespace {

void heading(std::string_view words) {
  ImGui::Dummy({0, ImGui::GetStyle().ItemSpacing.y});
  ImGui::PushFont(theme::heading_font());
  theme::faint_text(words);
  ImGui::PopFont();
}

/// Starts a row with a label, and leaves the rest of it to the next item.
void label(std::string_view words) {
  const float column = 6.4F * ImGui::GetFontSize();
  ImGui::PushTextWrapPos(column - ImGui::GetStyle().ItemSpacing.x);
  theme::faint_text(words);
  ImGui::PopTextWrapPos();
  ImGui::SameLine(column);
  ImGui::SetNextItemWidth(-FLT_MIN);
}

void control_label(std::string_view words) {
  ImGui::AlignTextToFramePadding();
  label(words);
}

void fact(std::string_view name, std::string_view value) {
  label(name);
  theme::text(value);
}

/// The width of each of `count` buttons that fill a row.
float share_of_row(size_t count) {
  const float gaps = ImGui::GetStyle().ItemSpacing.x * static_cast<float>(count - 1);
  return (ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(count);
}

struct Button {
  const char* label;
  char character;  // Of its action.
  bool on = false;
};

void button_row(ViewerState& state, std::initializer_list<Button> buttons, float width = 0) {
  if (width == 0) width = share_of_row(buttons.size());
  for (const Button& button : buttons) {
    if (&button != buttons.begin()) ImGui::SameLine();
    const Action* action = action_for_character(button.character);
    if (theme::toggle(button.label, button.on, width)) perform(action, state);
    theme::tooltip(fmt::format("{}  ({})", action->description, action->keys));
  }
}

std::optional<Value> number_control(const Parameter& parameter) {
  double number = parameter.value.number();
  const double* least = parameter.least ? &*parameter.least : nullptr;
  const double* most = parameter.most ? &*parameter.most : nullptr;
  const double size = parameter.fallback.number() != 0 ? std::abs(parameter.fallback.number()) : 1;
  const auto speed = static_cast<float>(std::max(size / 200, parameter.step.value_or(0) / 10));
  // Dragging rounds to what the format shows, which a step must not suffer.
  const char* format = parameter.step ? "%.10g" : "%.4g";
  const bool changed = least != nullptr && most != nullptr
                           ? ImGui::SliderScalar("##value", ImGuiDataType_Double, &number, least, most, format)
                           : ImGui::DragScalar("##value", ImGuiDataType_Double, &number, speed, least, most, format,
                                               ImGuiSliderFlags_None);
  return changed && std::isfinite(number) ? std::optional<Value>(number) : std::nullopt;
}

std::optional<Value> color_control(const Parameter& parameter) {
  // A glow's colour may be brighter than white, and then keeps that brightness.
  const double brightness = std::max(largest(parameter.fallback.color()), 1.0);
  glm::vec3 srgb = glm::convertLinearToSRGB(parameter.value.color() / brightness);
  if (ImGui::ColorButton("##swatch", {srgb.x, srgb.y, srgb.z, 1}, ImGuiColorEditFlags_NoTooltip,
                         {share_of_row(1), 0})) {
    ImGui::OpenPopup("picker");
  }
  if (!ImGui::BeginPopup("picker")) return std::nullopt;
  const bool changed = ImGui::ColorPicker3(
      "##value", &srgb.x,
      ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_DisplayHex);
  ImGui::EndPopup();
  if (!changed) return std::nullopt;
  if (brightness > 1) return glm::convertSRGBToLinear(Vec3(srgb)) * brightness;
  const glm::ivec3 bytes = glm::round(glm::clamp(srgb, 0.0F, 1.0F) * 255.0F);
  return fmt::format("#{:02x}{:02x}{:02x}", bytes.x, bytes.y, bytes.z);
}

std::optional<Value> parameter_control(const Parameter& parameter) {
  if (parameter.fallback.is_number()) return number_control(parameter);
  if (!parameter.fallback.is_boolean()) return color_control(parameter);
  bool on = parameter.value.boolean();
  return ImGui::Checkbox("##value", &on) ? std::optional<Value>(on) : std::nullopt;
}

void draw_parameters(ViewerState& state) {
  const std::vector<Parameter>& parameters = state.live.parameters();
  if (parameters.empty()) return;
  heading("PARAMETERS");
  for (size_t i = 0; i < parameters.size(); ++i) {
    ImGui::PushID(parameters[i].name.c_str());
    control_label(parameters[i].name);
    if (const std::optional<Value> value = parameter_control(parameters[i])) state.live.set_parameter(i, *value);
    ImGui::PopID();
  }
  button_row(state, {{"Copy as -D", 'v'}}, share_of_row(2));
  ImGui::SameLine();
  if (ImGui::Button("Reset", {-FLT_MIN, 0})) state.live.reset_parameters();
  theme::tooltip("Return to the script's own values");
}

void draw_look(ViewerState& state) {
  heading("PICTURE");
  const RenderSettings settings = state.live.settings();
  const float width = share_of_row(mode_names.size());
  for (size_t i = 0; i < mode_names.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    const auto mode = static_cast<Mode>(i);
    if (theme::toggle(std::string(mode_names[i]).c_str(), mode == settings.mode, width)) state.live.set_mode(mode);
  }
  control_label("Exposure");
  auto stops = static_cast<float>(settings.exposure);
  if (ImGui::SliderFloat("##exposure", &stops, -6, 6, "%.1f stops", ImGuiSliderFlags_AlwaysClamp)) {
    state.live.set_exposure(stops);
  }
}

void draw_camera(ViewerState& state) {
  heading("CAMERA");
  button_row(state, {{"Front", '1'}, {"Side", '3'}, {"Top", '7'}, {"Ortho", '5', state.camera().orthographic}});
  button_row(state, {{"Frame all", 'f'}, {"From file", '0'}, {"Copy", 'c'}});
}

void draw_saving(ViewerState& state) {
  heading("SAVE");
  const std::optional<double> progress = state.saver.render_progress();
  if (!progress) {
    const glm::ivec2 size = state.live.settings().size;
    return button_row(state, {{"Screenshot", 'p'}, {fmt::format("Render {}×{}", size.x, size.y).c_str(), 'r'}});
  }
  ImGui::ProgressBar(static_cast<float>(*progress), {2 * share_of_row(3), 0});
  ImGui::SameLine();
  if (ImGui::Button("Cancel", {-FLT_MIN, 0})) state.saver.cancel_render();
}

void draw_status(const ViewerState& state) {
  heading("STATUS");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ImGui::GetStyle().ItemSpacing.y / 2});
  const Painting& painting = state.painting;
  if (painting.texture) {
    fact("Frame", fmt::format("{:.1f} ms", painting.milliseconds));
    fact("Showing", fmt::format("{}×{}, {}", painting.texture->size().x, painting.texture->size().y,
                                mode_names.at(static_cast<size_t>(painting.mode))));
    fact("Samples", fmt::format("{} of {}", painting.samples, state.live.settings().sample_count()));
    fact("Display", display_text(painting));
    if (!painting.shortage.empty()) fact("Memory", painting.shortage);
  }
  fact("Device", state.options.device.info.name);
  ImGui::PopStyleVar();
}

void draw_title(ViewerState& state) {
  const float side = ImGui::GetFrameHeight();
  const float button_start = ImGui::GetContentRegionMax().x - side;
  ImGui::PushFont(theme::title_font());
  ImGui::PushTextWrapPos(button_start);
  theme::text(state.scene_name());
  ImGui::PopTextWrapPos();
  ImGui::PopFont();
  ImGui::SameLine(button_start);
  button_row(state, {{"?", '?', state.keys_shown}}, side);
}

}  // namespace

void draw_panel(ViewerState& state) {
  const Vec2 area = state.picture_area();
  ImGui::SetNextWindowPos(im({area.x, 0}));
  ImGui::SetNextWindowSize(im({state.window.size().x - area.x, area.y}));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin("panel", nullptr, theme::fixed | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar();
  ImGui::PushTextWrapPos();
  draw_title(state);
  if (state.live.scene()) {
    draw_parameters(state);
    draw_look(state);
    draw_camera(state);
    draw_saving(state);
  }
  draw_status(state);
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace isomarch

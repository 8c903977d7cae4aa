#include "app/viewer/theme.hpp"

#include "assets/embedded.hpp"

#include <array>
#include <cmath>

namespace isomarch::theme {
namespace {

void add_font(double pixels) {
  // Latin, Greek and Cyrillic, and punctuation.
  static constexpr std::array<ImWchar, 7> ranges{0x20, 0x24f, 0x370, 0x4ff, 0x2010, 0x2027, 0};
  const std::string_view file = asset(ISOMARCH_FONT);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.RasterizerMultiply = 1.15F;  // Light text on a dark ground looks thin without it.
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()),
                                             static_cast<float>(std::round(pixels)), &config, ranges.data());
}

void set_colors(ImGuiStyle& style) {
  const auto set = [&](const ImVec4& color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = color;
  };
  set(ImColor(226, 229, 235), {ImGuiCol_Text});
  set(ImColor(146, 153, 167), {ImGuiCol_TextDisabled});
  set(ImColor(30, 32, 38), {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
  set(ImColor(38, 41, 49), {ImGuiCol_PopupBg});
  set(ImColor(49, 53, 63), {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border});
  set(ImColor(63, 68, 81),
      {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab});
  set(accent, {ImGuiCol_ButtonActive, ImGuiCol_PlotHistogram, ImGuiCol_SliderGrabActive});
  set(ImColor(58, 102, 178), {ImGuiCol_SliderGrab});  // Dark enough for the value to be read over it.
  set(ImColor(120, 168, 250), {ImGuiCol_CheckMark});
}

}  // namespace

void apply(double scale, double pixels_per_unit) {
  ImGuiStyle style;
  style.WindowPadding = {16, 14};
  style.FramePadding = {8, 5};
  style.ItemSpacing = {6, 6};
  style.WindowRounding = style.PopupRounding = 8;
  style.FrameRounding = 5;
  style.GrabRounding = 3;
  style.GrabMinSize = 8;
  style.ScrollbarSize = 10;
  style.WindowBorderSize = 0;
  set_colors(style);
  style.ScaleAllSizes(static_cast<float>(scale));
  ImGui::GetStyle() = style;

  ImGui::GetIO().Fonts->Clear();
  for (const double size : {16, 21, 13}) add_font(size * scale * pixels_per_unit);
  ImGui::GetIO().FontGlobalScale = static_cast<float>(1 / pixels_per_unit);
}

ImFont* title_font() { return ImGui::GetIO().Fonts->Fonts[1]; }
ImFont* heading_font() { return ImGui::GetIO().Fonts->Fonts[2]; }

void text(std::string_view words) { ImGui::TextUnformatted(words.data(), words.data() + words.size()); }

void faint_text(std::string_view words) {
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
  text(words);
  ImGui::PopStyleColor();
}

void tooltip(std::string_view words) {
  if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImGui::GetStyle().FramePadding);
  ImGui::BeginTooltip();
  text(words);
  ImGui::EndTooltip();
  ImGui::PopStyleVar();
}

bool toggle(const char* label, bool on, float width) {
  if (on) {
    ImGui::PushStyleColor(ImGuiCol_Button, accent);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, accent);
  }
  const bool pressed = ImGui::Button(label, {width, 0});
  ImGui::PopStyleColor(on ? 2 : 0);
  return pressed;
}

}  // namespace isomarch::theme

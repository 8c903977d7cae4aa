#include "app/viewer/overlays.hpp"

#include "app/viewer/actions.hpp"
#include "app/viewer/theme.hpp"

#include <fmt/core.h>

namespace isomarch {
namespace {

/// Stacks cards along the top or the bottom edge of the picture.
class Stack {
 public:
  enum class Edge { Top, Bottom };

  Stack(const ViewerState& state, Edge edge)
      : margin_(std::round(12 * state.scale())),
        area_(state.picture_area()),
        upwards_(edge == Edge::Bottom),
        y_(upwards_ ? area_.y - margin_ : margin_) {}

  double width() const { return std::max(area_.x - 2 * margin_, 1.0); }

  /// A card as large as what `draw` puts in it. One without controls lets the mouse through.
  template <class Draw>
  void card(const char* name, bool is_error, bool has_controls, Draw draw) {
    ImGui::SetNextWindowPos(im({margin_, y_}), ImGuiCond_Always, {0, upwards_ ? 1.0F : 0.0F});
    ImGui::SetNextWindowSizeConstraints(im({has_controls ? width() : 0, 0}), im({width(), area_.y}));
    ImGui::SetNextWindowBgAlpha(0.94F);
    ImGui::PushStyleColor(ImGuiCol_WindowBg,
                          is_error ? theme::error_surface : ImGui::GetStyleColorVec4(ImGuiCol_WindowBg));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im({margin_, 0.75 * margin_}));
    ImGui::Begin(name, nullptr,
                 theme::fixed | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoScrollbar |
                     (has_controls ? 0 : ImGuiWindowFlags_NoInputs));
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    ImGui::PushTextWrapPos(has_controls ? -1 : static_cast<float>(width() - margin_));
    draw();
    ImGui::PopTextWrapPos();
    y_ += (upwards_ ? -1 : 1) * (ImGui::GetWindowHeight() + margin_ / 2);
    ImGui::End();
  }

  void message(const char* name, const Notice& notice) {
    if (!notice.text.empty()) card(name, notice.is_error, false, [&] { theme::text(notice.text); });
  }

 private:
  double margin_;
  Vec2 area_;
  bool upwards_;
  double y_;
};

/// `column` is in heights of the font.
void pair_of_texts(std::string_view left, std::string_view right, float column) {
  theme::faint_text(left);
  ImGui::SameLine(column * ImGui::GetFontSize());
  theme::text(right);
}

void draw_selection(const ObjectFacts& object) {
  constexpr float column = 6;
  ImGui::PushFont(theme::title_font());
  theme::text(object.name.empty() ? object.type : object.name);
  ImGui::PopFont();
  if (!object.name.empty()) pair_of_texts("Shape", object.type, column);
  pair_of_texts("Material", object.material, column);
  pair_of_texts("Defined at", object.place, column);
}

void draw_timeline(Timeline& timeline) {
  const float button_width = 4 * ImGui::GetFontSize();
  if (theme::toggle(timeline.playing() ? "Pause###play" : "Play###play", timeline.playing(), button_width)) {
    timeline.toggle_playing();
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-button_width - ImGui::GetStyle().ItemSpacing.x);
  int frame = timeline.frame();
  const int last = timeline.animation()->frames() - 1;
  const std::string format = fmt::format("frame %d  ·  {:.2f} s", timeline.time());
  if (ImGui::SliderInt("##frame", &frame, 0, last, format.c_str())) timeline.seek(frame);
  ImGui::SameLine();
  if (theme::toggle("Loop", timeline.loops, button_width)) timeline.loops = !timeline.loops;
}

void draw_keys(const ViewerState& state) {
  const Vec2 window = state.window.size();
  ImGui::SetNextWindowPos(im(window / 2.0), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({0, 0}, im(window));
  ImGui::SetNextWindowFocus();
  ImGui::Begin("keys", nullptr, theme::fixed | ImGuiWindowFlags_AlwaysAutoResize);
  for (const Action& action : actions()) pair_of_texts(action.keys, action.description, 11);
  ImGui::End();
}

}  // namespace

void draw_overlays(ViewerState& state, const std::string& activity) {
  Stack top(state, Stack::Edge::Top);
  top.message("error", {state.error(), true});
  if (state.selection) top.card("selection", false, false, [&] { draw_selection(*state.selection); });

  Stack bottom(state, Stack::Edge::Bottom);
  Timeline& timeline = state.live.timeline();
  if (timeline.animation() && state.panel_shown) bottom.card("timeline", false, true, [&] { draw_timeline(timeline); });
  bottom.message("activity", {activity});
  if (state.notice) bottom.message("notice", *state.notice);

  if (state.keys_shown) draw_keys(state);
}

}  // namespace isomarch

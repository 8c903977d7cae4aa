#pragma once

// The look of the controls, and the small pieces that the panel and the overlays share.

#include "scene/math/space.hpp"

#include <imgui.h>

#include <string_view>

namespace isomarch {

inline ImVec2 im(const Vec2& v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

namespace theme {

inline const ImVec4 void_color = ImColor(18, 19, 23);
inline const ImVec4 accent = ImColor(74, 134, 232);
inline const ImVec4 error_surface = ImColor(122, 32, 38, 245);

/// For a window that the user can neither move nor resize.
constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav;

/// Sets the style and the fonts. `scale` is the window's units for each of the panel's.
void apply(double scale, double pixels_per_unit);

ImFont* title_font();
ImFont* heading_font();

/// These draw any text as it is, wrapped where the window says.
void text(std::string_view words);
void faint_text(std::string_view words);
/// For the last control, while the mouse rests on it.
void tooltip(std::string_view words);
/// A button that shows whether it is on.
bool toggle(const char* label, bool on, float width = 0);

}  // namespace theme
}  // namespace isomarch

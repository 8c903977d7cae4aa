#include "app/viewer/interface.hpp"

#include "app/viewer/overlays.hpp"
#include "app/viewer/panel.hpp"
#include "app/viewer/theme.hpp"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <glad/gl.h>
#include <imgui_internal.h>

#include <bit>

namespace isomarch {
namespace {

/// A pointer until ImGui 1.91.4, and an integer of the same size since.
ImTextureID handle_of(const Texture& texture) { return std::bit_cast<ImTextureID>(std::uintptr_t{texture.id()}); }

std::unique_ptr<Texture> make_chequers() {
  Picture squares({2, 2});
  squares.at(0, 0) = squares.at(1, 1) = {153, 153, 153, 255};
  squares.at(1, 0) = squares.at(0, 1) = {115, 115, 115, 255};
  auto texture = std::make_unique<Texture>(squares.size);
  texture->write(squares);
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
    glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
  }
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) glTexParameteri(GL_TEXTURE_2D, axis, GL_REPEAT);
  return texture;
}

}  // namespace

Interface::Interface(ViewerState& state) : state_(state), chequers_(make_chequers()) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // The window does not redraw at rest.
  ImGui_ImplGlfw_InitForOpenGL(state.window.handle(), true);
  ImGui_ImplOpenGL3_Init("#version 150");
}

Interface::~Interface() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Interface::draw(const std::string& activity) {
  if (const Vec2 scales(state_.scale(), state_.window.pixels_per_unit()); scales != scales_) {
    scales_ = scales;
    ImGui_ImplOpenGL3_DestroyDeviceObjects();  // They include the fonts' texture, and the next frame remakes them.
    theme::apply(scales.x, scales.y);
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
  draw_picture();
  ImGui::PushItemFlag(ImGuiItemFlags_NoTabStop, true);  // Tab hides the panel instead.
  if (state_.panel_shown) draw_panel(state_);
  draw_overlays(state_, activity);
  ImGui::PopItemFlag();
  ImGui::Render();
  glClearColor(theme::void_color.x, theme::void_color.y, theme::void_color.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  state_.window.finish_drawing();
}

void Interface::draw_picture() {
  constexpr double chequer_side = 10;
  const Painting& painting = state_.painting;
  if (!painting.texture) return;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const Vec2 area = state_.picture_area();
  if (painting.transparent) {
    const Vec2 repeats = area / (2 * std::round(chequer_side * state_.scale()));
    list.AddImage(handle_of(*chequers_), {0, 0}, im(area), {0, 0}, im(repeats));
  }
  // The height sets a camera's scale, so during a resize the last picture keeps its shape and stays where it belongs.
  const Vec2 size = painting.view_size;
  const double margin = (area.x - area.y * size.x / size.y) / 2;
  list.AddImage(handle_of(*painting.texture), im({margin, 0}), im({area.x - margin, area.y}));
}

bool Interface::covers(const Vec2& cursor) const {
  // ImGui's own answer is for where the cursor was when it last drew.
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  const auto is_under = [&](const ImGuiWindow* window) {
    return window->Active && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
           window->Rect().Contains(im(cursor));
  };
  return !context.OpenPopupStack.empty() || std::ranges::any_of(context.Windows, is_under);
}

bool Interface::is_held() const { return ImGui::IsAnyItemActive(); }
bool Interface::is_typing() const { return ImGui::GetIO().WantTextInput; }

}  // namespace isomarch

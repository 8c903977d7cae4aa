#include "app/viewer/actions.hpp"

#include "app/viewer/navigation.hpp"
#include "scene/document/axes.hpp"
#include "scene/document/text.hpp"

#include <GLFW/glfw3.h>

namespace isomarch {
namespace {

void frame_everything(ViewerState& state) {
  const Shot shot = state.shot();
  state.live.set_camera(framed(shot.camera, state.live.scene()->geometry.bounds, shot.settings.aspect()));
}

template <int Axis>
void look_along(ViewerState& state) {
  state.live.set_camera(seen_from(state.camera(), Mat3(1)[Axis], studio_upright(*state.live.scene()->source.document)));
}

void next_mode(ViewerState& state) {
  state.live.set_mode(static_cast<Mode>((static_cast<size_t>(state.live.settings().mode) + 1) % mode_names.size()));
}

template <int Frames>
void step_frames(ViewerState& state) {
  state.live.timeline().seek(state.live.timeline().frame() + Frames);
}

void save_screenshot(ViewerState& state) {
  if (!state.painting.texture) return;
  state.saver.save(state.painting.texture->read(), picture_name(state.live.good().request.path, "-screenshot"));
}

void render_full_size(ViewerState& state) {
  const LiveScene& live = state.live;
  state.saver.render({live.scene(), live.shot(live.settings().size)}, picture_name(live.good().request.path));
}

void copy_camera(ViewerState& state) {
  const Vec3 up = scene_upright(*state.live.scene()->source.document)[1];
  state.copy("the camera", camera_text(state.camera(), extension_of(state.live.path()) == ".json", up));
}

void copy_parameters(ViewerState& state) {
  if (!state.live.parameters().empty()) state.copy("the -D options", define_options(state.live.parameters()));
}

void dismiss(ViewerState& state) {
  state.keys_shown = false;
  state.selection.reset();
  state.notice.reset();
}

constexpr std::array all_actions = std::to_array<Action>({
    {"Drag", "Orbit"},
    {"Right or middle drag", "Pan (or drag with Shift)"},
    {"Wheel", "Zoom to the cursor"},
    {"Click", "Identify an object, and focus a lens on it"},
    {"Double-click", "Set the pivot"},
    {"W A S D, Q E", "Fly, sink and rise; faster with Shift"},
    {"F", "Frame everything", "f", 0, frame_everything},
    {"0, Home", "Return to the file's camera", "0", GLFW_KEY_HOME,
     [](ViewerState& state) { state.live.return_to_file_camera(); }},
    {"1", "Look from the front", "1", 0, look_along<2>},
    {"3", "Look from the side", "3", 0, look_along<0>},
    {"7", "Look from the top", "7", 0, look_along<1>},
    {"5", "Orthographic or perspective", "5", 0,
     [](ViewerState& state) { state.live.set_camera(reprojected(state.camera())); }},
    {"M", "Next mode", "m", 0, next_mode},
    {"Space", "Play or pause", " ", 0, [](ViewerState& state) { state.live.timeline().toggle_playing(); }},
    {"Left", "Previous frame", "", GLFW_KEY_LEFT, step_frames<-1>},
    {"Right", "Next frame", "", GLFW_KEY_RIGHT, step_frames<1>},
    {"P", "Save a screenshot", "p", 0, save_screenshot},
    {"R", "Render at the file's full size", "r", 0, render_full_size},
    {"C", "Copy the camera as scene text", "c", 0, copy_camera},
    {"V", "Copy the params' values as -D options", "v", 0, copy_parameters},
    {"Tab", "Hide or show the panel", "", GLFW_KEY_TAB,
     [](ViewerState& state) { state.panel_shown = !state.panel_shown; }, false},
    {"?, F1", "List the keys", "?", GLFW_KEY_F1, [](ViewerState& state) { state.keys_shown = !state.keys_shown; },
     false},
    {"Esc", "Dismiss this list and the selection", "", GLFW_KEY_ESCAPE, dismiss, false},
    {"Ctrl+Q", "Close"},
});

template <class Predicate>
const Action* find_action(Predicate matches) {
  const auto* found = std::ranges::find_if(all_actions, matches);
  return found != all_actions.end() ? &*found : nullptr;
}

}  // namespace

std::span<const Action> actions() { return all_actions; }

const Action* action_for_character(int character) {
  return find_action([&](const Action& action) { return std::ranges::count(action.characters, character) > 0; });
}

const Action* action_for_key(int key) {
  return find_action([&](const Action& action) { return action.key == key; });
}

void perform(const Action* action, ViewerState& state) {
  if (action != nullptr && (state.live.scene() || !action->needs_scene)) action->perform(state);
}

}  // namespace isomarch

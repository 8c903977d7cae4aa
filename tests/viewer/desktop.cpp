#include "tests/viewer/desktop.hpp"

#include "tests/cli/program.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <unistd.h>

#include <array>

namespace isomarch {
namespace {

std::string start_server() {
  // The server finds a free number, and writes it to the pipe when it is ready.
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("there is no pipe for Xvfb");
  static Process& server =
      *new Process("Xvfb -screen 0 1280x800x24 -nolisten tcp -terminate -displayfd " + std::to_string(ends[1]));
  close(ends[1]);
  std::string number;
  for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) number += digit;
  close(ends[0]);
  if (number.empty()) throw std::runtime_error("Xvfb did not start: " + server.wait().err);
  // It ends with its last client, which is this connection, however the tests end.
  [[maybe_unused]] static const Display* const first_client = XOpenDisplay((":" + number).c_str());
  return ":" + number;
}

}  // namespace

void use_test_display() {
  const char* given = std::getenv("ISOMARCH_TEST_DISPLAY");
  static const std::string display = given != nullptr ? given : start_server();
  setenv("DISPLAY", display.c_str(), 1);
  // GLFW 3.4 would try Wayland first, and find the user's own desktop.
  setenv("XDG_SESSION_TYPE", "x11", 1);
  setenv("WAYLAND_DISPLAY", "/nonexistent", 1);
}

Picture screen(const glm::ivec2& size) {
  Display* display = XOpenDisplay(nullptr);
  if (display == nullptr) throw std::runtime_error("the display has gone");
  XImage* image = XGetImage(display, DefaultRootWindow(display), 0, 0, size.x, size.y, AllPlanes, ZPixmap);
  Picture picture(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const unsigned long rgb = XGetPixel(image, x, y);
      picture.at(x, y) = {rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255, 255};
    }
  }
  XDestroyImage(image);
  XCloseDisplay(display);
  return picture;
}

}  // namespace isomarch

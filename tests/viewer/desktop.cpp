#include "tests/viewer/desktop.hpp"

#include "tests/viewer/folder.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <regex>
#include <utility>

namespace isomarch {

Child::Child(std::vector<std::string> arguments, const std::filesystem::path& folder)
    : output_(memfd_create("output", MFD_CLOEXEC)) {
  std::vector<char*> pointers(arguments.size() + 1);
  std::ranges::transform(arguments, pointers.begin(), [](std::string& argument) { return argument.data(); });
  pid_ = fork();
  if (pid_ < 0) throw std::runtime_error("cannot start " + arguments[0]);
  if (pid_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  dup2(output_, STDOUT_FILENO);
  dup2(output_, STDERR_FILENO);
  if (folder.empty() || chdir(folder.c_str()) == 0) execvp(pointers[0], pointers.data());
  _exit(127);
}

Child::~Child() {
  if (pid_ > 0 && kill(pid_, SIGTERM) == 0) wait();
  close(output_);
}

std::string Child::output() const {
  std::string text(1 << 16, '\0');
  text.resize(std::max<ssize_t>(pread(output_, text.data(), text.size(), 0), 0));
  return text;
}

int Child::wait() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

std::string program() {
  const char* given = std::getenv("ISOMARCH_PROGRAM");
  return given != nullptr ? given : ISOMARCH_PROGRAM;
}

void use_test_display() {
  static const std::string display = []() -> std::string {
    if (const char* given = std::getenv("ISOMARCH_TEST_DISPLAY")) return given;
    // The server finds a free number, and prints it when it is ready.
    static const Child server(
        {"Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"});
    std::string output;
    std::smatch line;
    if (!eventually([&] { return std::regex_search(output = server.output(), line, std::regex("(^|\n)(\\d+)\n")); })) {
      throw std::runtime_error("Xvfb did not start: " + output);
    }
    return ":" + line[2].str();
  }();
  setenv("DISPLAY", display.c_str(), 1);
}

std::optional<std::string> xdotool(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "xdotool");
  Child child(std::move(arguments));
  return child.wait() == 0 ? std::optional(child.output()) : std::nullopt;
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

#include "tests/cli/program.hpp"

#include <dlfcn.h>
#include <stb_image.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <iomanip>
#include <thread>

namespace isomarch {
namespace {

/// An absolute path, since tests change the folder and the PATH.
const std::string program = [] {
  if (const char* named = std::getenv("ISOMARCH")) return fs::absolute(named);
  fs::path found = ISOMARCH_BUILT;
  std::istringstream folders(std::getenv("PATH"));
  for (std::string folder; !exists(found) && std::getline(folders, folder, ':');) found = fs::path(folder) / "isomarch";
  return absolute(found);
}();

std::string captured(int descriptor) {
  return (std::ostringstream() << std::ifstream("/dev/fd/" + std::to_string(descriptor)).rdbuf()).str();
}

}  // namespace

const std::string& program_path() { return program; }

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "status " << outcome.status << ": " << outcome.err;
}

Process::Process(const std::string& line, const Surroundings& surroundings)
    : out_(memfd_create("out", MFD_CLOEXEC)), err_(memfd_create("err", MFD_CLOEXEC)) {
  std::vector<std::string> words;
  std::istringstream stream(line);
  for (std::string word; stream >> std::quoted(word);) words.push_back(word);
  if (words[0] == "isomarch") words[0] = program;
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  id_ = fork();
  if (id_ != 0) return;
  setpgid(0, 0);
  dup2(out_, STDOUT_FILENO);
  dup2(surroundings.error_descriptor >= 0 ? surroundings.error_descriptor : err_, STDERR_FILENO);
  for (const auto& [name, value] : surroundings.environment) setenv(name.c_str(), value.c_str(), 1);
  const auto cap = [](auto resource, rlim_t most) {
    const rlimit limit{most, most};
    setrlimit(resource, &limit);
  };
  cap(RLIMIT_FSIZE, surroundings.largest_file);
  cap(RLIMIT_CPU, surroundings.most_cpu_seconds);
  if (dlsym(RTLD_DEFAULT, "__asan_init") == nullptr) cap(RLIMIT_AS, surroundings.most_memory);
  execvp(arguments[0], arguments.data());
  _exit(127);
}

Process::~Process() {
  if (id_ > 0) signal_when([] { return true; }, SIGKILL);
  close(out_);
  close(err_);
}

Outcome Process::wait() {
  int status = 0;
  rusage usage{};
  wait4(std::exchange(id_, 0), &status, 0, &usage);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), captured(out_), captured(err_),
          static_cast<size_t>(usage.ru_maxrss) * 1024};
}

void Process::wait_until(const std::function<bool()>& ready) const {
  for (siginfo_t ended{}; ended.si_pid == 0 && !ready(); waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

Outcome Process::signal_when(const std::function<bool()>& ready, int signal) {
  wait_until(ready);
  killpg(id_, signal);  // As a terminal does.
  return wait();
}

Outcome Process::signal_when_there_is(const fs::path& file, int signal) {
  return signal_when([&] { return exists(file); }, signal);
}

Picture load_png(const fs::path& path) {
  glm::ivec2 size;
  stbi_uc* pixels = stbi_load(path.c_str(), &size.x, &size.y, nullptr, 4);
  if (pixels == nullptr) throw std::runtime_error("cannot decode " + path.string());
  Picture picture(size);
  std::memcpy(&picture.pixels[0].r, pixels, 4 * picture.pixels.size());
  stbi_image_free(pixels);
  return picture;
}

Picture crop(const Picture& picture, const Region& region) {
  Picture part(region.size);
  for (int y = 0; y < part.size.y; ++y) {
    std::copy_n(&picture.at(region.origin.x, region.origin.y + y), part.size.x, &part.at(0, y));
  }
  return part;
}

int largest_difference(const Picture& a, const Picture& b) {
  if (a.size != b.size) return 256;
  int largest = 0;
  for (size_t i = 0; i < a.pixels.size(); ++i) {
    for (int channel = 0; channel < 4; ++channel) {
      largest = std::max(largest, std::abs(a.pixels[i][channel] - b.pixels[i][channel]));
    }
  }
  return largest;
}

CommandTest::CommandTest() {
  put("still.lua", R"(return {
    render = { size = { 96, 64 }, mode = "draft" },
    camera = { position = { 0, 1, 4 }, target = { 0, 0, 0 } },
    lights = { { type = "sun", direction = { 1, 2, 1 }, angle = 20 } },
    environment = { color = 0.3 },
    objects = {
      sphere { radius = param("radius", 0.8), material = { color = "#d04040" } },
      sphere { radius = 9, position = { 0, -9.8, 0 } },
    } })");
  put("film.lua", R"(return {
    render = { size = { 96, 32 }, mode = "draft", tonemap = "none" },
    animation = { duration = 1, fps = 20, shutter = param("shutter", 0) },
    camera = { position = { 0, 0, 4 }, target = { 0, 0, 0 }, projection = "orthographic", height = 2 },
    environment = { color = 1, background = param("background", "#000000") },
    objects = { sphere { radius = 0.25, position = { 4 * time - 2, 0, 0 }, material = { color = 1 } } } })");
}

std::set<std::string> CommandTest::outputs() {
  std::set<std::string> names = files();
  std::erase_if(names, [](const std::string& name) { return name.ends_with(".lua"); });
  return names;
}

}  // namespace isomarch

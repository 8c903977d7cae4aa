#include "app/system/environment.hpp"

#include <sys/ioctl.h>
#include <unistd.h>
#include <cstdlib>
#include <sstream>
#include <system_error>

namespace isomarch {
namespace {

namespace fs = std::filesystem;

int number_of(StandardStream stream) { return stream == StandardStream::Output ? STDOUT_FILENO : STDERR_FILENO; }

}  // namespace

void set_variable(const char* name, const char* value) { setenv(name, value, 1); }

std::vector<fs::path> folders_in_variable(const char* name) {
  const char* list = std::getenv(name);
  std::istringstream entries(list != nullptr ? list : "");
  std::vector<fs::path> folders;
  for (std::string folder; std::getline(entries, folder, ':');) {
    if (!folder.empty()) folders.emplace_back(folder);
  }
  return folders;
}

fs::path user_cache_folder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  if (cache != nullptr && *cache == '/') return cache;
  return home != nullptr && *home == '/' ? fs::path(home) / ".cache" : fs::path();
}

fs::path make_temporary_folder(const std::string& prefix) {
  std::string name = (fs::temp_directory_path() / (prefix + "XXXXXX")).string();
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
  return name;
}

bool is_terminal(StandardStream stream) { return isatty(number_of(stream)) != 0; }

std::optional<int> terminal_columns(StandardStream stream) {
  winsize window{};
  ioctl(number_of(stream), TIOCGWINSZ, &window);
  if (window.ws_col == 0) return std::nullopt;
  return window.ws_col;
}

}  // namespace isomarch

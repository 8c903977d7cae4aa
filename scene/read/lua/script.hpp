#pragma once

// One evaluation of a script. Lua is linked in its C++ build, so its errors unwind the stack as exceptions do.

#include "scene/read/lua/budget.hpp"
#include "scene/read/lua/csv_rows.hpp"
#include "scene/read/lua/table_memory.hpp"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <functional>

namespace isomarch::lua {

struct Object;

class Script {
 public:
  Script(const std::filesystem::path& scene_path, const ReadOptions& read_options);
  Script(const Script&) = delete;
  Script& operator=(const Script&) = delete;
  ~Script();

  static Script& of(lua_State* state) { return **static_cast<Script**>(lua_getextraspace(state)); }

  /// Runs `body` within the budget. Any error leaves as a SceneError.
  void run(const std::function<void(lua_State*)>& body);
  /// Compiles `text`, never bytecode, and pushes the function. `name` is relative to the scene's folder.
  void load(lua_State* state, std::string_view text, const std::filesystem::path& name);

  /// The line that is running.
  Place here(lua_State* state) const;
  /// The line that made the table at `index`, if it is known, else `otherwise`.
  Place birthplace(lua_State* state, int index, const Place& otherwise) const;
  /// Rises with each table and function that the script makes. Unlike an address, it is the same on every run.
  static uint32_t birth_order(lua_State* state, int index);

  /// Stops the script if its budget is spent.
  void check(lua_State* state);
  /// For each round of a native loop, where Lua's own hook does not run.
  void tick(lua_State* state, size_t work = 1) {
    if ((ticks_ += work) > 4096) check(state);
  }
  /// Stops the script unless `bytes` more would fit beside its live memory. It may collect the garbage to find out.
  void need(lua_State* state, size_t bytes) {
    if (budget.is_in_doubt(bytes)) weigh(state, bytes);
  }
  /// Shares a table, whose memory counts against the budget for as long as it lives.
  TablePtr keep(lua_State* state, std::vector<Member> members, Place place);
  /// Destroys `object`, the userdata made last, when Lua frees it. A `__gc` would take twice as long.
  void adopt(Object* object);
  /// Pushes the exception in flight as a Lua error value.
  void push_error(lua_State* state, const std::exception& error);

  const std::filesystem::path path;
  const ReadOptions& options;
  Budget budget;
  Source source;
  CsvRows csv_rows;
  size_t printed_bytes = 0;

 private:
  struct File {
    std::string chunk_name;
    std::shared_ptr<const std::string> path;
  };
  struct Birth;

  static void* allocate(void* self, void* block, size_t old_size, size_t size);
  static const Birth& birth(lua_State* state, int index);
  Birth locate(lua_State* state) const;
  void weigh(lua_State* state, size_t bytes);
  /// The error on top of the stack, with its place.
  SceneError raised_error() const;
  [[noreturn]] void report_failure();

  TableMemory table_memory_{budget.table_bytes};
  std::vector<File> files_;
  lua_State* main_ = nullptr;
  /// The script runs as a coroutine, because one that fails keeps its stack, which names the line.
  lua_State* thread_ = nullptr;
  Birth* newest_userdata_ = nullptr;
  uint32_t births_ = 0;
  size_t ticks_ = 0;
  size_t collect_at_ = 0;
  std::optional<Place> stopped_at_;
  std::optional<SceneError> last_error_;
};

/// Throws a SceneError at the line that is running.
[[noreturn]] void fail(lua_State* state, const std::string& cause);

/// Makes a function that may throw fit to be called by Lua.
template <lua_CFunction function>
int guarded(lua_State* state) {
  try {
    return function(state);
  } catch (const std::exception& error) {
    Script::of(state).push_error(state, error);
  }
  return lua_error(state);
}

/// The string, or number, at `index`.
std::string_view text_at(lua_State* state, int index);
void push_text(lua_State* state, std::string_view text);

/// Replaces `library.name` with `function`, which can pass the call on with `call_original`.
void wrap(lua_State* state, const char* library, const char* name, lua_CFunction function);
inline int call_original(lua_State* state) { return lua_tocfunction(state, lua_upvalueindex(1))(state); }

/// The `suggestion` for `word` from the keys of the table at `index`.
std::string nearest_key(lua_State* state, int index, std::string_view word, std::vector<std::string_view> names = {});

}  // namespace isomarch::lua

#include "scene/read/lua/script.hpp"

#include "scene/document/printable.hpp"
#include "scene/read/lua/objects.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstdlib>

namespace isomarch::lua {

/// Precedes each of Lua's allocations, in the room that its alignment leaves.
struct Script::Birth {
  uint32_t order = 0;  // Or, where the block holds an Object, its offset.
  uint32_t file : 10 = 0;
  uint32_t line : 21 = 0;
  uint32_t holds_object : 1 = 0;
};

namespace {

constexpr int instructions_between_checks = 200;

/// Calls count too, since native functions can call one another without an instruction between.
constexpr int hook_events = LUA_MASKCOUNT | LUA_MASKCALL;

void check_hook(lua_State* state, lua_Debug* event) {
  Script& script = Script::of(state);
  script.need(state, 0);
  event->event == LUA_HOOKCOUNT ? script.check(state) : script.tick(state, 64);
}

int start(lua_State* state) {
  const auto* body = static_cast<const std::function<void(lua_State*)>*>(lua_touserdata(state, 1));
  lua_settop(state, 0);
  (*body)(state);
  return 0;
}

/// How Lua's own messages name a chunk: by its end, if it is long.
std::string short_name(std::string_view chunk_name) {
  if (chunk_name.size() <= LUA_IDSIZE) return std::string(chunk_name.substr(1));
  return fmt::format("...{}", chunk_name.substr(chunk_name.size() - (LUA_IDSIZE - sizeof("..."))));
}

/// Lua names a character that it cannot parse by its first byte, as in "near '<\194>'".
std::string explained(std::string_view cause) {
  constexpr std::string_view before_byte = R"(near '<\)";
  const size_t at = cause.rfind(before_byte);
  int byte = 0;
  if (at != std::string_view::npos)
    std::from_chars(cause.data() + at + before_byte.size(), cause.data() + cause.size(), byte);
  return fmt::format("{}{}", cause,
                     byte > 127 ? "; that is not ASCII, and may be a no-break space or a curly quote" : "");
}

}  // namespace

Script::Script(const std::filesystem::path& scene_path, const ReadOptions& read_options)
    : path(scene_path), options(read_options), budget(read_options) {
  files_.push_back({"@" + path.filename().string(), std::make_shared<std::string>(scene_path.string())});
}

Script::~Script() {
  thread_ = nullptr;
  if (main_ != nullptr) lua_close(main_);
}

void* Script::allocate(void* self, void* block, size_t old_size, size_t size) {
  Script& script = *static_cast<Script*>(self);
  const size_t kind = block == nullptr ? old_size : LUA_TNIL;  // Lua tells what a new block is for.
  const size_t before = block == nullptr ? 0 : old_size + allocation_overhead;
  Birth* header = block == nullptr ? nullptr : static_cast<Birth*>(block) - 1;
  if (size == 0) {
    if (header != nullptr && header->holds_object != 0) {
      std::destroy_at(reinterpret_cast<Object*>(reinterpret_cast<char*>(header) + header->order));
    }
    std::free(header);
    script.budget.lua_bytes -= before;
    return nullptr;
  }
  const size_t after = size + allocation_overhead;
  if (kind == LUA_TSTRING && !script.budget.admits_string(size)) return nullptr;
  // The interpreter itself is always granted, so that there is one to report the limit.
  if (after > before && script.thread_ != nullptr && !script.budget.grants(after - before)) return nullptr;
  auto* moved = static_cast<Birth*>(std::realloc(header, sizeof(Birth) + size));
  if (moved == nullptr) return nullptr;
  script.budget.lua_bytes += after - before;
  if (block == nullptr)
    *moved = kind == LUA_TTABLE && script.thread_ != nullptr ? script.locate(script.thread_) : Birth{};
  if (kind == LUA_TTABLE || kind == LUA_TFUNCTION) moved->order = ++script.births_;
  if (kind == LUA_TUSERDATA) script.newest_userdata_ = moved;
  return moved + 1;
}

void Script::adopt(Object* object) {
  newest_userdata_->order = reinterpret_cast<char*>(object) - reinterpret_cast<char*>(newest_userdata_);
  newest_userdata_->holds_object = 1;
}

const Script::Birth& Script::birth(lua_State* state, int index) {
  return static_cast<const Birth*>(lua_topointer(state, index))[-1];
}

uint32_t Script::birth_order(lua_State* state, int index) { return birth(state, index).order; }

Place Script::birthplace(lua_State* state, int index, const Place& otherwise) const {
  const Birth& born = birth(state, index);
  return born.line == 0 ? otherwise : Place{files_[born.file].path, static_cast<int>(born.line)};
}

Script::Birth Script::locate(lua_State* state) const {
  lua_Debug frame;
  for (int level = 0; lua_getstack(state, level, &frame) != 0; ++level) {
    lua_getinfo(state, "Sl", &frame);
    if (frame.currentline <= 0) continue;
    const auto file = std::ranges::find(files_, std::string_view(frame.source, frame.srclen), &File::chunk_name);
    return {0, static_cast<uint32_t>(file - files_.begin()), static_cast<uint32_t>(frame.currentline)};
  }
  return {};
}

Place Script::here(lua_State* state) const {
  const Birth now = locate(state);
  return {files_[now.file].path, static_cast<int>(now.line)};
}

void Script::check(lua_State* state) {
  if (!budget.exhausted()) {
    ticks_ = 0;
    return;
  }
  if (!stopped_at_) stopped_at_ = here(state);
  // Whatever catches this error meets it again at its next instruction or call.
  lua_sethook(state, check_hook, hook_events, 1);
  push_text(state, budget.verdict());
  lua_error(state);
}

void Script::weigh(lua_State* state, size_t bytes) {
  if (budget.verdict().empty()) lua_gc(state, LUA_GCCOLLECT);
  budget.judge_memory(bytes);
  check(state);
}

TablePtr Script::keep(lua_State* state, std::vector<Member> members, Place place) {
  const auto [table, bytes] = table_memory_.make(std::move(members), std::move(place));
  // Lua paces its collector by its own memory, in which a large shape looks small.
  if (*budget.table_bytes > collect_at_ + options.limits.bytes / 8) {
    lua_gc(state, LUA_GCCOLLECT);
    collect_at_ = *budget.table_bytes;
  }
  need(state, 0);
  tick(state, bytes / 64);
  return table;
}

void Script::load(lua_State* state, std::string_view text, const std::filesystem::path& name) {
  const std::string chunk_name = "@" + name.string();
  if (std::ranges::count(files_, chunk_name, &File::chunk_name) == 0) {
    if (files_.size() == limits::script_files) {
      fail(state, fmt::format("the scene passes the limit of {} script files", limits::script_files));
    }
    files_.push_back({chunk_name, std::make_shared<std::string>((path.parent_path() / name).string())});
  }
  if (text.starts_with("#!")) text.remove_prefix(std::min(text.find('\n'), text.size()));
  // In pieces, because compiling takes time too.
  const lua_Reader next_piece = [](lua_State* reading, void* data, size_t* size) {
    of(reading).check(reading);
    auto& rest = *static_cast<std::string_view*>(data);
    const std::string_view piece = rest.substr(0, 1024);
    rest.remove_prefix(*size = piece.size());
    return piece.data();
  };
  if (lua_load(state, next_piece, &text, chunk_name.c_str(), "t") != LUA_OK) lua_error(state);
}

void Script::push_error(lua_State* state, const std::exception& error) {
  if (const auto* placed = dynamic_cast<const SceneError*>(&error)) last_error_ = *placed;
  push_text(state, error.what());
}

void Script::run(const std::function<void(lua_State*)>& body) {
  budget.follow_this_thread();
  main_ = lua_newstate(allocate, this);
  if (main_ == nullptr) throw std::bad_alloc();
  *static_cast<Script**>(lua_getextraspace(main_)) = this;
  thread_ = lua_newthread(main_);
  lua_sethook(thread_, check_hook, hook_events, instructions_between_checks);
  lua_pushcfunction(thread_, guarded<start>);
  lua_pushlightuserdata(thread_, const_cast<void*>(static_cast<const void*>(&body)));
  int results = 0;
  const int status = lua_resume(thread_, nullptr, 1, &results);
  budget.settle_refusal();
  if (status != LUA_OK || !budget.verdict().empty()) report_failure();
}

SceneError Script::raised_error() const {
  const Place place = here(thread_);
  if (lua_type(thread_, -1) != LUA_TSTRING) return {place, "the script raised an error with no message"};
  const std::string_view whole = text_at(thread_, -1);
  if (last_error_ && whole.ends_with(last_error_->what())) return *last_error_;
  const std::string_view message = start_of(whole, 2000);
  // Lua starts most messages with "name:line: ", and the user needs the whole path.
  for (const File& file : files_) {
    const std::string prefix = short_name(file.chunk_name) + ":";
    if (!message.starts_with(prefix)) continue;
    int line = 0;
    const char* end = message.data() + message.size();
    const std::string_view rest(std::from_chars(message.data() + prefix.size(), end, line).ptr, end);
    if (rest.starts_with(": ")) return {{file.path, line}, explained(rest.substr(2))};
  }
  return {place, std::string(message)};
}

void Script::report_failure() {
  if (!budget.verdict().empty()) throw SceneError(stopped_at_.value_or(here(thread_)), budget.verdict());
  const SceneError error = raised_error();
  throw error.with_note(csv_rows.blame(thread_, error.what()));
}

void fail(lua_State* state, const std::string& cause) { throw SceneError(Script::of(state).here(state), cause); }

std::string_view text_at(lua_State* state, int index) {
  size_t length = 0;
  const char* text = luaL_checklstring(state, index, &length);
  return {text, length};
}

void push_text(lua_State* state, std::string_view text) { lua_pushlstring(state, text.data(), text.size()); }

void wrap(lua_State* state, const char* library, const char* name, lua_CFunction function) {
  lua_getglobal(state, library);
  lua_getfield(state, -1, name);
  lua_pushcclosure(state, function, 1);
  lua_setfield(state, -2, name);
  lua_pop(state, 1);
}

std::string nearest_key(lua_State* state, int index, std::string_view word, std::vector<std::string_view> names) {
  const int table = lua_absindex(state, index);
  for (lua_pushnil(state); lua_next(state, table) != 0; lua_pop(state, 1)) {
    Script::of(state).tick(state);
    if (lua_type(state, -2) == LUA_TSTRING) names.push_back(text_at(state, -2));
  }
  std::erase(names, "");
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return suggestion(word, names);
}

}  // namespace isomarch::lua

#include "scene/lua/reader.hpp"

#include "scene/lua/convert.hpp"
#include "scene/lua/library.hpp"
#include "scene/validate.hpp"

#include <clocale>

namespace isomarch::lua {

Source evaluate(const std::string& text, const std::filesystem::path& path, const ReadOptions& options) {
  // Lua prints numbers and compares strings by the locale. This changes only the thread that `with_deep_stack` made.
  static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  uselocale(plain);

  Script script(path, options);
  script.run([&](lua_State* state) {
    for (const auto open : {open_sandbox, open_ordering, open_tables, open_patterns, open_constructors, open_vectors,
                            open_parameters, open_files}) {
      open(state);
    }
    script.load(state, text, path.filename());
    lua_call(state, 0, LUA_MULTRET);
    if (lua_gettop(state) > 1) fail(state, "the script returns several values; return one: return { a, b }");
    if (lua_isnoneornil(state, 1)) fail(state, "the script returns nothing; end it with: return { objects = { ... } }");
    const Place file = script.here(state);
    script.source.document = validate_document(to_document(state, 1, file), file);
  });
  return std::move(script.source);
}

}  // namespace isomarch::lua

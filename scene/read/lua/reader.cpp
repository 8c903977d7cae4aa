#include "scene/read/lua/reader.hpp"

#include "app/system/threads.hpp"
#include "scene/document/deep_stack.hpp"
#include "scene/document/validate.hpp"
#include "scene/read/lua/convert.hpp"
#include "scene/read/lua/library.hpp"

#include <future>
#include <thread>

namespace isomarch::lua {
namespace {

Source run(const std::string& text, const std::filesystem::path& path, const ReadOptions& options) {
  // Lua prints numbers and compares strings by the locale. The thread is the one that `with_deep_stack` made.
  use_plain_locale_on_this_thread();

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

/// All that the script's thread uses, so that it can outlive the call.
struct Job {
  std::string text;
  std::filesystem::path path;
  ReadOptions options;
  std::atomic<bool> cancel = false;
  /// The caller's own count of the script's time.
  Budget watch{options};
};

}  // namespace

// A script stops itself when its budget is spent. But Lua's collector cannot be interrupted, and a hostile script
// can keep it busy for hours. So the caller waits only a little longer, and then leaves the thread to end alone.
Source evaluate(const std::string& text, const std::filesystem::path& path, const ReadOptions& options) {
  using namespace std::chrono_literals;
  const std::shared_ptr<Job> job(new Job{text, path, options});
  job->options.cancel = &job->cancel;
  std::packaged_task<Source()> task([job] {
    Source source;
    with_deep_stack([&] {
      job->watch.follow_this_thread();
      source = run(job->text, job->path, job->options);
    });
    return source;
  });
  std::future<Source> result = task.get_future();
  std::thread(std::move(task)).detach();

  constexpr auto step = 10ms;
  for (auto grace = 1000ms; result.wait_for(step) != std::future_status::ready;) {
    if (options.cancel != nullptr && *options.cancel) job->cancel = true;
    if (job->watch.exhausted() && (grace -= step) <= 0ms) {
      throw SceneError({std::make_shared<std::string>(path.string())}, job->watch.verdict());
    }
  }
  return result.get();
}

}  // namespace isomarch::lua

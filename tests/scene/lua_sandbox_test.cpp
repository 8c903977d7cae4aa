#include "scene/read/lua/budget.hpp"
#include "tests/scene/script_support.hpp"

#include <thread>

namespace isomarch {
namespace {

TEST(LuaSandbox, NothingReachesOutside) {
  for (const std::string name : {"io", "os", "debug", "package", "load", "loadfile", "dofile", "collectgarbage"}) {
    expect_refusals({{"return " + name, "is not available"}});
    expect_passes("assert(rawget(_G, '" + name + "') == nil)");
  }
  expect_passes("assert(string.dump == nil and getmetatable(box {}) == 'shape' and getmetatable(vec3(1)) == 'vec3')");
  expect_refusals({{"\x1bLuaT", "attempt to load a binary chunk"},
                   {"return require 'os'", "cannot read \"os.lua\""},
                   {"setmetatable({}, { __gc = function() while true do end end })", "__gc is not available"},
                   {"error('\\27[2J')", R"(\x1b[2J)"}});
}

TEST(LuaSandbox, EndlessWorkIsStopped) {
  const std::string helpers = R"(local function spin() while true do end end
    local function closing() local _ <close> = setmetatable({}, { __close = spin }) spin() end
    local vast = setmetatable({}, { __len = function() return 1 << 60 end, __newindex = rawequal })
    )";
  for (const char* script : {
           "spin()",
           "while true do pcall(spin) end",
           "pcall(spin) return {}",
           "while true do xpcall(spin, spin) end",
           "xpcall(error, spin)",
           "while true do coroutine.resume(coroutine.create(spin)) end",
           "while true do pcall(coroutine.wrap(spin)) end",
           "closing()",
           "pcall(closing)",
           "coroutine.wrap(closing)()",
           "local c = coroutine.create(closing) coroutine.resume(c) coroutine.close(c)",
           "local function f() pcall(f) pcall(f) end f()",
           "local function f() pcall(coroutine.wrap(f)) pcall(coroutine.wrap(f)) end f()",
           "table.sort({ 1, 2 }, spin)",
           "return ('a'):rep(60):find(('a*'):rep(30) .. 'b')",
           "return ('a'):rep(60):match(('a?'):rep(60) .. ('a'):rep(60) .. 'b')",
           "return ('a'):rep(1e6):gsub('.-b', '')",
           "for _ in ('('):rep(1e6):gmatch('%b()') do end",
           "table.move({}, 1, 1 << 60, 2)",
           "table.insert(vast, 1, 0)",
           "table.remove(vast, 1)",
           "table.unpack(setmetatable({}, { __index = pcall, __call = pcall }), 1, 900000)",
           "table.concat(setmetatable({}, { __index = table.concat }), '', 1, 1 << 60)",
           "local t = {} for i = 1, 60 do t = { t, t } end return t",
       }) {
    expect_refusals({{helpers + script, "time limit of 0.02 s; --script-time"}}, {.limits = {.seconds = 0.02}});
  }
  expect_refusals({{"\nwhile true do end", "dir/a.lua:2: "}}, {.limits = {.seconds = 0.02}});
  expect_passes("assert((''):rep(1 << 60) == '' and not ('a'):rep(4e6):find(('a'):rep(2e6) .. 'b', 1, true))");
}

TEST(LuaSandboxDeathTest, AScriptThatStallsTheCollectorIsAbandoned) {
  // Collecting a chain of weak keys takes quadratic time, during which no hook runs. The thread stays busy for
  // minutes, so it gets a process of its own.
  const std::string script = R"(local chain, first = {}, {}
    local key = first
    for i = 1, 400000 do chain[key] = {} key = chain[key] end
    setmetatable(chain, { __mode = "k" })
    while true do key = {} end)";
  const auto report = [&] {
    std::fputs(script_error(script, {.limits = {.seconds = 0.5}}).c_str(), stderr);
    std::_Exit(0);
  };
  EXPECT_EXIT(report(), testing::ExitedWithCode(0), "time limit");
}

TEST(LuaSandbox, OnlyTheScriptsOwnProcessorTimeCounts) {
  const ReadOptions options{.limits = {.seconds = 0.05}};
  lua::Budget budget(options);
  std::jthread([&] {
    budget.follow_this_thread();
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    EXPECT_FALSE(budget.exhausted());
    while (!budget.exhausted()) {
    }
    EXPECT_GE(ThreadClock::of_this_thread().seconds(), 0.05);
  }).join();
}

TEST(LuaSandbox, CanBeCancelled) {
  const std::atomic<bool> cancel = true;
  expect_refusals({{"while true do end", "cancelled"}}, {.cancel = &cancel});
}

TEST(LuaSandbox, RunawayMemoryIsStopped) {
  const ReadOptions small{.limits = {.bytes = 8 << 20}};
  const std::string outline = "local points = {} for i = 1, 2000 do points[i] = { i, i % 7 } end ";
  for (const std::string& script : std::vector<std::string>{
           "local t = {} while true do t[#t + 1] = {} end",
           "local t = {} while true do pcall(function() t[#t + 1] = {} end) end",
           "local s = 'x' while true do s = s .. s end",
           "return ('x'):rep(1 << 40)",
           "return ('x'):rep(1e4):gsub('', ('%0'):rep(1e4))",
           "local s, t = ('x'):rep(1e6), {} for i = 1, 1e4 do t[i] = s end return table.concat(t)",
           "table.sort(setmetatable({}, { __len = function() return 1 << 30 end }))",
           outline + "local t = {} for i = 1, 1000 do t[i] = polygon { points = points } end",
           outline + "local t = {} for i = 1, 1000 do t[i] = polygon { points = points }:rotate(i) end",
           "local t = { 1 } for i = 1, 60 do t = { t, t } end return polygon { points = t }",
           "local t = {} for i = 1, 60 do t = { a = t, b = t } end return box { material = t }",
       }) {
    expect_refusals({{"\n" + script, "memory limit"}, {"\n" + script, "dir/a.lua:2: "}}, small);
  }
  expect_passes(outline + "for i = 1, 100 do polygon { points = points } end", small);  // Garbage is given back.
}

TEST(LuaSandbox, OnlyLiveMemoryCounts) {
  const std::string live = "local live = {} for i = 1, 48 do live[i] = ('x'):rep(1 << 20) end ";
  const ReadOptions options{.limits = {.bytes = 64 << 20}};
  for (const char* garbage : {
           "for i = 1, 5e5 do local t = { i, i, i } end",
           "for i = 1, 30 do local s = ('y'):rep(4e6) end",
           "local s = ('y'):rep(2e6) for i = 1, 200 do local t = s .. s end",
           "local p = {} for i = 1, 2000 do p[i] = { i, i % 7 } end for i = 1, 300 do polygon { points = p } end",
           "local t = {} for i = 1, 5e4 do t[i] = i end for i = 1, 20 do table.sort(t) end",
       }) {
    expect_passes(live + garbage, options);
  }
  expect_refusals({{live + live, "memory limit of 64 MB; --script-memory"},
                   {live + "pcall(function() " + live + "end) return {}", "memory limit"}},
                  options);
}

TEST(LuaSandbox, VastOrCyclicScenesAreRefused) {
  expect_refusals({
      {"local s = box {} for i = 1, 60 do s = s + s end", "the limit is 4000000"},
      {"local s = box {} for i = 1, 60 do s = union { s, s:translate(1, 0, 0) } end", "the limit is 4000000"},
      {"local n = noise.perlin {} for i = 1, 60 do n = noise.add { n, n } end", "limit of 10000 parts"},
      {"local s = box {} for i = 1, 1e5 do s = s:offset {} end", "nested deeper than the limit"},
      {"local t = {} for i = 1, 1e5 do t = { t } end return t", "nested deeper than the limit"},
      {"local t = {} t[1] = { { t } } return union(t)", "contains itself"},
      {"local t = {} t.camera = t return t", "contains itself"},
      {"local function f() return 1 + f() end f()", "stack overflow"},
  });
}

TEST(LuaSandbox, EveryRunIsTheSame) {
  const std::string script = R"(local first = math.random(1 << 30)
    math.randomseed()
    return box { name = ("%s %s %s %d %d"):format({}, print, tostring(function() end), first, math.random(1 << 30)) })";
  const std::string name = (*first_object(script))["name"].text();
  EXPECT_THAT(name, testing::StartsWith("table function function "));
  EXPECT_EQ((*first_object(script))["name"].text(), name);
  expect_refusals({{"return ('%5p'):format({})", "%p is not available"}, {"pairs { [box {}] = 1 }", "no order"}});
  expect_passes(R"(
    local older, newer = {}, {}
    local t = { [newer] = 9, b = 6, [older] = 8, a = 5, [true] = 7, [10] = 4, [2] = 3, [0.5] = 2, [-1] = 1 }
    for _, visit in ipairs { pairs, function() return next, t end } do
      local seen = {}
      for _, v in visit(t) do seen[#seen + 1] = v end
      assert(table.concat(seen) == "123456789")
    end
    for k in next, t do t[k] = nil assert(next(t) ~= k) end
    assert(next(t) == nil)
    local words = { "bb", "a", "ab", "c", "aa" }
    table.sort(words, function(a, b) return #a < #b end)
    assert(table.concat(words, " ") == "a c bb ab aa"))");
}

TEST(LuaSandbox, TheLibraryStillWorks) {
  expect_passes(R"lua(
    local t = { 3, 1 }
    table.insert(t, 2) table.insert(t, 1, 4)
    assert(table.concat(t, ",") == "4,3,1,2" and table.remove(t, 2) == 3 and table.remove(t) == 2 and #t == 2)
    assert(table.remove {} == nil and table.concat(table.move({ 1, 2, 3 }, 1, 3, 2)) == "1123")
    assert(("key = 12"):match("^(%w+)%s*=%s*(%d+)$") == "key" and ("a.b"):find(".", 1, true) == 2)
    assert(("f(a(b)) x"):match("%b()") == "(a(b))" and ("THE (q) fox"):gsub("%f[%a]%a+", "<%0>") == "<THE> (<q>) <fox>")
    assert(("say 'hi'"):match("([\"'])(.-)%1") == "'" and ("a]-"):match("[]%-]+") == "]-" and ("ab"):find("b", -1) == 2)
    local count = coroutine.wrap(function(a) coroutine.yield(a + coroutine.yield(a)) return "end" end)
    assert(count(1) == 1 and count(2) == 3 and count() == "end")
    assert(select(2, xpcall(error, function(e) return e .. "!" end, "x", 0)) == "x!")
    assert(select(2, xpcall(math.abs, print, -2)) == 2 and not pcall(sphere, { radius = -1 })))lua");
}

TEST(LuaSandbox, PrintGoesToStandardError) {
  testing::internal::CaptureStderr();
  expect_passes("print(1.5, vec3(1), box {}, {}, '\\27é\\u{9b}')");
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "1.5\tvec3(1, 1, 1)\tbox\ttable\t\\x1bé\\u009b\n");
}

}  // namespace
}  // namespace isomarch

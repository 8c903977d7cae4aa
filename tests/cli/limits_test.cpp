#include "tests/cli/program.hpp"

namespace isomarch {
namespace {

/// Work that grew faster than its input would need thousands of times these caps.
class Limits : public CommandTest {
 protected:
  static Outcome check(const std::string& name) {
    return run("isomarch check --script-time 600 " + name, {.most_memory = rlim_t{2} << 30, .most_cpu_seconds = 60});
  }

  static Outcome check_script(const std::string& script) {
    put("a.lua", script);
    return check("a.lua");
  }
};

TEST_F(Limits, AScenePastOneIsRefusedInLittleMemory) {
  const std::map<std::string, std::string> refusals{
      {"return box {}:array { count = 1e6 }", "shapes; the limit is 4000000"},
      {"local s = box {} for i = 1, 60 do s = s:shell {} end return s", "shapes; the limit is 4000000"},
      {"local s = box {} for i = 1, 60 do s = union { s, s } end return s", "shapes; the limit is 4000000"},
      {"local p = {} for i = 1, 1e4 do p[i] = vec3(0) end return tube { points = p }:array { count = 100 }",
       "shapes; the limit is 4000000"},
      {"local s = box {} for i = 1, 1e6 do s = s:offset {} end return s", "deeper than the limit of 20000"},
      {"local s = union {} for i = 1, 20 do s = s:offset {} end return s:array { count = 10 }:array { count = 15 }",
       "limit of 16000000 nodes"},
      {"return box { size = 1e6 }:bend {}", "limit of 256 times"},
      {"local n = noise.perlin {} for i = 1, 60 do n = noise.max { n, n } end", "limit of 10000 parts"},
      {"local n = noise.add { 1 } for i = 1, 12 do n = noise.add { n, 1, 2, 3, n } end "
       "for i = 1, 4 do n = noise.warp { 1, n } end return box {}:displace { noise = n }",
       "limit of 10000 parts"},
      {"local n = noise.perlin {} for i = 1, 60 do n = noise.warp { 1, n } end return box {}:displace { noise = n }",
       "warps nest deeper than the limit of 4"},
      {"return formula { expression = ('x+'):rep(1e6) }", "limit of 65536 characters"},
      {"return formula { expression = ('('):rep(6e4) }", "deeper than the limit of 200"},
      {"local s = 'x' while true do s = s .. s end", "limit of 16 MB"},
      {"for i = 1, 1e9 do param('p' .. i, 0) end", "the limit is 1000 params"},
      {"return read_csv 'wide.csv'", "the limit is 16384 columns"},
      {"return read_json 'vast.json'", "memory limit of 2048 MB"},
      {"return { environment = { image = 'vast.hdr' } }", "the limit is 16384×8192"},
      {"return { environment = { image = 'hollow.hdr' } }", "cut short"},
  };
  put("wide.csv", std::string(1'000'000, ','));
  put("vast.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 100000 +X 200000\n");
  put("hollow.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8192 +X 16384\n");
  put("vast.json", "");
  fs::resize_file("vast.json", size_t{3} << 30);
  for (const auto& [script, cause] : refusals) {
    const Outcome outcome = check_script(script);
    EXPECT_THAT(outcome, Fails(1, cause)) << script;
    EXPECT_LT(outcome.peak_bytes, 500'000'000) << script;
  }
  EXPECT_THAT(check("vast.json"), Fails(1, "larger than the limit of 1024 MB"));
}

TEST_F(Limits, LongChainsBelowThemLoad) {
  for (const char* script : {
           "local t = {} for i = 1, 3e5 do t[i] = sphere {} end return intersection(t)",
           "local s = box {}:array { count = { 100, 100, 30 } } "
           "for i = 1, 9000 do s = (s + sphere {}) & sphere { radius = 99 } end return s",
           "local v = {} for i = 1, 1e5 do v['a' .. i] = i end "
           "return formula { expression = ('a99999+'):rep(9000) .. 'x', values = v }",
       }) {
    EXPECT_THAT(check_script(script), Succeeds()) << script;
  }
}

}  // namespace
}  // namespace isomarch

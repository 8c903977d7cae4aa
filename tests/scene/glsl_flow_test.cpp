// Branches, loops, calls and variables: that they give what C++ gives, and in which form.

#include "tests/scene/glsl_support.hpp"

#include <cmath>

namespace isomarch {
namespace {

using ir::Op;

void expect_same(const std::string& statements, int (*expected)(int, int)) {
  // With constants for x and y, the same code takes the paths that fold and unroll.
  const ShaderPtr shader = compile_text("int f(int x, int y) {" + statements + R"(}
      vec3 map(vec3 p) { return vec3(f(int(p.x), int(p.y)), f(3, int(p.y)), f(2, 5)); })");
  for (int x = 0; x < 8; ++x) {
    for (int y = 0; y < 8; ++y) {
      const glm::vec4 right(expected(x, y), expected(3, y), expected(2, 5), 0);
      ASSERT_EQ(results_at(shader, {x, y, 0}), right) << statements << "\nx = " << x << ", y = " << y;
    }
  }
}

/// The body of a function of the integers x and y, in both languages.
#define SAME(...) expect_same(#__VA_ARGS__, [](int x, int y) -> int { __VA_ARGS__ })

// clang-format off
TEST(GlslFlow, Branches) {
  SAME(if (x < y) x += 10; else if (x == y) y = 20; else { x = 1; y = 2; } return x * 100 + y;);
  SAME(if (x > 5) return 1; if (y > 2) { if (x == 3) return 2; x += y; } if (x > 6) return 3; return x * 10;);
  SAME(bool b = x > 2 && ++y > 4; bool c = x > 5 || ++y > 6; return int(b) + 2 * int(c) + 4 * y;);
  SAME(int r = x > y ? x++ : y--; return r * 100 + x * 10 + y;);
}

TEST(GlslFlow, Switches) {
  SAME(switch (x) { case 1: case 5: y += 10; break; case 2: return -1; case 3: if (y > 3) break; y = 40; } return y;);
  SAME(for (int i = 0; i < 4; ++i) { switch (x + i) { case 3: continue; case 7: return y; default: y *= 2; } ++y; }
       return y;);
  const ShaderPtr falls = compile_text(
      "float map(vec3 p) { switch (int(p.x)) { case 0: p.y += 1.; default: p.y += 10.; case 2: p.y += 100.; } return p.y; }");
  EXPECT_EQ(results_at(falls, {0, 0, 0}).x, 111);
  EXPECT_EQ(results_at(falls, {1, 0, 0}).x, 110);
  EXPECT_EQ(results_at(falls, {2, 0, 0}).x, 100);
}

TEST(GlslFlow, Loops) {
  SAME(for (int i = 0; i < x; ++i) y = y * 2 + i; return y;);
  SAME(while (x > 0 && y < 20) { y += x; --x; } return x * 100 + y;);
  SAME(do { y += x; } while (--x > 0); return x * 100 + y;);
  SAME(do { if (x == 2) continue; if (y == 6) break; ++y; } while (--x > 0); return x * 100 + y;);
  SAME(for (;;) { if (++x > 5) break; y += x; } return x * 100 + y;);
  SAME(while (x > 3) { y = 9; break; } return y;);
  SAME(for (int i = 0; i < 6; ++i) { if (i == x) continue; y += i; } return y;);
  SAME(for (int i = 0; i < 3000; ++i) y = (y * 3 + x + i) % 1001; return y;);
}

TEST(GlslFlow, WaysOutOfLoops) {
  SAME(int i = 0; for (; i < 6; ++i) { if (y > 20) break; y = y * 2 + x; } return i * 100 + y;);
  SAME(int i = 0; for (; i < x; ++i) { y = y * y % 23 + i * 3; if (y > 15) break; } return i * 100 + y;);
  SAME(for (int i = 0; i < 5; ++i) { if (i == x) { y *= 7; break; } if (i == y) return -i; } return y;);
  SAME(int n = 0;
       for (int i = 0; i < x; ++i) {
         for (int j = i; j < y; ++j) { if (j == 5) break; if (n > 30) return -n; n += j; }
         if (n % 3 == 1) continue;
         ++n;
       }
       return n;);
}

TEST(GlslFlow, AVariableThatChangesOnlyInLaterRoundsIsCarried) {
  SAME(int a = 0; int b = 0; int c = 0; for (int i = 0; i < x; ++i) { c = b; b = a; if (i == 2) a = y; } return c;);
  SAME(int step = 0; int n = 0;
       for (int i = 0; i < x; ++i) { if (n < i * y) { for (int t = 0; t < 9; t += step) ++n; } step = 2; }
       return n;);
}

TEST(GlslFlow, ALoopThatIsNotReachedSpendsNoRounds) {
  SAME(if (x > 0) { while (y < 30) y += x; } return y;);
  SAME(if (x == 0) return 0; while (y < 30) y += x; return y;);
}
// clang-format on

TEST(GlslFlow, CallsPassValuesInAndOut) {
  EXPECT_EQ(value_of(R"(
      float calls = 0.;
      float f(float kept, inout vec2 both, out float given) {
        kept = 9.;
        both *= 2.;
        calls++;
        if (both.x > 5.) { given = 1.; return 0.5; }
        given = 2.;
        return 0.25;
      }
      float map(vec3 p) { float a, b, c = f(p.x, p.zy, a) + f(p.x, p.xy, b); return dot(p, vec3(1, 10, 100)) + c + 1e3 * a + 1e4 * b + 1e5 * calls; })"),
            2 + 80 + 600 + 0.75 + 1e3 + 2e4 + 2e5);
}

TEST(GlslFlow, StructsAndArraysAreValues) {
  const ShaderPtr shader = compile_text(R"(
      struct Hit { float depths[2]; ivec2 cell; bool is_new; };
      Hit nearer(Hit a, Hit b) { return a.depths[0] < b.depths[0] ? a : b; }
      vec3 map(vec3 p) {
        Hit hits[2] = Hit[](Hit(float[](p.x, 5.), ivec2(1, 2), true), Hit(float[](p.y, 6.), ivec2(3, 4), false));
        Hit best = nearer(hits[0], hits[1]);
        hits[int(p.z)].cell[int(p.z)] += 10;
        return vec3(best.depths[1], best == hits[0], hits[0].cell.x + 100 * hits[1].cell.y + hits.length());
      })");
  EXPECT_EQ(results_at(shader, {1, 2, 1}), glm::vec4(5, 1, 1403, 0));
  EXPECT_EQ(results_at(shader, {2, 1, 0}), glm::vec4(6, 0, 413, 0));
}

TEST(GlslFlow, IndicesAreClamped) {
  const ShaderPtr shader = compile_text(R"(
      const float table[3] = float[](10., 20., 30.);
      vec4 map(vec3 p) {
        int i = int(p.x);
        float cells[3];
        cells[i] = 1.;
        return vec4(table[i], (p + 1.)[i], cells[0], cells[2]);
      })");
  EXPECT_EQ(results_at(shader, {-5, 7, 8}), glm::vec4(10, -4, 1, 0));
  EXPECT_EQ(results_at(shader, {1, 7, 8}), glm::vec4(20, 8, 0, 0));
  EXPECT_EQ(results_at(shader, {1e20, 7, 8}), glm::vec4(30, 9, 0, 1));
  EXPECT_EQ(count_of(shader->function, Op::Lookup), 1);
}

TEST(GlslFlow, VariablesStartAtZeroInEveryCall) {
  EXPECT_EQ(value_of("vec2 g; float f(float x) { float a; if (x > 1.5) a = 7.; return a; }"
                     "float map(vec3 p) { return f(p.y) + f(p.x) + g.y; }"),
            7);
}

TEST(GlslFlow, GlobalInitialisersRun) {
  EXPECT_EQ(value_of("float twice(float x) { return 2. * x; } float a = twice(iZoom + iTime), b = a + 1.;"
                     "float map(vec3 p) { return b; }"),
            3);
}

TEST(GlslFlow, DiscardLeavesNoNumber) {
  const std::string text = "void cut(float x) { if (x > 0.) discard; } float map(vec3 p) { cut(p.x); return p.y; }";
  EXPECT_TRUE(std::isnan(value_of(text, {1, 2, 3})));
  EXPECT_EQ(value_of(text, {-1, 2, 3}), 2);
}

ir::Function function_of(const std::string& statements) {
  return compile_text("uniform int rounds; float map(vec3 p) {" + statements + "}")->function;
}

TEST(GlslForm, ABranchThatKeepsTheLesserIsAMinimum) {
  for (const char* statements : {"if (p.y < p.x) p.x = p.y; return p.x;", "if (p.y > p.x) return p.x; return p.y;",
                                 "if (p.z > 0.) { if (p.x >= p.y) p.x = p.y; return p.x; } return 1.;"})
    EXPECT_EQ(count_of(function_of(statements), Op::Min), 1) << statements;
}

TEST(GlslForm, ShortLoopsAreUnrolledAndLongOnesAreNot) {
  EXPECT_TRUE(function_of("for (int i = 0; i < 100; ++i) p = sin(p.yzx); return p.x;").loops.empty());
  EXPECT_TRUE(function_of("for (int i = min(0, iFrame); i < 4; ++i) p = sin(p.yzx); return p.x;").loops.empty());
  const ir::Function nest =
      function_of("for (int i = 0; i < 100; ++i) for (int j = 0; j < 100; ++j) p = sin(p.yzx); return p.x;");
  EXPECT_EQ(nest.loops.size(), 1);
  EXPECT_EQ(count_of(nest, Op::Sin), 300);
}

TEST(GlslForm, LoopsStayRolledIfTheShaderWouldElseBeTooLong) {
  std::string statements;
  for (int i = 0; i < 30; ++i) statements += "for (int i = 0; i < 2000; ++i) p.x = sin(p.x);";
  EXPECT_EQ(function_of(statements + "return p.x;").loops.size(), 30);
}

TEST(GlslForm, AFractalsLoopHasNoSelectsAndCarriesOnlyWhatChanges) {
  for (const char* loop : {"for (int i = 0; i < 12 && dot(z, z) < 1e6; i++) z = z * z * k + p;",
                           "for (int i = 0; i < 12; i++) { if (dot(z, z) > 1e6) break; z = sin(z * z) * k + p; }",
                           "for (int i = 0; i < rounds; i++) { z = z * z * k + p; if (dot(z, z) > 1e6) break; }",
                           "for (int i = 0; i < 12; i++) { z = z * z * k + p; if (z.x > 1e6) return z.y; }"}) {
    const ir::Function function =
        function_of(std::string("vec3 z = p; float k = 2.;") + loop + "return length(z) * k;");
    ASSERT_EQ(function.loops.size(), 1) << loop;
    EXPECT_EQ(function.loops[0].variables.size(), 4) << loop;
    for (const ir::Term& term : function.terms) EXPECT_FALSE(term.op == Op::Select && term.loop != 0) << loop;
  }
}

}  // namespace
}  // namespace isomarch

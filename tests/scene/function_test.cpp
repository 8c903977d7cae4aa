// Formulas, the keys of shaders, and the passes over functions.

#include "scene/function/formula.hpp"
#include "scene/function/ir_builder.hpp"
#include "scene/function/passes.hpp"
#include "scene/scene.hpp"
#include "tests/scene/glsl_support.hpp"
#include "tests/scene/script_support.hpp"

#include <random>
#include <regex>

namespace isomarch {
namespace {

using testing::HasSubstr;

float formula_value(const std::string& expression, const glm::vec3& point) {
  const BoundFunction bound =
      parse_formula(*first_object("return formula { values = { sin = 3 }, expression = '" + expression + "' }"));
  return ir::Evaluator(*bound.function, bound.uniforms)(point).results.x;
}

TEST(Formula, FunctionsHaveTheirUsualValuesForPointsAndConstants) {
  const std::vector<std::pair<std::string, double>> cases{
      {"floor(x)", -2},
      {"fract(x)", 0.75},
      {"mod(x, z)", 0.75},
      {"clamp(x, y, z)", 0.5},
      {"mix(x, z, y)", 0.375},
      {"sign(x) + 2 * sign(y - y)", -1},
      {"tan(y)", std::tan(0.5)},
      {"asin(y)", pi / 6},
      {"acos(y)", pi / 3},
      {"atan(x)", std::atan(-1.25)},
      {"atan(y, x)", std::atan2(0.5, -1.25)},
      {"tanh(x)", std::tanh(-1.25)},
      {"hypot(x, y, z)", std::hypot(1.25, 0.5, 2)},
      {"x^3 + x^-2 + z^y", -1.953125 + 0.64 + std::sqrt(2)},
      {"sin * sin(y)", 3 * std::sin(0.5)},
  };
  for (const auto& [expression, expected] : cases) {
    EXPECT_NEAR(formula_value(expression, {-1.25, 0.5, 2}), expected, 1e-5) << expression;
    std::string constant = expression;
    for (const auto& [name, number] : {std::pair{R"(\bx\b)", "(-1.25)"}, {R"(\by\b)", "0.5"}, {R"(\bz\b)", "2"}})
      constant = std::regex_replace(constant, std::regex(name), number);
    EXPECT_NEAR(formula_value(constant, {}), expected, 1e-5) << constant;
  }
}

TEST(Formula, IsNoNumberWhereItIsUndefined) {
  for (const char* expression : {"sqrt(x)", "log(x)", "acos(x)", "x^0.5"})
    EXPECT_TRUE(std::isnan(formula_value(expression, {-2, 0, 0}))) << expression;
}

std::string load_error(const std::string& script) {
  try {
    make_scene(run_script(script));
  } catch (const SceneError& error) {
    return error.what();
  }
  return "no error";
}

TEST(FunctionNodes, NameWhatIsWrong) {
  const std::string ball = "code = 'uniform vec2 size; float map(vec3 p) { return length(p) - size.x; }'";
  for (const auto& [script, expected] : Refusals{
           {"shader {}", "give one of code and file"},
           {"shader { file = 'a.glsl', " + ball + " }", "give one of code and file"},
           {"shader { file = 'missing.glsl' }", "missing.glsl"},
           {"shader { entry = 'scene', " + ball + " }", "\"scene\""},
           {"shader { values = { sise = 1 }, " + ball + " }", R"(no uniform "sise"; did you mean "size"?)"},
           {"shader { values = { size = 1 }, " + ball + " }", "takes 2 numbers, not 1"},
           {"shader { code = 'float map(vec3 p) {\\n\\n return q.x; }' }", "a.lua:1: code:3"},
           {"shader { code = 'float map(vec3 p) {\\n while (p.y < 9.0) p.x += 1.0;\\n return p.x; }' }",
            "a.lua:1: code:2: at ("},
           {"box {}:deform { entry = 'map', " + ball + " }", "must return a vec3"},
           {"box {}:displace { amount = 1, noise = noise.shader {} }", "give one of code and file"},
           {"morph { box {} }", "children"},
           {"morph { box {}, sphere {}, amount = 2 }", "amount"},
           {"morph { box {}, union {} }", "a child of this morph is empty"},
           {"morph { union {}, box {} }", "a child of this morph is empty"},
           {"formula { expression = 'clamp(x, 1)' }", "expected \",\""},
           {"formula { expression = 'x + sqrt(-1)' }", "not a finite number"},
           {"formula { expression = 'x', values = { pi = 3 } }", "already has a meaning"},
       }) {
    EXPECT_THAT(load_error("return " + script), HasSubstr(expected)) << script;
  }
}

using ir::Id, ir::Op;

/// Random functions of the point and of three uniforms, with what each pass looks for. None is steep or undefined.
class RandomFunction {
 public:
  explicit RandomFunction(unsigned seed) : random_(seed) {}

  ir::Function make() { return builder_.finish({term(5), term(2)}); }

 private:
  unsigned below(unsigned count) { return random_() % count; }

  Id leaf() {
    const unsigned kind = below(4);
    return kind == 0   ? builder_.uniform(below(3))
           : kind == 1 ? builder_.real(0.25 + below(8) / 4.0)
                       : builder_.coordinate(static_cast<int>(below(3)));
  }

  Id smooth(Id a, Id b) {
    const double k = 0.1 + below(9) / 10.0;
    const Id gap = builder_.make(Op::Abs, builder_.make(Op::Subtract, a, b));
    const Id overlap = builder_.make(Op::Max, builder_.make(Op::Subtract, builder_.real(k), gap), builder_.real(0));
    // With a third in place of a quarter it only looks like one.
    const Id depth = builder_.make(Op::Divide, builder_.make(Op::Multiply, overlap, overlap),
                                   builder_.real((below(4) == 0 ? 3 : 4) * k));
    return below(2) == 0 ? builder_.make(Op::Subtract, builder_.make(Op::Min, a, b), depth)
                         : builder_.make(Op::Add, builder_.make(Op::Max, a, b), depth);
  }

  Id loop(Id start, Id addend) {
    builder_.begin_loop({});
    const Id value = builder_.carry(start);
    const Id round = builder_.carry(builder_.real(0));
    const Id halved = builder_.make(Op::Add, builder_.make(Op::Multiply, value, builder_.real(0.5)), addend);
    const Id next = builder_.make(Op::Min, halved, leaf());
    const Id again = builder_.make(Op::Less, round, builder_.uniform(2));
    return builder_.exit(builder_.end_loop(again, {next, builder_.make(Op::Add, round, builder_.real(1))}), value);
  }

  Id term(int depth) {
    if (depth == 0) return leaf();
    if (!made_.empty() && below(6) == 0) return made_[below(made_.size())];
    Id a = term(depth - 1);
    const Id b = term(static_cast<int>(below(depth)));
    const unsigned kind = below(9);
    if (kind < 2) {
      a = builder_.make(kind == 0 ? Op::Add : Op::Subtract, a, b);
    } else if (kind == 2) {
      a = builder_.make(Op::Multiply, a, builder_.make(Op::Sin, b));
    } else if (kind == 3) {
      a = builder_.make(Op::Divide, a, builder_.make(Op::Add, builder_.make(Op::Abs, b), builder_.real(1)));
    } else if (kind == 4) {
      a = smooth(a, b);
    } else if (kind == 5) {
      a = loop(a, b);
    } else if (kind == 6) {
      const Id left = leaf();
      a = builder_.select(builder_.make(Op::Less, left, leaf()), a, builder_.make(Op::Negate, b));
    } else {
      for (unsigned i = below(8); i < 8; ++i) a = builder_.make(kind == 7 ? Op::Min : Op::Max, a, term(1));
    }
    return made_.emplace_back(a);
  }

  std::mt19937 random_;
  ir::Builder builder_;
  std::vector<Id> made_;
};

TEST(Passes, KeepTheValuesOfRandomFunctions) {
  using Pass = std::function<ir::Function(const ir::Function&, std::vector<float>&)>;
  const auto plain = [](ir::Function (*pass)(const ir::Function&)) -> Pass {
    return [pass](const ir::Function& function, std::vector<float>&) { return pass(function); };
  };
  const Pass hoist = [](const ir::Function& function, std::vector<float>& uniforms) {
    std::vector<Id> hoisted;
    ir::Function rest = hoist_uniforms(function, hoisted);
    const std::vector<float> given = std::exchange(uniforms, {});
    ir::Evaluator host(function, given);
    host(glm::vec3(0));
    for (const Id id : hoisted) uniforms.push_back(ir::real_of(host[id]));
    return rest;
  };
  const std::array passes{plain(ir::find_smooth_minima),
                          plain(ir::invert_divisors),
                          hoist,
                          plain(ir::fuse_products),
                          plain([](const ir::Function& function) { return group_extrema(function, 8); }),
                          plain(ir::copy_trivial_terms)};
  std::array<int, passes.size()> changes{};
  for (unsigned seed = 0; seed < 200; ++seed) {
    const ir::Function original = RandomFunction(seed).make();
    const std::vector<float> given{-0.7F, 1.3F, 2.5F};
    ir::Evaluator expected(original, given);
    ir::Function function = original;
    std::vector<float> uniforms = given;
    for (size_t pass = 0; pass < passes.size(); ++pass) {
      const ir::Function before = std::exchange(function, passes.at(pass)(function, uniforms));
      changes.at(pass) += function == before ? 0 : 1;
      ir::Evaluator actual(function, uniforms);
      for (int i = 0; i < 20; ++i) {
        const glm::vec3 point = 2.0 * sin(Vec3(1.1, 2.3, 3.7) * (i + 1.0));
        ASSERT_LT(length(actual(point).results - expected(point).results), 1e-4)
            << "seed " << seed << ", pass " << pass;
      }
    }
  }
  EXPECT_THAT(changes, testing::Each(testing::Gt(20)));
}

}  // namespace
}  // namespace isomarch

// GLSL's operators and built-in functions, against GLM's of the same names.

#include "tests/scene/glsl_support.hpp"

#include <fmt/core.h>
#include <glm/glm.hpp>

namespace isomarch {
namespace {

using namespace glm;  // NOLINT(google-build-using-namespace): the expressions are GLSL too.

/// Both GLSL and C++. Everything depends on the point, so that the compiler folds nothing.
#define OPERANDS                                                                          \
  vec4 a = vec4(p, p.x * p.y) * 3.0F;                                                     \
  vec4 b = vec4(a.w, a.z, a.x, a.y) + 0.37F;                                              \
  vec4 t = a * 0.3F;                                                                      \
  uvec4 u = floatBitsToUint(vec4(p, p.x)) * uvec4(2654435761U, 40503U, 2246822519U, 77U); \
  uvec4 v = uvec4(u.y, u.z, u.w, u.x) >> (u % 29U);                                       \
  ivec4 i = ivec4(u), j = ivec4(v) - 1000;                                                \
  int first = int(u.x >> 28U), count = int(u.y % 15U) + 1;                                \
  mat4 m = mat4(a, b, t, a * b) + mat4(20.0F);                                            \
  mat2x4 tall = mat2x4(a, b);                                                             \
  vec4 w = vec4(0);                                                                       \
  ivec4 k = ivec4(0), l = ivec4(0);                                                       \
  uvec4 x = uvec4(0), y = uvec4(0);

#define TEXT(...) #__VA_ARGS__
#define EXPANDED_TEXT(...) TEXT(__VA_ARGS__)

ShaderPtr compile_expression(const std::string& expression) {
  return compile_text(fmt::format("vec4 map(vec3 p) {{ {} return vec4({}); }}", EXPANDED_TEXT(OPERANDS), expression));
}

class GlslFunctions : public testing::Test {
 protected:
  /// What the expressions may use.
  struct Operands {
    vec3 p;
    OPERANDS
  };

  static void expect_same(const std::string& expression, const std::function<vec4(Operands)>& expected) {
    const ShaderPtr shader = compile_expression(expression);
    for (const vec3& point : {vec3(0.31, -0.72, 0.55), vec3(-0.9, 0.13, -0.41), vec3(0.05, 0.97, 0.83),
                              vec3(-0.63, -0.27, 0.19), vec3(0.77, 0.48, -0.95)}) {
      const vec4 right = expected({point});
      const vec4 found = results_at(shader, point);
      for (int axis = 0; axis < 4; ++axis)
        EXPECT_NEAR(found[axis], right[axis], 2e-5 * (1 + std::abs(right[axis]))) << expression;
    }
  }
};

#define SAME(...)                                                                                     \
  expect_same(#__VA_ARGS__, [](Operands operands) {                                                   \
    [[maybe_unused]] auto& [p, a, b, t, u, v, i, j, first, count, m, tall, w, k, l, x, y] = operands; \
    return vec4(__VA_ARGS__);                                                                         \
  })
/// Every bit of an integer counts towards a number that a float holds exactly.
#define SAME_BITS(...) SAME(uvec4(__VA_ARGS__) % 8191U)

TEST_F(GlslFunctions, AnglesAndExponentials) {
  SAME(radians(a) + degrees(b));
  SAME(sin(a) + 2.0F * cos(b));
  SAME(tan(t));
  SAME(asin(t) + 2.0F * acos(t * 0.5F));
  SAME(atan(a) + 2.0F * atan(a, b));
  SAME(sinh(a) + 2.0F * cosh(b) + 3.0F * tanh(a));
  SAME(asinh(a) + 2.0F * acosh(abs(b) + 1.0F) + 3.0F * atanh(t));
  SAME(pow(abs(a), b));
  SAME(exp(a) + 2.0F * exp2(b));
  SAME(log(abs(a)) + 2.0F * log2(abs(b)));
  SAME(sqrt(abs(a)) + 2.0F * inversesqrt(abs(b)));
}

TEST_F(GlslFunctions, CommonFunctions) {
  SAME(-a / b - a * t);
  SAME(sign(a) + 10.0F * floor(a) + 100.0F * ceil(b));
  SAME(trunc(a) + 10.0F * round(b));
  SAME(roundEven(floor(a * 4.0F) * 0.5F));
  SAME(fract(a) + 2.0F * mod(a, b) + 4.0F * mod(b, 0.7F));
  SAME((t = modf(a, w), t + 10.0F * w));
  SAME(min(a, b) + 2.0F * max(a, 0.5F) + 4.0F * clamp(b, -1.0F, 0.5F));
  SAME(mix(a, b, t) + 2.0F * mix(a, b, lessThan(a, t)));
  SAME(step(a, b) + 2.0F * step(0.5F, b) + 4.0F * smoothstep(-1.0F, 2.0F, a));
  EXPECT_EQ(value_of("float map(vec3 p) { return fma(p.y, p.z, p.x); }"), 7);
  SAME((t = frexp(a * 100.0F, k), t + vec4(k)));
  SAME(ldexp(a, ivec4(u % 20U) - 10));
  SAME(vec4(isnan(sqrt(a))) + 2.0F * vec4(isinf(1.0F / floor(abs(b)))));
}

TEST_F(GlslFunctions, Geometry) {
  SAME(length(a), distance(a, b), dot(a, b), length(a.x));
  SAME(cross(vec3(a), vec3(b)), 0);
  SAME(normalize(a));
  SAME(faceforward(a, b, t - 0.4F));
  SAME(reflect(a, b));
  SAME(refract(normalize(a), normalize(b), 0.7F));
  EXPECT_EQ(value_of("float map(vec3 p) { return length(refract(p, vec3(0, 1, 0), 1.5)); }", {1, 0, 0}), 0);
}

TEST_F(GlslFunctions, Matrices) {
  SAME(m * a);
  SAME(a * m);
  SAME((m * transpose(m))[2]);
  SAME(tall * vec2(t));
  SAME(a * tall, transpose(tall)[3]);
  SAME((tall * mat3x2(m))[2]);
  SAME(outerProduct(a, b)[1]);
  SAME((matrixCompMult(m, m) / 2.0F - m * 3.0F)[1]);
  SAME(determinant(m), determinant(mat3(m)), determinant(mat2(m)), 0);
  SAME(inverse(m) * a);
  SAME(inverse(mat3(m)) * p, 0);
  SAME(inverse(mat2(m))[0], inverse(mat2(m))[1]);
}

TEST_F(GlslFunctions, Comparisons) {
  const std::string all_six =
      "vec4 map(vec3 p) {{ {0} a = {0}(p.x), b = {0}(p.y); return vec4(int(a < b) + 2 * int(a <= b) + 4 * int(a > b) + "
      "8 * int(a >= b) + 16 * int(a == b) + 32 * int(a != b)); }}";
  for (const char* type : {"float", "double", "int", "uint"}) {
    const ShaderPtr shader = compile_text(fmt::format(fmt::runtime(all_six), type));
    EXPECT_EQ(results_at(shader, {1, 2, 0}).x, 1 + 2 + 32) << type;
    EXPECT_EQ(results_at(shader, {2, 2, 0}).x, 2 + 8 + 16) << type;
    EXPECT_EQ(results_at(shader, {3, 2, 0}).x, 4 + 8 + 32) << type;
  }
  SAME(vec4(lessThan(i, j)) + 2.0F * vec4(greaterThanEqual(u, v)) + 4.0F * vec4(notEqual(floor(a), floor(b))));
  SAME(any(lessThan(a, t - 1.0F)), all(lessThan(a, b + 3.0F)), floor(t) == floor(b * 0.3F),
       (a.x > 0.0F) != (a.y > 0.0F));
  EXPECT_EQ(value_of("float map(vec3 p) { return float(not(lessThan(p, vec3(2))).y ^^ p.x > 1.0); }"), 1);
}

TEST_F(GlslFunctions, Integers) {
  SAME(vec4(ivec4(a)) + 10.0F * vec4(uvec4(abs(b))));
  SAME(vec4(i) + 3.0F * vec4(u));
  SAME_BITS(u * v - u + (~u ^ (u & v)) + (u | v));
  SAME_BITS(u / (v | 1U) + u % (v | 1U));
  SAME_BITS(i / (j | 1));
  SAME_BITS(-i % (j | 1));
  SAME_BITS(uvec4(i >> first) + (u >> uint(first)) * 3U + (u << uint(count)));
  SAME_BITS(abs(i) ^ sign(j));
  SAME_BITS(min(i, j) ^ max(i, 7) ^ clamp(i, -1000000, 700000000));
  SAME_BITS(min(u, v) ^ max(u, 3000000000U) ^ clamp(u, 9999999U, 2700000000U));
}

TEST_F(GlslFunctions, Bits) {
  SAME_BITS(floatBitsToInt(intBitsToFloat(j & 0xffffff) + uintBitsToFloat(u >> 9U | 0x3f800000U)));
  SAME(bitCount(u) + 64 * findLSB(v));
  SAME(findMSB(v) + 64 * findMSB(ivec4(v >> 1U)));
  SAME_BITS(bitfieldReverse(u));
  SAME_BITS(bitfieldExtract(u, first, count));
  SAME_BITS((y = uaddCarry(u, u + v, x), y + x * 77U));
  SAME_BITS((umulExtended(u, v, x, y), x * 3U + y));
  SAME_BITS((imulExtended(i, j, k, l), k ^ l));
}

// GLM differs from the specification in these.
TEST_F(GlslFunctions, BitsByHand) {
  const auto at_minus_two = [](const std::string& expression) {
    return results_at(compile_text("vec4 map(vec3 p) { int n = int(p.x); uint b; return vec4(" + expression + "); }"),
                      {-2, 0, 0});
  };
  EXPECT_EQ(at_minus_two("findMSB(n), findMSB(n + 1), findMSB(n + 2), findLSB(n + 2)"), vec4(0, -1, -1, -1));
  EXPECT_EQ(at_minus_two("bitfieldExtract(n, 0, 3), bitfieldExtract(n, 0, 32), bitfieldExtract(n, 4, 0), "
                         "bitfieldExtract(-3 * n, 1, 3)"),
            vec4(-2, -2, 0, 3));
  EXPECT_EQ(at_minus_two("bitfieldInsert(0x101, n, 4, 4), bitfieldInsert(5, n, 0, 32), 0, 0"), vec4(0x1e1, -2, 0, 0));
  EXPECT_EQ(at_minus_two("int(usubBorrow(uint(-n), 5u, b)), b, usubBorrow(5u, uint(-n), b), b"), vec4(-3, 1, 3, 0));
}

TEST_F(GlslFunctions, Packing) {
  SAME_BITS(packUnorm4x8(t), packSnorm4x8(a), packUnorm2x16(vec2(t)), packSnorm2x16(vec2(t)));
  // GLM rounds halves up, and GPUs to even.
  const ShaderPtr halves = compile_text(
      "vec4 map(vec3 p) { uint a = packHalf2x16(p.xy); return vec4(a & 0xffffu, a >> 16, packHalf2x16(vec2(p.z, 0)), "
      "0); }");
  EXPECT_EQ(results_at(halves, {1, -2.5, 1e5}), vec4(0x3c00, 0xc100, 0x7c00, 0));
  EXPECT_EQ(results_at(halves, {1 + 0x1p-11, 1 + 0x3p-11, 0x5p-25}), vec4(0x3c00, 0x3c02, 2, 0));
  SAME(unpackUnorm4x8(u.x) + 2.0F * unpackSnorm4x8(u.y));
  SAME(unpackUnorm2x16(u.x), unpackSnorm2x16(u.y));
  SAME(unpackHalf2x16(u.x & 0xbfffbfffU), unpackHalf2x16(u.y & 0x83ff83ffU) * 1e6F);
}

}  // namespace
}  // namespace isomarch

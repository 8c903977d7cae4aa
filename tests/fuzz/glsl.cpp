#include "scene/function/glsl.hpp"
#include "tests/fuzz/support.hpp"

void isomarch::fuzz(const std::string& input) {
  Resolver resolver("corpus/scene.lua");
  compile_shader({input, {}, "map"}, resolver);
}

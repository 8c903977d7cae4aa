#include "tests/fuzz/support.hpp"

void isomarch::fuzz(const std::string& input) {
  encode_and_check(parse_source(input, "no such folder/a.lua", {.limits = {.seconds = 0.1, .bytes = 32 << 20}}));
}

#include "tests/fuzz/support.hpp"

void isomarch::fuzz(const std::string& input) {
  const Source source = parse_source(input, "a.json");
  const std::string exported = to_json(*source.document);
  try {
    if (to_json(*parse_source(exported, "b.json").document) != exported) throw std::logic_error("an export changes");
  } catch (const SceneError& error) {
    throw std::logic_error(error.what());
  }
  encode_and_check(source);
}

#include "scene/document/validate.hpp"
#include "tests/fuzz/support.hpp"

void isomarch::fuzz(const std::string& input) {
  const auto table = [](std::vector<Member> members) { return std::make_shared<Table>(std::move(members), Place{}); };
  const TablePtr formula = table({{"type", "formula"}, {"expression", input}, {"values", table({{"a", 0.5}})}});
  encode_and_check({validate_document(formula, {})});
}

// Mutated text rarely passes validation. This target takes its input as choices in the schema instead, so that nearly
// every run reaches the encoder, with numbers at the ends of their ranges.

#include "scene/document/validate.hpp"
#include "tests/fuzz/support.hpp"

#include <fuzzer/FuzzedDataProvider.h>

namespace isomarch {
namespace {

class Chooser {
 public:
  explicit Chooser(const std::string& input)
      : bytes_(reinterpret_cast<const std::uint8_t*>(input.data()), input.size()) {}

  Value value(const Form& form) {
    using Kind = Form::Kind;
    List items;
    switch (form.kind) {
      case Kind::Number:
        return number(form);
      case Kind::Integer:
        return std::ceil(number(form));
      case Kind::Boolean:
        return bytes_.ConsumeBool();
      case Kind::Text:
        return std::string(form.choices.empty() ? "x" : any_of(form.choices));
      case Kind::HexColor:
        return "#ff8000";
      case Kind::Sequence:
        items.resize(static_cast<size_t>(std::min(form.least + bytes_.ConsumeIntegralInRange(0, 3), form.most)));
        for (Value& item : items) item = value(form.parts[0]);
        return items;
      case Kind::Tuple:
        for (const Form& part : form.parts) items.push_back(value(part));
        return items;
      case Kind::Map:
        return items;
      case Kind::Object:
        return object(form.family);
      case Kind::Either:
        return value(any_of(form.parts));
    }
    return {};
  }

 private:
  template <typename Item>
  const Item& any_of(const std::vector<Item>& items) {
    return items[bytes_.ConsumeIntegralInRange<size_t>(0, items.size() - 1)];
  }

  double number(const Form& form) {
    static const std::vector<double> sizes{1, 0.5, 2, 0.1, 3, 0, 90, 1e-3, 1e3, 1e-6, 1e6, 1e-12, 1e12, 1e-40, 1e-300};
    const double size = any_of(sizes);
    const double chosen = std::clamp(form.least < 0 && bytes_.ConsumeBool() ? -size : size, form.least, form.most);
    return form.above_least && chosen == form.least ? std::min(form.most, 1.0) : chosen;
  }

  /// Once the input is used up, every choice is the first, which ends the tree.
  Value object(Family family) {
    std::vector<const Type*> types;
    for (const Type& type : schema()) {
      if (type.family == family) types.push_back(&type);
    }
    const Type& type = *any_of(types);
    const auto table = std::make_shared<Table>();
    if (has_type_key(family)) table->set("type", std::string(type.name));
    for (const Key& key : type.keys) {
      if (key.required || bytes_.ConsumeIntegralInRange(0, 2) == 1) table->set(key.name, value(key.form));
    }
    return table;
  }

  FuzzedDataProvider bytes_;
};

}  // namespace

void fuzz(const std::string& input) {
  encode_and_check({validate_document(Chooser(input).value(form::object(Family::Document)), {})});
}

}  // namespace isomarch

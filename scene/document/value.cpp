#include "scene/document/value.hpp"

#include "scene/document/schema.hpp"

#include <glm/gtc/color_space.hpp>

namespace isomarch {

Value::Value(List items) {
  if (items.size() == 3 && std::ranges::all_of(items, &Value::is_number)) {
    held_ = Vec3(items[0].number(), items[1].number(), items[2].number());
  } else {
    held_ = std::make_shared<List>(std::move(items));
  }
}

Value Value::operator[](size_t index) const {
  return is_triple() ? Value(std::get<Vec3>(held_)[static_cast<int>(index)]) : items()[index];
}

Vec2 Value::vec2() const { return is_number() ? Vec2(number()) : Vec2(items()[0].number(), items()[1].number()); }

Vec3 Value::vec3() const { return is_number() ? Vec3(number()) : std::get<Vec3>(held_); }

Vec3 Value::color() const {
  if (!is_text()) return vec3();
  const unsigned long bits = std::stoul(text().substr(1), nullptr, 16);
  return glm::convertSRGBToLinear(Vec3(bits >> 16, (bits >> 8) & 255, bits & 255) / 255.0);
}

Table::~Table() {
  // The outermost destructor on a thread collects what the inner ones would have destroyed.
  thread_local std::vector<Value>* postponed = nullptr;
  std::vector<Value> doomed;
  const bool outermost = postponed == nullptr;
  if (outermost) postponed = &doomed;
  for (Member& member : members) {
    if (member.value.is_table() || std::holds_alternative<Value::ListPtr>(member.value.held_)) {
      postponed->push_back(std::move(member.value));
    }
  }
  if (!outermost) return;
  while (!doomed.empty()) {
    const Value last = std::move(doomed.back());
    doomed.pop_back();
  }
  postponed = nullptr;
}

const Value* Table::find(std::string_view key) const {
  for (const Member& member : members) {
    if (member.key == key) return &member.value;
  }
  return nullptr;
}

const Value& Table::operator[](std::string_view key) const {
  if (const Value* given = find(key)) return *given;
  const Key* declared = type->find(key);
  if (declared == nullptr) throw std::logic_error("the schema has no key " + std::string(key));
  return declared->fallback;
}

void Table::set(std::string_view key, Value value) {
  const auto member = std::ranges::find(members, key, &Member::key);
  if (member == members.end()) {
    members.push_back({std::string(key), std::move(value)});
  } else {
    member->value = std::move(value);
  }
}

}  // namespace isomarch

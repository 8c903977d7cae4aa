#include "scene/read/json_reader.hpp"

#include "scene/document/printable.hpp"

#include <fmt/core.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <charconv>
#include <functional>

namespace isomarch {
namespace {

/// Builds values from RapidJSON's events. Keys and values wait on one stack until their list or table ends.
// NOLINTBEGIN(readability-identifier-naming): RapidJSON names these methods.
class Builder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
 public:
  Builder(const std::string& text, const rapidjson::StringStream& stream, const std::string& file_name)
      : text_(text), stream_(stream), place_{std::make_shared<std::string>(file_name), 1} {}

  /// Offsets must not fall from one call to the next.
  const Place& place_at(size_t offset) {
    for (; counted_ < std::min(offset, text_.size()); ++counted_) place_.line += text_[counted_] == '\n' ? 1 : 0;
    return place_;
  }

  Value result() { return std::move(waiting_.back()); }

  bool Null() { return push({}); }
  bool Bool(bool flag) { return push(flag); }
  bool String(const char* text, unsigned length, bool /*copy*/) { return push(std::string(text, length)); }
  bool StartObject() { return open(); }
  bool StartArray() { return open(); }

  bool RawNumber(const char* text, unsigned length, bool /*copy*/) {
    double number = 0;
    if (std::from_chars(text, text + length, number).ec != std::errc()) {
      throw SceneError(place_at(stream_.Tell()), fmt::format("the number {} is out of range", quote({text, length})));
    }
    return push(number);
  }

  bool EndObject(unsigned count) {
    auto table = std::make_shared<Table>(std::vector<Member>{}, Place{place_.file, open_lines_.back()});
    table->members.reserve(count);
    const auto first = waiting_.end() - 2 * std::ptrdiff_t{count};
    for (auto key = first; key != waiting_.end(); key += 2) table->members.push_back({key->text(), std::move(key[1])});
    return close(first, std::move(table));
  }

  bool EndArray(unsigned count) {
    const auto first = waiting_.end() - count;
    if (count == 3 && std::all_of(first, waiting_.end(), std::mem_fn(&Value::is_number))) {
      return close(first, Vec3(first[0].number(), first[1].number(), first[2].number()));  // Spares an allocation.
    }
    return close(first, List(std::make_move_iterator(first), std::make_move_iterator(waiting_.end())));
  }

 private:
  bool push(Value value) {
    waiting_.push_back(std::move(value));
    return true;
  }

  bool open() {
    open_lines_.push_back(place_at(stream_.Tell()).line);
    if (open_lines_.size() > table_nesting) {
      throw SceneError(place_, fmt::format("nested deeper than the limit of {}", limits::node_nesting));
    }
    return true;
  }

  bool close(List::iterator first, Value value) {
    waiting_.erase(first, waiting_.end());
    open_lines_.pop_back();
    return push(std::move(value));
  }

  const std::string& text_;
  const rapidjson::StringStream& stream_;
  Place place_;
  size_t counted_ = 0;
  List waiting_;
  std::vector<int> open_lines_;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

Value parse_json(const std::string& text, const std::string& file_name) {
  constexpr unsigned flags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                             rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag;
  rapidjson::StringStream stream(text.c_str());
  Builder builder(text, stream, file_name);
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, builder);
  if (result.IsError()) {
    const bool cut_short = result.Offset() >= text.size() && result.Code() != rapidjson::kParseErrorDocumentEmpty;
    std::string cause = cut_short ? "The file ends too early." : rapidjson::GetParseError_En(result.Code());
    const std::string_view rest = std::string_view(text).substr(std::min(result.Offset(), text.size()));
    if (!rest.empty())
      cause += " The text there is " + quote(start_of(rest.substr(0, rest.find_first_of("\r\n", 1)), 20));
    throw SceneError(builder.place_at(result.Offset()), "not valid JSON: " + cause);
  }
  return builder.result();
}

}  // namespace isomarch

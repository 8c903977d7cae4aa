#include "scene/write/json_writer.hpp"

#include "scene/assets/resolver.hpp"
#include "scene/document/deep_stack.hpp"
#include "scene/document/limits.hpp"
#include "scene/document/printable.hpp"

#include <fmt/format.h>
#include <rapidjson/writer.h>

#include <optional>
#include <unordered_map>

namespace isomarch {
namespace {

/// RapidJSON's own pretty writer gives each number a line, and indents without bound.
class Writer {
 public:
  std::string text;

  /// Stops early, and returns false, once the text is longer than `end`.
  bool write_line(const Value& value, size_t end) {
    if (value.is_table() || value.is_list()) {
      const bool spaced = value.is_table() && size(value) > 0;
      text += value.is_list() ? "[" : spaced ? "{ " : "{";
      for (size_t i = 0; i < size(value); ++i) {
        if (i > 0) text += ", ";
        if (text.size() > end || !write_line(begin_entry(value, i), end)) return false;
      }
      text += value.is_list() ? "]" : spaced ? " }" : "}";
    } else if (value.is_text()) {
      write_text(value.text());
    } else if (value.is_number()) {
      fmt::format_to(std::back_inserter(text), "{}", value.number());  // The shortest digits that read back.
    } else {
      text += value.is_null() ? "null" : value.boolean() ? "true" : "false";
    }
    return text.size() <= end;
  }

  void write(const Value& value, int depth) {
    constexpr size_t longest_entry = 110;
    const size_t start = text.size();
    const bool may_break = (value.is_table() || value.is_list()) && size(value) > 0;
    if (!may_break) return void(write_line(value, std::string::npos));
    if (depth > 0 && write_line(value, start + longest_entry)) return;
    text.resize(start);
    text += value.is_list() ? '[' : '{';
    for (size_t i = 0; i < size(value); ++i) {
      if (i > 0) text += ',';
      new_line(depth + 1);
      write(begin_entry(value, i), depth + 1);
      // What a script shares is written out each time, so a small scene can be a huge file.
      if (text.size() > limits::file_bytes) {
        throw std::runtime_error(fmt::format("as JSON the scene passes the limit of {} MB", limits::file_bytes >> 20));
      }
    }
    new_line(depth);
    text += value.is_list() ? ']' : '}';
  }

 private:
  static size_t size(const Value& value) { return value.is_list() ? value.size() : value.table().members.size(); }

  /// Writes the entry's key, if it has one, and returns its value.
  Value begin_entry(const Value& value, size_t index) {
    if (value.is_list()) return value[index];
    const Member& member = value.table().members[index];
    write_text(member.key);
    text += ": ";
    return member.value;
  }

  void write_text(const std::string& raw) {
    escaped_.Clear();
    rapidjson::Writer(escaped_).String(raw.data(), static_cast<unsigned>(raw.size()));
    text += printable_json({escaped_.GetString(), escaped_.GetSize()});
  }  // NOLINT(clang-analyzer-unix.Malloc): the buffer keeps what it reallocates.

  /// Indenting stops, or a deep tree would take quadratic room.
  void new_line(int depth) { text.append("\n").append(2 * static_cast<size_t>(std::min(depth, 24)), ' '); }

  rapidjson::StringBuffer escaped_;
};

/// Copies only the tables and lists that lead to the name of a file.
class Rebaser {
 public:
  Rebaser(Resolver& resolver, const std::filesystem::path& output)
      : resolver_(resolver), output_folder_(folder_of(output)) {}

  std::vector<std::string> names;

  /// Nothing if it stays as it is.
  std::optional<Value> rebase(const Value& value) {
    if (value.is_table()) return rebase_table(value.table_ptr());
    if (!value.is_list() || value.is_triple()) return std::nullopt;
    List items;
    for (size_t i = 0; i < value.size(); ++i) {
      const std::optional<Value> moved = rebase(value.items()[i]);
      if (moved && items.empty()) items = value.items();
      if (moved) items[i] = *moved;
    }
    return items.empty() ? std::nullopt : std::optional<Value>(std::move(items));
  }

 private:
  static std::filesystem::path folder_of(const std::filesystem::path& file) {
    return std::filesystem::current_path() / file.parent_path();
  }

  std::optional<Value> rebase_table(const TablePtr& table) {
    const bool is_shared = table.use_count() > 1;
    if (is_shared && shared_.contains(table.get())) return shared_[table.get()];
    TablePtr copy;
    for (const Member& member : table->members) {
      const bool names_file = table->type != nullptr && (member.key == "file" || member.key == "image");
      const std::optional<Value> moved = names_file ? rebase_name(*table, member) : rebase(member.value);
      if (moved && !copy) copy = std::make_shared<Table>(*table);
      if (moved) copy->set(member.key, *moved);
    }
    std::optional<Value> result = copy ? std::optional<Value>(copy) : std::nullopt;
    if (is_shared) shared_[table.get()] = result;
    return result;
  }

  Value rebase_name(const Table& table, const Member& member) {
    const std::string& name = member.value.text();
    if (std::filesystem::path(name).is_absolute()) return names.emplace_back(name);
    const std::filesystem::path given = resolver_.search(name, table.place).path;
    const std::filesystem::path way = std::filesystem::relative(folder_of(given), output_folder_);
    return names.emplace_back((way / given.filename()).lexically_normal().generic_string());
  }

  Resolver& resolver_;
  std::filesystem::path output_folder_;
  std::unordered_map<const Table*, std::optional<Value>> shared_;
};

}  // namespace

std::string to_json(const Table& document) {
  // The version comes first, and the long list last.
  const auto ordered = std::make_shared<Table>(document);
  const bool is_scene = document.type != nullptr;
  if (is_scene) ordered->set("version", document["version"]);
  std::ranges::stable_sort(ordered->members, {}, [](const Member& member) {
    return member.key == "version" ? 0 : member.key == "objects" ? 2 : 1;
  });
  Writer writer;
  with_deep_stack([&] { writer.write(ordered, 0); });
  writer.text += '\n';
  return std::move(writer.text);
}

std::string to_json_line(const Value& value) {
  Writer writer;
  writer.write_line(value, std::string::npos);
  return std::move(writer.text);
}

Table rebased(const Table& document, Resolver& resolver, const std::filesystem::path& output,
              std::vector<std::string>* names) {
  Rebaser rebaser(resolver, output);
  Value moved;
  with_deep_stack([&] { moved = rebaser.rebase(std::make_shared<Table>(document)).value_or(Value()); });
  if (names != nullptr) *names = std::move(rebaser.names);
  return moved.is_null() ? document : moved.table();
}

}  // namespace isomarch

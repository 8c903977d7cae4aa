#include "app/jobs/fingerprint.hpp"

#include "app/formats/picture_file.hpp"
#include "scene/document/error.hpp"

#include <fmt/format.h>

#include <array>
#include <iomanip>
#include <set>
#include <sstream>

namespace isomarch {
namespace {

using Entries = std::map<std::string, std::string>;

/// Each entry is a line that starts with the name of its section.
constexpr std::array<std::pair<std::string_view, Entries Fingerprint::*>, 3> sections{
    {{"field", &Fingerprint::fields}, {"file", &Fingerprint::files}, {"frame-file", &Fingerprint::frame_files}}};

std::string value_of(const Entries& fields, const std::string& name) {
  return fields.contains(name) ? quote(fields.at(name)) : "unset";
}

/// A name may come from a stranger's file.
std::string unquoted(const std::string& name) {
  const std::string safe = quote(name);
  return safe.substr(1, safe.size() - 2);
}

Entries all_files(Fingerprint fingerprint) {
  fingerprint.files.merge(fingerprint.frame_files);
  return fingerprint.files;
}

}  // namespace

std::string Fingerprint::to_text() const {
  std::ostringstream text;
  for (const auto& [section, entries] : sections) {
    for (const auto& [name, value] : this->*entries) {
      text << section << ' ' << std::quoted(name) << ' ' << std::quoted(value) << '\n';
    }
  }
  return text.str() + "end";
}

std::optional<Fingerprint> Fingerprint::from_text(const std::string& text) {
  std::istringstream words(text);
  Fingerprint fingerprint;
  for (std::string section, name, value; words >> section;) {
    if (section == "end") return fingerprint;
    words >> std::quoted(name) >> std::quoted(value);
    for (const auto& [known, entries] : sections) {
      if (section == known) (fingerprint.*entries)[name] = value;
    }
  }
  return std::nullopt;
}

std::optional<Fingerprint> read_fingerprint(const std::filesystem::path& path) {
  try {
    return Fingerprint::from_text(read_picture_fingerprint(path));
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::string difference(const Fingerprint& theirs, const Fingerprint& ours) {
  std::set<std::string> names;
  for (const Entries* fields : {&theirs.fields, &ours.fields}) {
    for (const auto& [name, value] : *fields) names.insert(name);
  }
  std::vector<std::string> details;
  bool of_scene = false;
  for (const std::string& name : names) {
    const auto value = [&](const Entries& fields) {
      return fields.contains(name) ? std::optional(fields.at(name)) : std::nullopt;
    };
    if (value(theirs.fields) == value(ours.fields)) continue;
    of_scene |= name == "scene" || name.starts_with("-D");
    details.push_back(name == "scene" ? "the scene file differs"
                                      : fmt::format("{} is {}, not {}", unquoted(name), value_of(theirs.fields, name),
                                                    value_of(ours.fields, name)));
  }
  const Entries our_files = all_files(ours);
  for (const auto& [name, checksum] : all_files(theirs)) {
    if (!our_files.contains(name) || our_files.at(name) == checksum) continue;
    of_scene = true;
    details.push_back(fmt::format("the file {} differs", quote(name)));
    break;  // A scene may have thousands.
  }
  if (details.empty()) return {};
  return fmt::format("{} ({})", of_scene ? "is of another scene" : "was made with other settings",
                     fmt::join(details, "; "));
}

}  // namespace isomarch

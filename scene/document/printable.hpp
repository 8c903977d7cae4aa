#pragma once

// Text from files and command lines could drive a terminal. Whatever prints such text passes it through here.

#include <string>
#include <string_view>

namespace isomarch {

/// `text` with control codes, bidirectional marks and bytes that are not UTF-8 spelt out, as in `\x1b` and `\u202e`.
/// The control codes in `kept` stay. A second call changes nothing more.
std::string printable(std::string_view text, std::string_view kept = "\n\t");

/// For a name, which must not start a line of its own either.
inline std::string printable_name(std::string_view name) { return printable(name, ""); }

/// JSON text with the same spelt out as `\uXXXX`, so that it stays JSON. A byte that is not UTF-8 counts as Latin-1.
std::string printable_json(std::string_view json);

/// At most `bytes` from the start of `text`, in whole characters.
std::string_view start_of(std::string_view text, size_t bytes);

}  // namespace isomarch

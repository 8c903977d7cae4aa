#include "scene/document/printable.hpp"

#include <fmt/core.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

namespace isomarch {
namespace {

bool is_control(unsigned code) {
  const auto within = [code](unsigned first, unsigned last) { return code >= first && code <= last; };
  const bool moves_text = code == 0x61c || within(0x200e, 0x200f) || within(0x2028, 0x202e) || within(0x2066, 0x2069);
  return code < ' ' || within(0x7f, 0x9f) || moves_text;
}

std::string spelt_out(std::string_view text, std::string_view kept, fmt::format_string<unsigned> byte_format) {
  std::string shown;
  while (!text.empty()) {
    rapidjson::MemoryStream stream(text.data(), text.size());
    unsigned code = 0;
    const bool is_valid = rapidjson::UTF8<>::Decode(stream, &code);
    const size_t length = is_valid ? stream.Tell() : 1;
    if (is_valid && (!is_control(code) || kept.find(text[0]) != std::string_view::npos)) {
      shown += text.substr(0, length);
    } else if (length == 1) {
      shown += fmt::format(byte_format, unsigned{static_cast<unsigned char>(text[0])});
    } else {
      shown += fmt::format("\\u{:04x}", code);
    }
    text.remove_prefix(length);
  }
  return shown;
}

}  // namespace

std::string printable(std::string_view text, std::string_view kept) { return spelt_out(text, kept, "\\x{:02x}"); }

std::string printable_json(std::string_view json) { return spelt_out(json, "\n", "\\u{:04x}"); }

std::string_view start_of(std::string_view text, size_t bytes) {
  constexpr int most_continuation_bytes = 3;
  for (int i = 0; i < most_continuation_bytes && bytes > 0 && bytes < text.size() && (text[bytes] & 0xc0) == 0x80; ++i)
    --bytes;
  return text.substr(0, bytes);
}

}  // namespace isomarch

#pragma once

#include <libdeflate.h>

#include <cstdint>
#include <string_view>

namespace isomarch {

/// CRC-32, which goes on from `so_far`.
inline std::uint32_t checksum_of(std::string_view bytes, std::uint32_t so_far = 0) {
  return bytes.empty() ? so_far : libdeflate_crc32(so_far, bytes.data(), bytes.size());
}

}  // namespace isomarch

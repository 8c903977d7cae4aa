#pragma once

#include <isa-l/crc.h>

#include <cstdint>
#include <string_view>

namespace isomarch {

/// PNG's CRC-32, which goes on from `so_far`.
inline std::uint32_t checksum_of(std::string_view bytes, std::uint32_t so_far = 0) {
  return crc32_gzip_refl(so_far, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

}  // namespace isomarch

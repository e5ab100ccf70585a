#pragma once

#include <cstdint>
#include <string>

#include "urtext/core/bytes.hpp"

namespace urtext {

/// Two lower-case digits for each byte.
std::string hex_of(Bytes bytes);

/// The CRC-32 of zip and zlib, continuing from `before`, the CRC of the preceding bytes.
std::uint32_t crc32(Bytes bytes, std::uint32_t before = 0);

/// In lower-case hex.
std::string sha256(Bytes bytes);

/// The checksum of id's engines: the four little-endian words of MD4 (RFC 1320), XORed.
std::uint32_t block_checksum(Bytes bytes);

}  // namespace urtext

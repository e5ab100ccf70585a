#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "urtext/core/bytes.hpp"

namespace urtext {

/// The CRC-32 of zip and zlib, going on from that of the bytes before.
std::uint32_t crc32(Bytes bytes, std::uint32_t before = 0);

/// In lower-case hex.
std::string sha256(Bytes bytes);

/// MD4 (RFC 1320), as its four little-endian words.
std::array<std::uint32_t, 4> md4(Bytes bytes);

/// The checksum of id's engines: the words of MD4, XORed. It keeps their double padding of empty input.
std::uint32_t block_checksum(Bytes bytes);

}  // namespace urtext

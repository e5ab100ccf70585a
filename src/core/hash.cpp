#include "core/hash.hpp"

#include <array>
#include <bit>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <libdeflate.h>
#include <md4.h>
#include <sha2.h>

namespace urtext {

std::string hex_of(Bytes bytes) {
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::uint32_t crc32(Bytes bytes, std::uint32_t before) {
    return libdeflate_crc32(before, bytes.data(), bytes.size());
}

std::string sha256(Bytes bytes) {
    SHA2_CTX state;
    SHA256Init(&state);
    SHA256Update(&state, bytes.data(), bytes.size());
    std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
    SHA256Final(digest.data(), &state);
    return hex_of(digest);
}

std::uint32_t block_checksum(Bytes bytes) {
    // The engines pad empty input twice, so this is not what MD4 gives.
    if (bytes.empty()) return 0x9868a6bf;
    MD4_CTX state;
    MD4Init(&state);
    MD4Update(&state, bytes.data(), bytes.size());
    std::array<std::uint8_t, MD4_DIGEST_LENGTH> digest{};
    MD4Final(digest.data(), &state);
    const auto words = std::bit_cast<std::array<std::uint32_t, 4>>(digest);
    return words[0] ^ words[1] ^ words[2] ^ words[3];
}

}  // namespace urtext

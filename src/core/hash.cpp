#include "core/hash.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/format.h>
#include <libdeflate.h>
// The newer calls first load OpenSSL's providers, which takes longer than a whole warm load of a small level.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include "core/reader.hpp"

namespace urtext {
namespace {

// MD4 is written out because OpenSSL 3 offers it only through an optional provider.
using Md4State = std::array<std::uint32_t, 4>;
constexpr Md4State md4_start{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
constexpr std::size_t md4_block_size = 64;

template <std::size_t Step>
void md4_step(Md4State& state, const std::uint8_t* block) {
    constexpr std::size_t round = Step / 16;
    constexpr std::size_t i = Step % 16;
    constexpr std::size_t bits_reversed = (i & 1) << 3 | (i & 2) << 1 | (i & 4) >> 1 | (i & 8) >> 3;
    constexpr std::size_t word = std::array{i, i % 4 * 4 + i / 4, bits_reversed}[round];
    constexpr int shift = std::array{3, 7, 11, 19, 3, 5, 9, 13, 3, 9, 11, 15}[round * 4 + i % 4];
    constexpr std::uint32_t constant = std::array{0U, 0x5a827999U, 0x6ed9eba1U}[round];

    std::uint32_t& a = state[(16 - i) % 4];
    const std::uint32_t b = state[(17 - i) % 4];
    const std::uint32_t c = state[(18 - i) % 4];
    const std::uint32_t d = state[(19 - i) % 4];
    const std::array mixed{d ^ (b & (c ^ d)), (b & (c ^ d)) + (c & d), b ^ (c ^ d)};
    a = std::rotl(a + load_unaligned<std::uint32_t>(block + 4 * word) + constant + mixed[round], shift);
}

void md4_blocks(Md4State& state, Bytes blocks) {
    for (std::size_t start = 0; start < blocks.size(); start += md4_block_size) {
        Md4State next = state;
        [&]<std::size_t... Steps>(std::index_sequence<Steps...>) {
            (md4_step<Steps>(next, &blocks[start]), ...);
        }(std::make_index_sequence<48>());
        for (std::size_t i = 0; i < 4; ++i) state[i] += next[i];
    }
}

Md4State md4_from(Md4State state, Bytes bytes) {
    const Bytes tail = bytes.last(bytes.size() % md4_block_size);
    md4_blocks(state, bytes.first(bytes.size() - tail.size()));

    std::array<std::uint8_t, 2 * md4_block_size> padded{};
    std::ranges::copy(tail, padded.begin());
    padded[tail.size()] = 0x80;
    const std::size_t length = tail.size() < md4_block_size - 8 ? md4_block_size : 2 * md4_block_size;
    store_unaligned<std::uint64_t>(&padded[length - 8], bytes.size() * 8);
    md4_blocks(state, Bytes(padded).first(length));
    return state;
}

}  // namespace

std::uint32_t crc32(Bytes bytes, std::uint32_t before) {
    return libdeflate_crc32(before, bytes.data(), bytes.size());
}

std::string sha256(Bytes bytes) {
    std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
    SHA256_CTX state;
    SHA256_Init(&state);
    SHA256_Update(&state, bytes.data(), bytes.size());
    SHA256_Final(digest.data(), &state);
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::array<std::uint32_t, 4> md4(Bytes bytes) {
    return md4_from(md4_start, bytes);
}

std::uint32_t block_checksum(Bytes bytes) {
    Md4State words = md4(bytes);
    if (bytes.empty()) words = md4_from(words, bytes);
    return words[0] ^ words[1] ^ words[2] ^ words[3];
}

}  // namespace urtext

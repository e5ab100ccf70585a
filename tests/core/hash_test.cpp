#include <gtest/gtest.h>

#include "core/hash.hpp"

namespace urtext {
namespace {

using Words = std::array<std::uint32_t, 4>;

TEST(Hash, Md4GivesTheDigestsOfRfc1320) {
    EXPECT_EQ(md4({}), (Words{0xe0cfd631, 0x31e96ad1, 0xd7593cb7, 0xc089c0e0}));
    EXPECT_EQ(md4(as_bytes("abc")), (Words{0x7a0148a4, 0x52d821af, 0xe80ac15f, 0x9d72a67a}));
    EXPECT_EQ(md4(as_bytes("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789")),
              (Words{0x82853f04, 0x35db41f2, 0xe127e61c, 0xe4f0e753}));
    std::string digits;
    for (int i = 0; i < 8; ++i) digits += "1234567890";
    EXPECT_EQ(md4(as_bytes(digits)), (Words{0xdc4d3be3, 0x19f2389c, 0x167b3e9c, 0x3605cc4f}));
}

TEST(Hash, BlockChecksumKeepsTheEnginesAnswerForEmptyInput) {
    EXPECT_EQ(block_checksum(as_bytes("abc")), 0x5da10e2eU);
    EXPECT_EQ(block_checksum({}), 0x9868a6bfU);
}

TEST(Hash, Crc32AndSha256GiveTheirCheckValues) {
    EXPECT_EQ(crc32(as_bytes("123456789")), 0xcbf43926U);
    EXPECT_EQ(sha256(as_bytes("abc")), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

}  // namespace
}  // namespace urtext

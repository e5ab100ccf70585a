#include <gtest/gtest.h>

#include "core/hash.hpp"

namespace urtext {
namespace {

TEST(Hash, BlockChecksumFoldsTheDigestsOfRfc1320) {
    EXPECT_EQ(block_checksum(as_bytes("abc")), 0x7a0148a4U ^ 0x52d821afU ^ 0xe80ac15fU ^ 0x9d72a67aU);
    EXPECT_EQ(block_checksum(as_bytes("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789")),
              0x82853f04U ^ 0x35db41f2U ^ 0xe127e61cU ^ 0xe4f0e753U);
    std::string digits;
    for (int i = 0; i < 8; ++i) digits += "1234567890";
    EXPECT_EQ(block_checksum(as_bytes(digits)), 0xdc4d3be3U ^ 0x19f2389cU ^ 0x167b3e9cU ^ 0x3605cc4fU);
}

TEST(Hash, BlockChecksumKeepsTheEnginesAnswerForEmptyInput) {
    EXPECT_EQ(block_checksum(as_bytes("abc")), 0x5da10e2eU);
    EXPECT_EQ(block_checksum({}), 0x9868a6bfU);
}

TEST(Hash, Crc32AndSha256GiveTheirCheckValues) {
    EXPECT_EQ(crc32(as_bytes("123456789")), 0xcbf43926U);
    EXPECT_EQ(sha256(as_bytes("abc")), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    EXPECT_EQ(sha256({}), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
}

}  // namespace
}  // namespace urtext

#include <lz4.h>

#include "loading.hpp"
#include "support/lzx_builder.hpp"

namespace urtext::testing {
namespace {

std::string lzx_file(const std::string& payload, const LzxPlan& plan = {}) {
    return xnb_file(bytes_of(static_cast<std::uint32_t>(payload.size())) + compress_lzx(payload, plan),
                    Header::lzx);
}

std::string container_error(const std::string& file) {
    return error_of(parse_container(exact_copy(file)));
}

// `./dev bench lzx` shows that libmspack reads these streams the same way.
TEST(Lzx, ReadsEveryKindOfBlockAndTranslatedCalls) {
    for (const std::size_t size : {1, 32'768, 200'001}) {
        const std::string payload = lzx_sample(size, 1);
        for (const LzxPlan& plan : lzx_plans())
            EXPECT_TRUE(value_of(parse_container(exact_copy(lzx_file(payload, plan)))).payload.text() ==
                        payload)
                << size;
    }
}

TEST(Lzx, AnOddStoredBlockMayEndWithItsChunk) {
    const std::string payload = lzx_sample(40'000, 2);
    const LzxPlan plan{{{LzxBlock::verbatim, 32'767}, {LzxBlock::stored, 1}}};
    EXPECT_TRUE(value_of(parse_container(exact_copy(lzx_file(payload, plan)))).payload.text() == payload);
}

TEST(Lzx, RefusesWhatWouldReachOutside) {
    // A stored block sets the offset that the next block's first match repeats.
    const std::string file = lzx_file("aaaaaaaaaaaa", {{{LzxBlock::stored, 2}, {LzxBlock::verbatim, 10}}});
    ASSERT_EQ(container_error(file), "(no error)");
    for (const int offset : {0, 3, -1})
        EXPECT_THAT(container_error(with_value_at(file, 23, std::array{offset, offset, offset})),
                    HasSubstr("a match reaches outside"))
            << offset;
    EXPECT_THAT(container_error(with_value_at(file, 20, '\x70')), HasSubstr("block type: found 7"));
    EXPECT_THAT(container_error(xnb_file(with_value_at(file, 18, '\x10').substr(10, 25), Header::lzx)),
                HasSubstr("byte 35: LZX: the chunk ends before"));
}

TEST(Container, ReadsLz4) {
    const std::string payload = lzx_sample(5000, 3);
    std::string block(6000, '\0');
    block.resize(LZ4_compress_default(payload.data(), block.data(), 5000, 6000));
    EXPECT_EQ(
        value_of(parse_container(exact_copy(xnb_file(bytes_of(5000) + block, Header::lz4)))).payload.text(),
        payload);
    EXPECT_THAT(container_error(xnb_file(bytes_of(5001) + block, Header::lz4)),
                HasSubstr("does not give the 5001 bytes"));
}

TEST(Container, AHeaderThatClaimsGigabytesIsRefusedBeforeAnyAreReserved) {
    EXPECT_THAT(container_error(with_value_at(lzx_file("abc"), 10, 2'000'000'000)),
                HasSubstr("found 2000000000, but the LZX chunks give 3"));
    EXPECT_THAT(container_error(with_value_at(lzx_file("abc"), 10, 4'000'000'000U)),
                HasSubstr("the limit is"));
    EXPECT_THAT(container_error(xnb_file(bytes_of(2'000'000'000, 0), Header::lz4)),
                HasSubstr("which 4 bytes of LZ4 cannot give"));
    EXPECT_THAT(container_error(with_value_at(xnb_file("abc"), 6, 2'000'000'000)),
                HasSubstr("found 2000000000, but it has 13 bytes"));
    std::string chunks;
    for (int i = 0; i < 60'000; ++i) chunks += "\0\1x"s;
    EXPECT_THAT(container_error(xnb_file(bytes_of(60'000 * 32'768) + chunks, Header::lzx)),
                HasSubstr("a chunk of 1 bytes cannot give 32768"));
    EXPECT_THAT(error_of(parsed(texture_xnb(0, 16'384, 16'384, "abcd"))),
                HasSubstr("found 4, expected 1073741824"));
    XnbBuilder builder;
    EXPECT_THAT(
        error_of(parsed(builder.file(builder.id("ListReader`1[[System.Int64]]") + bytes_of(1 << 30)))),
        HasSubstr("but only 0 bytes are left"));
}

TEST(Container, TakesEveryPlatformAndVersionsOneToFive) {
    for (const char platform : "wxmadgilnprsuvbGMOPSVWX5"s)
        EXPECT_EQ(text_of(value_of(parse_container(exact_copy(xnb_file("", 1, platform, 2)))).warnings), "");
    EXPECT_THAT(text_of(value_of(parse_container(exact_copy(xnb_file("", 0, 'z')))).warnings),
                HasSubstr("platform \"z\" is unknown"));
    EXPECT_THAT(container_error(xnb_file("", 0, 'w', 6)),
                HasSubstr("byte 4: version: found 6, expected 1 to 5"));
    EXPECT_THAT(container_error(xnb_file("", 0, 'w', 0)), HasSubstr("version: found 0"));
    EXPECT_THAT(container_error(xnb_file("", 0xc0)), HasSubstr("KNI"));
}

}  // namespace
}  // namespace urtext::testing

#include <gmock/gmock.h>

#include "support/binary.hpp"
#include "support/results.hpp"
#include "support/zip_builder.hpp"
#include "urtext/files/archive.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

const std::vector<ZipMember> sample{{"a.txt", std::string(5000, 'a')},
                                    {"dir/", "", false},
                                    {"dir/stored.bin", "stored", false},
                                    {"empty", ""}};

Result<Archive> parse(const std::string& zip) {
    return Archive::parse(exact_copy(zip), "t.zip");
}

void expect_sample(const std::string& zip) {
    const Archive archive = value_of(parse(zip));
    ASSERT_EQ(archive.members().size(), sample.size());
    for (std::size_t i = 0; i < sample.size(); ++i) {
        EXPECT_EQ(archive.members()[i].name, sample[i].name);
        EXPECT_EQ(value_of(archive.read(archive.members()[i])).text(), sample[i].content);
    }
}

// The error of reading the first member after a field of its directory entry has been changed.
template <class T>
std::string error_with_field(std::size_t offset, T value) {
    const std::string zip = build_zip(sample);
    const Archive archive = value_of(parse(with_value_at(zip, zip.find("PK\x01\x02") + offset, value)));
    return error_of(archive.read(archive.members()[0]));
}

TEST(Archive, ReadsStoredAndDeflatedMembersInEveryLayout) {
    for (const bool zip64 : {false, true}) {
        expect_sample(build_zip(sample, {zip64}));
        expect_sample(build_zip(sample, {zip64, "a comment"}));
        expect_sample("#!/bin/sh\nself-extractor\n" + build_zip(sample, {zip64}));
    }
    EXPECT_TRUE(value_of(parse(build_zip({}))).members().empty());
}

TEST(Archive, HoldsMoreThan65535Members) {
    std::vector<ZipMember> members(70'000);
    for (std::size_t i = 0; i < members.size(); ++i) members[i] = {std::to_string(i), "x", false};
    for (const bool zip64 : {false, true})
        EXPECT_EQ(value_of(parse(build_zip(members, {zip64}))).members().size(), 70'000U);
}

TEST(Archive, AStoredMemberOutlivesItsArchive) {
    const Blob content = [] {
        const Archive archive = value_of(parse(build_zip(sample)));
        return value_of(archive.read(archive.members()[2]));
    }();
    EXPECT_EQ(content.text(), "stored");
}

TEST(Archive, ABadMemberGetsItsReason) {
    EXPECT_THAT(error_with_field(16, 0x12345678), HasSubstr("t.zip(a.txt): byte 0: CRC-32: found"));
    EXPECT_THAT(error_with_field(8, std::uint16_t{1}), HasSubstr("encrypted"));
    EXPECT_THAT(error_with_field(10, std::uint16_t{14}), HasSubstr("compression method: found 14"));
    EXPECT_THAT(error_with_field(24, 4999), HasSubstr("inflates to more"));
    EXPECT_THAT(error_with_field(24, 5001), HasSubstr("inflates to fewer"));
    EXPECT_THAT(error_with_field(24, 0x7fffffff), HasSubstr("deflated bytes cannot give"));
    EXPECT_THAT(error_with_field(20, 0x7fffffff), HasSubstr("member data: expected 2147483647 bytes"));
    EXPECT_THAT(error_with_field(42, 1), HasSubstr("member header: found the signature"));
}

TEST(Archive, ABadDirectoryGetsItsReason) {
    const std::string zip = build_zip(sample);
    EXPECT_THAT(error_of(parse("<html>404</html>")), HasSubstr("not a zip archive"));
    EXPECT_THAT(error_of(parse(with_value_at(zip, zip.size() - 12, std::uint16_t{60000}))),
                HasSubstr("entry count: found 60000"));
    EXPECT_THAT(error_of(parse(with_value_at(zip, zip.size() - 18, std::uint16_t{1}))), HasSubstr("split"));
    // The engines do without the last field, which is the length of a comment.
    EXPECT_TRUE(parse(zip.substr(0, zip.size() - 2)));
    for (std::size_t length = 4; length < zip.size() - 2; ++length) {
        ASSERT_THAT(error_of(parse(zip.substr(0, length))), HasSubstr("cut short"));
    }
}

TEST(Archive, DamageGivesAnErrorOrTheTrueContent) {
    std::mt19937 random(1);
    int read = 0;
    for (int round = 0; round < 4000; ++round) {
        std::string zip = build_zip({sample[0]}, {round % 2 == 0});
        damage(zip, random);
        const Result<Archive> archive = parse(zip);
        if (!archive || archive->members().empty()) continue;
        if (const Result<Blob> content = archive->read(archive->members()[0])) {
            ASSERT_EQ(content->text(), sample[0].content);
            ++read;
        }
    }
    EXPECT_GT(read, 500);
    EXPECT_LT(read, 3500);
}

}  // namespace
}  // namespace urtext::testing

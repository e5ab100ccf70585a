#include "level/samples.hpp"
#include "urtext/level/detail/record.hpp"

namespace urtext::testing {
namespace {

struct Padded {
    std::uint8_t small;
    std::uint32_t large;
};
static_assert(level::detail::Plain<Bounds> && level::detail::Plain<quake3::Plane> &&
              level::detail::Plain<idtech4::Vertex>);
static_assert(!level::detail::Plain<Padded> && !level::detail::Plain<bool> && !level::detail::Plain<int*> &&
              !level::detail::Plain<std::array<Padded, 2>>);

struct Everything {
    bool flag = false;
    std::optional<Padded> padded;
    std::vector<std::string> words;
    Array<double> numbers;
    Warnings warnings;
};

std::string record_of(const Everything& value) {
    level::detail::RecordWriter writer;
    writer.put(value);
    std::string bytes;
    for (const Bytes piece : writer.pieces()) bytes += as_text(piece);
    EXPECT_EQ(bytes.size(), writer.size());
    return bytes;
}

bool reads_whole(const std::string& bytes) {
    level::detail::RecordReader reader(exact_copy(bytes));
    Everything value;
    reader.get(value);
    return reader.is_whole();
}

Everything everything() {
    return {true,
            Padded{1, 2},
            {"a", "", "bc"},
            std::vector(100, 0.5),
            {{{.file = "old place", .line = 7}, "odd"}}};
}

TEST(Record, ComesBackWithItsArraysInPlace) {
    const Blob bytes = exact_copy(record_of(everything()));
    level::detail::RecordReader reader(bytes, "new place");
    Everything value;
    reader.get(value);
    EXPECT_TRUE(reader.is_whole() && value.flag && value.padded->small == 1 && value.padded->large == 2);
    EXPECT_THAT(value.words, ElementsAre("a", "", "bc"));
    EXPECT_EQ(std::ranges::count(value.numbers, 0.5), 100);
    EXPECT_EQ(static_cast<const void*>(value.numbers.data()), &bytes.bytes()[56]);
    EXPECT_EQ(text_of(value.warnings), "new place: line 7: odd\n");
}

TEST(Record, IsNotWholeIfCutOrPaddedOrOverstated) {
    const std::string bytes = record_of(everything());
    for (std::size_t size = 0; size < bytes.size(); ++size)
        EXPECT_FALSE(reads_whole(bytes.substr(0, size))) << size;
    EXPECT_FALSE(reads_whole(bytes + '\0'));
    EXPECT_FALSE(reads_whole(with_value_at(bytes, 0, '\2')));
    for (const std::size_t count_offset : {7, 15, 42})
        EXPECT_FALSE(reads_whole(with_value_at(bytes, count_offset, (std::uint64_t{1} << 61) + 100)))
            << count_offset;
}

}  // namespace
}  // namespace urtext::testing

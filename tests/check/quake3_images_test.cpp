// What id's loaders of BMP and PCX make of a file. tests/verdicts compares such files with the engine itself.
#include "check/support.hpp"
#include "support/image_builder.hpp"

namespace urtext::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

Lines told_of_image(const std::string& extension, const std::string& content) {
    return told(room_with({{"gfx/a." + extension, content}}));
}

TEST(Quake3Images, ABmpMustBePlainAndItsRowsUnpadded) {
    const std::string four_rows(48, '\1');
    for (const BmpBuilder& sound :
         {BmpBuilder{4, 4, 24, four_rows}, BmpBuilder{3, 4, 32, four_rows}, BmpBuilder{1, 1, 24, "abcd"},
          BmpBuilder{4, 1, 8, "abcd", counting_palette(4)}})
        EXPECT_THAT(told_of_image("bmp", sound.file()), IsEmpty()) << sound.bits;
    const std::vector<std::tuple<BmpBuilder, const char*, const char*>> cases{
        {{3, 4, 24, four_rows}, "flawed_file", "skewed"},
        {{4, -4, 24, four_rows}, "upside_down_image", "from the top"},
        {{4, 4, 16, four_rows}, "refused_image", "bits of a pixel: found 16"},
        {{0, 4, 24, four_rows}, "refused_image", "number of pixels: found 0"},
        {{4, 0, 24, four_rows}, "refused_image", "number of pixels: found 0"},
        {{1 << 15, 1 << 14, 24, four_rows}, "refused_image", "number of pixels: found 536870912"},
        {{4, 5, 24, four_rows}, "refused_image", "pixels"}};
    for (const auto& [image, code, part] : cases)
        EXPECT_THAT(told_of_image("bmp", image.file()), ElementsAre(coded(code, part))) << part;
    const std::string sound = BmpBuilder{4, 4, 24, four_rows}.file();
    EXPECT_THAT(told_of_image("bmp", with_value_at(sound, 0, 'X')), IsEmpty());
    EXPECT_THAT(told_of_image("bmp", "XX" + sound.substr(2)), ElementsAre(coded("refused_image", "BM")));
}

TEST(Quake3Images, APcxOfAnotherKindCountsAsMissing) {
    const auto pcx = [](std::uint16_t width, std::uint16_t height, std::uint16_t row,
                        const std::string& runs) {
        return pcx_of(width, height, 8, 1, row, runs, counting_palette(3));
    };
    const std::string sound = pcx(2, 2, 2, "\1\2\xc2\3");
    EXPECT_THAT(told_of_image("pcx", sound), IsEmpty());
    EXPECT_THAT(told_of_image("pcx", pcx(1, 1, 2, "\1\2")), IsEmpty());
    EXPECT_THAT(told_of_image("pcx", pcx(1, 2, 2, "\1\2\3\4")), ElementsAre(coded("flawed_file", "skewed")));
    for (const std::size_t field : {0, 1, 2, 3, 65})
        EXPECT_THAT(told_of_image("pcx", with_value_at(sound, field, '\4')),
                    ElementsAre(coded("ignored_image", "not a PCX of version 5")))
            << field;
    EXPECT_THAT(told_of_image("pcx", pcx(1024, 1, 1024, "")),
                ElementsAre(coded("ignored_image", "1024 by 1")));
    for (const std::string& bare : {sound.substr(0, 132), sound + '\0'})
        EXPECT_THAT(told_of_image("pcx", bare), ElementsAre(coded("ignored_image", "palette")));
    EXPECT_THAT(told_of_image("pcx", sound.substr(0, 130)), ElementsAre(coded("refused_image", "pixels")));
}

}  // namespace
}  // namespace urtext::testing

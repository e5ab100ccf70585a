#include "level/prefetch.hpp"
#include "level/samples.hpp"
#include "support/xnb_builder.hpp"

namespace urtext::testing {
namespace {

using namespace std::string_literals;

bool is_framed(std::string_view file) {
    return level::is_well_framed(exact_copy(file).bytes(), 1, [] { return true; });
}

TEST(Framing, AFileMustEndWithItsLastFrame) {
    const std::string ogg_page = "OggS" + std::string(22, '\0') + "\2\1\2abc";
    for (const std::string& file :
         {"RIFF" + sized("WAVEfmt " + sized("odd") + "\0data"s + sized("even")), ogg_page + ogg_page,
          sample_quake3_game().at("textures/fire.png"),
          "\xff\xd8\xff\xe0\0\4\xff\xd9\xff\xff\xda\0\2ab\xff\0\xff\xd0z\xff\xd9"s}) {
        EXPECT_TRUE(is_framed(file)) << file;
        EXPECT_FALSE(is_framed(file + '\0')) << file;
        for (std::size_t size = 12; size < file.size(); ++size)
            EXPECT_EQ(is_framed(file.substr(0, size)), file.substr(0, size) == ogg_page) << file << size;
        EXPECT_FALSE(level::is_well_framed(as_bytes(file), 1, [] { return false; }));
    }
    EXPECT_TRUE(is_framed("DDS is opaque"));
}

TEST(Framing, RealFilesPassUntilTheyAreCut) {
    const Game game = value_of(Game::mount(std::array{baseoa()}));
    for (const char* glob : {"sound/weapons/*.wav", "music/*.ogg", "*.png", "levelshots/oa_*.jpg"}) {
        const std::vector<FoundFile> files = game.files().list(glob);
        ASSERT_FALSE(files.empty()) << glob;
        for (const FoundFile& file : std::span(files).first(std::min<std::size_t>(files.size(), 5))) {
            const Blob content = value_of(read_file(file));
            EXPECT_TRUE(is_framed(content.text())) << file.name;
            EXPECT_FALSE(is_framed(content.text().substr(0, content.size() - 2))) << file.name;
        }
    }
}

}  // namespace
}  // namespace urtext::testing

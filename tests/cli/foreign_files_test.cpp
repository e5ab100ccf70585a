// Files of kinds that Urtext knows but does not read.
#include <gmock/gmock.h>

#include "support/binary.hpp"
#include "support/desk.hpp"
#include "support/idtech4_samples.hpp"
#include "urtext/formats/summary.hpp"

namespace urtext::testing {
namespace {

using namespace std::string_literals;
using ::testing::HasSubstr;

class ForeignFiles : public ::testing::Test, protected Desk {
protected:
    static Result<Summary> summary(const std::string& name, const std::string& content) {
        return summary_of(Target{name, exact_copy(content)});
    }

    static bool is_foreign(const std::string& name, const std::string& content) {
        const Result<Summary> result = summary(name, content);
        return !result && result.error().detail == Code::foreign_file;
    }

    static std::string map_of(const std::string& primitive, const std::string& keys = {}) {
        return "// entity 0\r\n{\r\n\"classname\" \"worldspawn\"\r\n" + keys + "{\r\n" + primitive +
               "\r\n}\r\n}\r\n";
    }

    const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    const std::string points = "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) ";
    const std::string quake3_map = map_of(points + "common/caulk 0 0 0 0.5 0.5 0 0 0");
};

TEST_F(ForeignFiles, AreNamedWhateverTheirExtensionClaims) {
    const std::vector<std::pair<std::string, std::string>> kinds{
        {"\x1d\0\0\0"s, "a Quake 1 map"},     {"BSP2\x7c\0\0\0"s, "a Quake 1 map"},
        {"\x1e\0\0\0"s, "a Half-Life map"},   {"IBSP\x26\0\0\0"s, "a Quake 2 map"},
        {"RBSP\1\0\0\0"s, "Raven's games"},   {"FBSP\1\0\0\0"s, "Raven's games"},
        {"VBSP\x14\0\0\0"s, "Source engine"}, {quake3_map, "a Quake 3 source map"},
        {pointer, "a Git LFS pointer"},       {"7z\xbc\xaf\x27\x1c", "a 7z archive"},
        {"Rar!\x1a\7\1", "a RAR archive"},    {"\n<!DOCTYPE HTML>", "a web page"},
        {"IDPC\2\0\0\0"s, "an MDC model"},    {"RDM5\2\0\0\0"s, "an MDR model"},
        {"INTERQUAKEMODEL", "an IQM model"},  {"8BPS\0\1"s, "a Photoshop image"}};
    for (const auto& [content, kind] : kinds) {
        for (const char* name :
             {"a", "a.bsp", "a.pk3", "a.PK4", "a.tga", "a.map", "a.shader", "a.md3", "a.7z"}) {
            ASSERT_TRUE(is_foreign(name, content)) << name << ' ' << kind;
            EXPECT_THAT(summary(name, content).error().message, HasSubstr(kind));
        }
    }
}

TEST_F(ForeignFiles, AreRefusedByEveryVerbThatOpensOne) {
    copy(own_data("cases/foreign"), path(), std::filesystem::copy_options::recursive);
    for (const std::string verb : {"info", "report", "export -o a.glb", "load", "check"}) {
        const Outcome map = run("urtext " + verb + " quake1.bsp");
        EXPECT_NE(map.status, 0);
        EXPECT_THAT(map.out + map.err, HasSubstr("quake1.bsp: this is a Quake 1 map")) << verb;
    }
}

TEST_F(ForeignFiles, AreErrorsInAGameOnlyUnderANameThatItLoads) {
    write_all(
        "game",
        {{"maps/m.bsp", map_with({"textures/a"})}, {"maps/m.map", quake3_map}, {"textures/a.tga", pointer}});
    EXPECT_THAT(run("urtext export --game game m -o m.glb").err,
                HasSubstr("a.tga: this is a Git LFS pointer"));
    write("game/scripts/a.shader", pointer);
    const Outcome checked = run("urtext check --json game");
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.out, HasSubstr(R"("code":"foreign_file","name":"scripts/a.shader")"));
    EXPECT_THAT(checked.out, ::testing::Not(HasSubstr("m.map")));
}

TEST_F(ForeignFiles, ASourceMapIsToldFromIdTech4s) {
    const std::string valve = points + "a [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1";
    EXPECT_TRUE(is_foreign("a.map", "\xef\xbb\xbf" + map_of("brushDef { }")));
    EXPECT_TRUE(is_foreign("a.map", map_of("patchDef2 { }")));
    EXPECT_TRUE(is_foreign("a.map", map_of(valve, "\"wad\" \"a.wad\"\n")));
    EXPECT_TRUE(is_foreign("a.map", "// Game: Quake 3\n" + map_of(valve)));
    EXPECT_FALSE(is_foreign("a.map", "// Game: Doom 3 BFG\n" + map_of(valve)));
    EXPECT_FALSE(is_foreign("a.map", map_of(valve)));
    EXPECT_FALSE(is_foreign("a.map", map_of("brushDef3 { }")));
    EXPECT_FALSE(is_foreign("a.map", "Version 1\n" + quake3_map));
    EXPECT_TRUE(is_foreign("qagame.map", "0        0 vmMain\n"));
}

// Doom 3 reads Quake 3's brushes too.
TEST_F(ForeignFiles, ASourceMapIsReadInAGameOfIdTech4) {
    for (const std::string game : {"alone", "declared", "among"}) write(game + "/maps/old/a.map", quake3_map);
    write("declared/def/a.def", "");
    write("among/maps/b.map", samples::map);
    EXPECT_EQ(run("urtext info alone/maps/old/a.map").status, 3);
    for (const std::string words : {"--engine idtech4 alone", "declared", "among"})
        EXPECT_THAT(run("urtext info " + words + "/maps/old/a.map").out, HasSubstr("idtech4-map")) << words;
}

TEST_F(ForeignFiles, NoTextIsTakenForOne) {
    EXPECT_TRUE(summary("a.shader", "PACK/wall { }"));
    EXPECT_TRUE(summary("a.skin", "// red, green\nskin a { b c }"));
    EXPECT_TRUE(summary("a.skin", "/* red, green */"));
    EXPECT_TRUE(summary("a.cfg", std::string(samples::proc)));
}

}  // namespace
}  // namespace urtext::testing

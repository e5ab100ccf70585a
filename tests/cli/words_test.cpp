// What a word of the command line means, and how a batch of them is judged.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "support/desk.hpp"
#include "support/idtech4_samples.hpp"
#include "support/results.hpp"
#include "support/tga_builder.hpp"
#include "support/xnb_builder.hpp"

namespace urtext::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Words : public ::testing::Test, protected Desk {
protected:
    Words() { write("plain.pk3", zip_of(sample_quake3_game())); }

    /// Gives all that it printed.
    std::string expect_status(int status, const std::string& script) const {
        const Outcome outcome = run(script);
        EXPECT_EQ(outcome.status, status) << script << '\n' << outcome.out << outcome.err;
        return outcome.out + outcome.err;
    }

    int opens_of(const std::string& file, const std::string& command) const {
        return std::stoi(
            run(fmt::format(
                    "ASAN_OPTIONS=detect_leaks=0 strace -f -e trace=openat {} 2>&1 | grep -c 'openat.*{}\"'",
                    command, file))
                .out);
    }

    // Root keeps its identity, and loses its right to override permissions.
    const std::string as_user = geteuid() == 0 ? "setpriv --bounding-set=-all --inh-caps=-all " : "";
    const GameFiles doom{
        {"maps/dm1.map", samples::map}, {"maps/dm1.proc", samples::proc}, {"maps/dm1.cm", samples::cm}};
};

TEST_F(Words, AStrayArchiveDoesNotHideAGame) {
    write("packed/pak0.pk4", zip_of(doom));
    write_all("loose", doom);
    write("Content/a.xnb", "XNB");
    for (const char* folder : {"packed", "loose", "Content"})
        write(fmt::format("{}/stray.pk3", folder), zip_of({{"readme.txt", "hello"}}));
    for (const char* folder : {"packed", "loose"})
        EXPECT_THAT(expect_status(1, fmt::format("urtext check {}", folder)),
                    AllOf(HasSubstr("levels: 1"), HasSubstr("stale")));
    EXPECT_THAT(expect_status(1, "urtext check Content"), HasSubstr("error: broken: Content/a.xnb"));
}

TEST_F(Words, EachFileOfALevelStandsForItsNeeds) {
    write_all("d3", sample_idtech4_game());
    for (const char* name : {"maps/one.map", "maps/one.proc", "maps/one.cm"})
        EXPECT_EQ(run(fmt::format("urtext check --game d3 --needs {}", name)).out,
                  run("urtext check --game d3 --needs one").out);
    EXPECT_THAT(run("urtext check --game d3 --needs one").out, HasSubstr("textures/stone.tga"));
}

TEST_F(Words, TwoEnginesInOneFolderAreReported) {
    write("both/pak0.pk4", zip_of(doom));
    write("both/arena.pk3", zip_of(sample_quake3_game()));
    EXPECT_THAT(expect_status(1, "urtext check both --json"),
                HasSubstr(R"("code":"other_engine","name":"maps/dm1.proc")"));
    EXPECT_THAT(expect_status(0, "urtext ls --game both"), HasSubstr("for the engine idtech4"));
    expect_status(0, "urtext check both --engine quake3");
}

TEST_F(Words, XnaContentIsFoundBehindAnyNumberOfFiles) {
    write("c/z/broken.xnb", "XNB");
    EXPECT_THAT(expect_status(1, "cd c && seq -f a%g 11000 | xargs touch && urtext check ."),
                HasSubstr("broken.xnb"));
}

TEST_F(Words, APackLoadsAsItsFolderDoes) {
    GameFiles files{{"maps/m.bsp", map_with({"sky"})},
                    {"scripts/s.shader", "sky\n{\nskyparms env/out 512 env/in\n}\n"},
                    {"wall.tga", plain_tga({1, 2, 3, 255})}};
    for (const char* face : {"rt", "lf", "ft", "bk", "up", "dn"}) {
        for (const char* box : {"in", "out"})
            files[fmt::format("env/{}_{}.tga", box, face)] = files.at("wall.tga");
    }
    write_all("sky", files);
    const std::string pack_and_load =
        "urtext check --game sky m --pack m.pk3 >/dev/null && urtext load --game m.pk3 m --brief | grep -v "
        "ms";
    EXPECT_EQ(expect_status(0, pack_and_load), run("urtext load --game sky m --brief | grep -v ms").out);
    // The engine never draws the inner box.
    EXPECT_THAT(expect_status(0, "rm sky/env/in_*; " + pack_and_load), HasSubstr("warnings  0"));
}

TEST_F(Words, ALevelIsToldByItsSignature) {
    write_all(".", {{"delta.bin", map_with({})},
                    {"room.bin", samples::proc},
                    {"tank.bin", sample_xna_game().at("Models/Thing.xnb")}});
    for (const char* file : {"delta.bin", "room.bin", "tank.bin"}) {
        EXPECT_THAT(expect_status(0, fmt::format("urtext load ./{}", file)), HasSubstr("digest"));
        expect_status(0, fmt::format("urtext export {0} -o {0}.glb", file));
    }
    EXPECT_THAT(expect_status(3, "urtext load plain.pk3"), HasSubstr("found the format pk3"));
}

TEST_F(Words, EveryImageIsExportedAsPng) {
    write("t.tga", plain_tga({10, 20, 30, 255}, 16));
    expect_status(0, "urtext export t.tga -o t.png");
    const Image image = value_of(decode_png(as_bytes(read("t.png"))));
    EXPECT_EQ(image.width, 16);
    EXPECT_THAT(image.pixels, ::testing::Each(Rgba{10, 20, 30, 255}));
    EXPECT_EQ(expect_status(0, "urtext export --game plain.pk3 'textures/*' '*.tga' -o out"),
              "out/textures/fire.png\nout/wall.png\n");
}

TEST_F(Words, AnImageGivesWayToAnAssetAndIsNotExportedAgain) {
    write_all("c", {{"hero.tga", plain_tga({1, 2, 3, 255})}, {"hero.xnb", texture_xnb(0, 1, 1, "abcd")}});
    for (int round = 0; round < 2; ++round)
        EXPECT_EQ(expect_status(0, "urtext export c -o c/out"), "c/out/hero.png\nc/out/hero.tga.png\n");
    EXPECT_EQ(expect_status(0, "urtext export --game c out -o ."), "./out/hero.png\n./out/hero.tga.png\n");
}

TEST_F(Words, AnOutputOfAnUnknownKindIsRefused) {
    for (const char* output : {"d.obj", "d.jpg", "d.3ds", "-"}) {
        expect_status(2, fmt::format("urtext export --game plain.pk3 arena -o {}", output));
        expect_status(2, fmt::format("urtext export --game plain.pk3 'maps/*' -o {}", output));
        EXPECT_FALSE(has(output));
    }
    for (const char* folder : {"d.obj/", "v1.2", "d.obj"})
        expect_status(0, fmt::format("urtext export --game plain.pk3 arena -o {}", folder));
}

TEST_F(Words, EachTargetIsJudgedAsItWouldBeAlone) {
    GameFiles files = sample_quake3_game();
    write("cut.pk3", zip_of({{"maps/arena.bsp", files.at("maps/arena.bsp").substr(0, 200)}}));
    files.erase("wall.tga");
    write("poor.pk3", zip_of(files));
    std::string rotten = zip_of({{"wall.tga", plain_tga({1, 2, 3, 255})}});
    rotten[42] ^= 1;
    write("rotten.zip", rotten);
    for (const char* target : {"cut.pk3", "poor.pk3", "rotten.zip"}) {
        const std::string alone = run(fmt::format("urtext check --json {}", target)).out;
        EXPECT_NE(alone, "");
        for (const std::string& targets :
             {fmt::format("{} plain.pk3", target), fmt::format("plain.pk3 {}", target)})
            EXPECT_EQ(expect_status(1, fmt::format("urtext check --json {} 2>/dev/null", targets)), alone);
    }
}

TEST_F(Words, AMemberThatTheEngineCannotInflateIsAnError) {
    for (const char* name : {"maps/m.bsp", "wall.tga"}) {
        std::string zip = zip_of({{name, "content"}});
        zip[zip.find("PK\1\2") + 10] = 14;
        write("lzma.pk3", zip);
        EXPECT_THAT(expect_status(1, "urtext check lzma.pk3"), HasSubstr("error: broken: lzma.pk3("));
    }
}

TEST_F(Words, FindingsHaveWholeNames) {
    const std::string stem(200, 'a');
    write("g/maps/m.bsp", map_with({}, fmt::format(R"("music" "{0}1.ogg {0}2.ogg")", stem)));
    EXPECT_THAT(expect_status(1, "urtext check g --json"),
                AllOf(HasSubstr(stem + "1.ogg\"}"), HasSubstr(stem + "2.ogg\"}")));
}

TEST_F(Words, ADeclarationFileIsCheckedWhereverItLies) {
    for (const char* path : {"base/materials/t.mtr", "base/materials/deep/t.mtr", "t.mtr"}) {
        write(path, "a { nonsense }\nb { { blend } }\nc { }");
        EXPECT_THAT(expect_status(1, fmt::format("urtext check {}", path)),
                    AllOf(HasSubstr("warnings: 2"), HasSubstr(fmt::format(": {}: line 2", path))));
    }
    EXPECT_THAT(expect_status(1, "urtext check base"), HasSubstr("warnings: 2"));
}

TEST_F(Words, ANameThatMeansTwoFilesIsRefused) {
    write("maps/arena.bsp", "IBSP");
    for (const char* verb : {"check", "info", "report", "load", "query", "export -o a.glb"})
        EXPECT_THAT(expect_status(2, fmt::format("urtext {} --game plain.pk3 maps/arena.bsp", verb)),
                    HasSubstr("plain.pk3(maps/arena.bsp)"));
    expect_status(2, "urtext check --game plain.pk3 maps");
    expect_status(2, "urtext check --game . --game plain.pk3 maps/arena.bsp");
    expect_status(1, "urtext check --game plain.pk3 ./maps/arena.bsp");
    for (const char* word : {"/maps/arena.bsp", "'/maps/*'", "arena"})
        expect_status(0, fmt::format("urtext check --game plain.pk3 {}", word));
    write("maps/arena.bsp", sample_quake3_game().at("maps/arena.bsp"));
    expect_status(0, "urtext check --game plain.pk3 maps/arena.bsp");
    expect_status(0, "for round in 1 2; do urtext export --game plain.pk3 arena -o arena || exit; done");
}

TEST_F(Words, PatternsAreTakenOrRefusedAlike) {
    for (const char* verb : {"info", "report", "check", "export -o out"}) {
        expect_status(0, fmt::format("urtext {} --game plain.pk3 'maps/are*'", verb));
        EXPECT_THAT(expect_status(1, fmt::format("urtext {} --game plain.pk3 '*.nothing'", verb)),
                    HasSubstr("no file in the game matches"));
        expect_status(3, fmt::format("urtext {} --game plain.pk3 nothing", verb));
    }
    expect_status(3, "urtext export --game plain.pk3 '' -o out");
    EXPECT_EQ(run("urtext report --game plain.pk3 'maps/are*'").out,
              run("urtext report --game plain.pk3 arena").out);
    EXPECT_THAT(expect_status(1, "urtext export --game plain.pk3 'scripts/*' -o out"), HasSubstr("format"));
    EXPECT_THAT(expect_status(3, "urtext query --game plain.pk3 'maps/are*'"),
                HasSubstr("a pattern is not taken here"));
}

TEST_F(Words, ADashIsStandardInput) {
    write("m.bsp", sample_quake3_game().at("maps/arena.bsp"));
    EXPECT_EQ(expect_status(0, "cat m.bsp | urtext report -"), run("urtext report m.bsp").out);
    EXPECT_THAT(expect_status(0, "urtext info - < m.bsp"), HasSubstr("quake3-map"));
    for (const char* verb : {"check", "load"})
        expect_status(0, fmt::format("cat m.bsp | urtext {} --game plain.pk3 -", verb));
    expect_status(0,
                  "cat m.bsp | urtext export --game plain.pk3 - -o a.glb && cat plain.pk3 | urtext check -");
}

TEST_F(Words, CheckNeverPassesWithNothingChecked) {
    write("install/baseoa/pak0.pk3", read("plain.pk3"));
    write("notes/readme.txt", "hello");
    EXPECT_THAT(expect_status(1, "urtext check install"),
                HasSubstr("the game folder seems to be install/baseoa"));
    for (const char* targets : {"notes", "notes plain.pk3", "--game plain.pk3 notes", "--game notes 'read*'"})
        EXPECT_THAT(expect_status(1, fmt::format("urtext check --json {}", targets)),
                    HasSubstr("nothing_checked"));
}

TEST_F(Words, WhatTheSystemRefusesIsAnError) {
    write_all("g", sample_quake3_game());
    write("h/pak0.pk3", read("plain.pk3"));
    run("chmod 0 g/maps h/pak0.pk3");
    EXPECT_THAT(expect_status(1, as_user + "urtext check g"),
                HasSubstr("error: broken: g/maps: cannot list the folder: Permission denied"));
    for (const char* command :
         {"info --game g arena", "info g", "ls --game g", "which --game g arena", "extract --game g '*' -o a",
          "export g -o b", "load --game g arena", "ls --game h"})
        EXPECT_THAT(expect_status(3, fmt::format("{}urtext {}", as_user, command)),
                    HasSubstr("Permission denied"));
    run("chmod 755 g/maps");
    write("d3/materials/a.mtr", "a { }");
    EXPECT_THAT(expect_status(3, "chmod 0 d3/materials/a.mtr; " + as_user + "urtext info d3"),
                HasSubstr("Permission denied"));
}

TEST_F(Words, DeadLinksAndPipesAreSkippedAloud) {
    write_all("g", sample_quake3_game());
    run("ln -s nowhere g/maps/x.bsp; mkfifo g/a.pk3 g/maps/y.bsp");
    const std::string listed = expect_status(0, "timeout 60 urtext ls --game g");
    EXPECT_THAT(listed, AllOf(HasSubstr("g/a.pk3: skipped"), HasSubstr("x.bsp: skipped: it is a link"),
                              HasSubstr("maps/arena.bsp\n")));
    EXPECT_THAT(expect_status(1, "timeout 60 urtext check g"), HasSubstr("errors: 3"));
}

TEST_F(Words, FoldersThatLinkToOneAnotherAreRefused) {
    run("for a in {1..11}; do mkdir -p links/$a; for b in {1..11}; do ln -s ../$b links/$a/to$b; done; done");
    EXPECT_THAT(expect_status(3, "urtext info links"), HasSubstr("links lead to it in more than 64 ways"));
}

TEST_F(Words, ABatchReadsDeclarationsOnce) {
    write("d3/materials/all.mtr", "models/crate { }");
    for (int i = 0; i < 5; ++i) write(fmt::format("d3/models/{}.ase", i), samples::ase);
    EXPECT_EQ(opens_of("all.mtr", "urtext export --dialect doom3 --game d3 'models/*' -o a"), 1);
    // And once more to tell the dialect.
    EXPECT_EQ(opens_of("all.mtr", "urtext export d3/models/*.ase -o b"), 2);
    EXPECT_EQ(opens_of("all.mtr", "urtext check d3/models/*.ase"), 0);
}

}  // namespace
}  // namespace urtext::testing

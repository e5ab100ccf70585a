#include <cstdlib>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "cli/factorio_words.hpp"
#include "platform/platform.hpp"
#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "support/table.hpp"
#include "urtext/image/image.hpp"

namespace urtext::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

const std::string wall_flags =
    " --seed 1 --set cliff_elevation_0=18 --set cliff_elevation_interval=1e6 --set "
    "property:cliff_elevation=x "
    "--set property:cliffiness=min(1,9-y) --set property:elevation=50";

TEST(FactorioVerbs, EvalPrintsAValueForEachLine) {
    EXPECT_EQ(factorio("eval --seed 1 x/y", "\uFEFF1 3\r\n\r\n# note\n0\t0\n-1 0").out,
              "0.333333343\nnan\n-inf\n");
    EXPECT_EQ(
        factorio("eval map_seed_small --json --planet vulcanus --seed 123456", "x y value\n1 2 3\n").out,
        "{\"x\":1.0,\"y\":2.0,\"value\":33655.0}\n");
    const Outcome bad_line = factorio("eval --seed 1 x", "1 2\n3 east\n");
    EXPECT_EQ(bad_line.status, 3);
    EXPECT_THAT(bad_line.err, HasSubstr(R"(standard input: line 2: y: found "east")"));
    EXPECT_THAT(factorio("eval --seed 1 1+(x*)").err, HasSubstr("column 6, at \")\": expected a value"));
}

TEST(FactorioVerbs, SettingsComeFromPresetDefinitionsAndChanges) {
    const ScratchFolder folder;
    const Outcome outcome = factorio(
        "eval mine --preset rail-world --show-settings --set seed=9 "
        "--definitions " +
            folder.write("my.noise", "mine = control:water:size + map_seed").string(),
        "0 0");
    EXPECT_EQ(outcome.out, "10.5\n");
    EXPECT_THAT(outcome.err, ::testing::ContainsRegex("cliff_smoothing +0"));
    EXPECT_EQ(factorio("eval cliff_elevation_0 --seed 1 --planet mesa --data " +
                           own_data("factorio/modded-dump.json").string(),
                       "0 0")
                  .out,
              "15\n");
}

TEST(FactorioVerbs, CliffsListsOrExplains) {
    EXPECT_EQ(
        factorio("cliffs --area=-32,0,32,32" + wall_flags).out,
        "x\ty\torientation\n18\t2.5\tnorth-to-south\n18\t6.5\tnorth-to-south\n18\t10.5\tnorth-to-none\n");
    EXPECT_EQ(factorio("cliffs --json --stage queue --area 0,0,32,4" + wall_flags).out,
              "{\"x\":18.0,\"y\":2.5,\"orientation\":\"north-to-south\"}\n");
    EXPECT_THAT(factorio("cliffs --explain --area 0,0,32,32" + wall_flags).out,
                ::testing::ContainsRegex("closed_by_cliffiness +6\n(.|\n)* 6 +6  9-y\n"));

    const ScratchFolder folder;
    const std::string vulcanus = "cliffs --planet vulcanus --surface-seed 123456 --area 1504,1504,1760,1760";
    const std::string resources = (folder / "resources.tsv").string();
    EXPECT_EQ(
        factorio(
            "cliffs --planet vulcanus --surface-seed 123456 --area 1472,1472,1792,1792 --list-resources -o " +
            resources)
            .status,
        0);
    EXPECT_EQ(factorio(vulcanus + " --resources " + resources).out, factorio(vulcanus).out);
    EXPECT_NE(factorio(vulcanus + " --resources /dev/null").out, factorio(vulcanus).out);
    const Outcome craters = factorio(vulcanus + " --craters");
    EXPECT_THAT(craters.out, HasSubstr("south-to-east"));
    EXPECT_THAT(craters.err, HasSubstr("factorio entities"));
}

TEST(FactorioVerbs, EntitiesAndTilesAreTables) {
    const std::string start = " --seed 123 --set version=2.0";
    EXPECT_EQ(factorio("entities --area=-32,7,-31,8" + start).out,
              "x\ty\tname\tamount\n-31.5\t7.5\tiron-ore\t11\n");
    EXPECT_EQ(factorio("entities --area=-32,7,-31,8 --kinds tree,nest" + start).out, "x\ty\tname\tamount\n");
    EXPECT_THAT(factorio("entities --area=20,-24,21,-23" + start).out,
                ::testing::EndsWith("\tbig-rock\t-\n"));
    EXPECT_EQ(
        factorio("entities --json --kinds cliff --area 0,0,32,4" + wall_flags).out,
        R"({"x":18.0,"y":2.5,"name":"cliff","amount":null,"kind":"cliff","orientation":"north-to-south"})"
        "\n");
    const std::string grass = " --exchange " + own_data("cases/factorio/only-grass.txt").string();
    EXPECT_EQ(factorio("tiles --area=-1,0,1,1" + grass).out, "x\ty\ttile\n-1\t0\tgrass-1\n0\t0\tgrass-1\n");
    EXPECT_EQ(factorio("search --seeds 123456 --where water>=0" + grass).out, "123456\t0\n");
}

TEST(FactorioVerbs, PreviewCountsTheEntitiesOfItsLayers) {
    // The game's own --report-quantities.
    const std::string vulcanus = "preview --planet vulcanus --seed 123456 --size 256 --quantities";
    EXPECT_THAT(factorio(vulcanus).out, AllOf(::testing::StartsWith("name\tcount\tamount\n"),
                                              HasSubstr("\nbig-volcanic-rock\t441\t-\n")));
    EXPECT_THAT(
        factorio(vulcanus + " --layers resources --json").out,
        AllOf(HasSubstr(R"({"name":"sulfuric-acid-geyser","count":22,)"), ::testing::Not(HasSubstr("rock"))));
}

TEST(FactorioVerbs, WarnOfARouteThatTheyIgnore) {
    const Outcome outcome =
        factorio("eval elevation --exchange " + own_data("cases/factorio/stale-route.txt").string(), "0 0");
    EXPECT_EQ(outcome.out, factorio("eval elevation --seed 123456", "0 0").out);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("warning"), HasSubstr("elevation_of_a_removed_mod")));
}

TEST(FactorioVerbs, CliffsTracesOneCellWithoutAnArea) {
    EXPECT_THAT(factorio("cliffs --trace 18,18" + wall_flags).out,
                ::testing::ContainsRegex("9-y(.|\n)*decided_by +cliffiness\n"));
    EXPECT_THAT(factorio("cliffs --json --trace=17,-3" + wall_flags).out,
                AllOf(::testing::StartsWith(R"({"x":18.0,"y":-1.5,)"),
                      HasSubstr(R"("orientation":"north-to-south","decided_by":"queue")")));
    EXPECT_EQ(factorio("eval --seed 1 --lattice multisample(y,0,1)", "4 8").out, "12\n");
}

TEST(FactorioVerbs, CompareTakesTwoTablesOfCliffs) {
    const ScratchFolder folder;
    const std::string game = folder.write(
        "game.tsv",
        "x\ty\torientation\n2\t2.5\tnorth-to-south\n2\t6.5\tnorth-to-none\n6\t6.5\twest-to-east\n");
    const std::string port = folder.write(
        "port.txt", "\uFEFF10 2.5 east-to-west\r\n\r\n2 6.5 north-to-south\r\n2.0 2.5 north-to-south\r\n");
    const Outcome outcome = run_urtext({"compare", game, port});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out,
                ::testing::StartsWith("extra\t10\t2.5\t-\teast-to-west\nturned\t2\t6.5\tnorth-to-none\tnorth-"
                                      "to-south\nmissing\t6\t6.5\twest-to-east\t-\n"));
    EXPECT_THAT(run_urtext({"compare", game, port, "--json"}).out,
                HasSubstr(R"("same":1,"turned":1,"missing":1,"extra":1)"));
    EXPECT_EQ(run_urtext({"compare", port, port}).status, 0);
    const Outcome bad = run_urtext({"compare", game, folder.write("bad.tsv", "x y orientation\n2 2.5 up\n")});
    EXPECT_EQ(bad.status, 3);
    EXPECT_THAT(bad.err, HasSubstr("bad.tsv: line 2"));
}

TEST(FactorioVerbs, PreviewTellsTheRangeOfAnExpressionAtItsScale) {
    const ScratchFolder folder;
    EXPECT_THAT(factorio("preview --json --size 4 --scale 8 --expression x -o " +
                         (folder / "a.png").string() + wall_flags)
                    .out,
                HasSubstr(R"("low":-16.0,"high":8.0)"));
}

TEST(FactorioVerbs, PreviewWritesPngOrPpm) {
    const ScratchFolder folder;
    for (const char* name : {"a.ppm", "a.PNG"})
        EXPECT_EQ(factorio("preview --size 2 --center=17,5 --layers cliffs -o " + (folder / name).string() +
                           wall_flags)
                      .status,
                  0);
    const std::string row("\0\0\0\x90\x77\x57", 6);
    EXPECT_EQ(read_text(folder / "a.ppm"), "P6\n2 2\n255\n" + row + row);
    EXPECT_EQ(value_of(encode_ppm(value_of(decode_png(as_bytes(read_text(folder / "a.PNG")))))).text(),
              read_text(folder / "a.ppm"));
}

TEST(FactorioVerbs, ASettingsFileGivesTheSeedUnlessAnOptionDoes) {
    const ScratchFolder folder;
    const std::string file = (folder / "a.json").string();
    const auto seed_and_height = [&](const std::string& more) {
        return factorio("eval map_seed+map_height/256 --settings " + file + more, "0 0");
    };
    ASSERT_EQ(factorio("settings --preset ribbon-world --seed 7 -o " + file).status, 0);
    EXPECT_EQ(seed_and_height("").out, "7.5\n");
    EXPECT_EQ(seed_and_height(" --seed 0").out, "0.5\n");
    EXPECT_THAT(seed_and_height(" --preset lakes").err,
                HasSubstr("only one of --exchange, --settings and --preset"));
    ASSERT_EQ(factorio("settings -o " + file).status, 0);
    EXPECT_THAT(seed_and_height("").err, HasSubstr("the settings have no seed"));
    EXPECT_EQ(factorio("search --seeds 3 --where max(map_seed)>0 --radius 1 --settings " + file).out,
              "3\t3\n");
}

TEST(FactorioVerbs, AMistakeExitsWith2) {
    for (const char* words : {"cliffs --area 0,0,1,1",
                              "cliffs --seed 1 --surface-seed 1 --area 0,0,1,1",
                              "cliffs --seed -1 --area 0,0,1,1",
                              "cliffs --seed 1 --area 0,0,1",
                              "cliffs --seed 1 --area 9,0,1,1",
                              "cliffs --seed 1 --area 0,0,1,1 --stage real",
                              "cliffs --seed 1 --area 0,0,1,1 --explain --craters",
                              "cliffs --seed 1 --trace 1",
                              "cliffs --seed 1 --trace 1,1 --explain",
                              "cliffs --seed 1",
                              "preview --seed 1 -o a.png --scale 1.5",
                              "preview --seed 1 -o a.png --range 0,1",
                              "eval x --seed 1 --planet mars",
                              "eval x --seed 1 --preset hard",
                              "eval x --seed 1 --set richness",
                              "eval x --seed 1 --set richness=x",
                              "eval elevation",
                              "eval x --planet vulcanus --set richness=2",
                              "cliffs --seed 1 --area=0,0,512,512 --set control:nauvis-cliff:size=0",
                              "search --seeds 1 --where cliffs<1 --set property:elevaton=1",
                              "preview --seed 1 -o a.gif",
                              "preview --seed 1 -o a.png --size 0",
                              "preview --seed 1 -o a.png --layers birds",
                              "preview --seed 1",
                              "preview --seed 1 --quantities --expression x",
                              "entities --seed 1",
                              "entities --seed 1 --area 0,0,1,1 --kinds ore",
                              "tiles --seed 1 --area 1,1,0,0",
                              "eval x --seed 1 --set version=1.1",
                              "search --seeds 5..1 --where cliffs<1",
                              "search --seeds 1.5 --where cliffs<1",
                              "search --seeds 1..2 --where trees~1",
                              "search --seeds 1..2 --where cliffs<1 --shard 3/2"}) {
        const Outcome outcome = factorio(words);
        EXPECT_EQ(outcome.status, 2) << words;
        EXPECT_EQ(outcome.out, "") << words;
    }
}

TEST(FactorioVerbs, ARefusalPrintsNoResult) {
    const ScratchFolder folder;
    const std::string preview = "preview --seed 123 --size 8 -o " + (folder / "a.png").string();
    for (const auto& [words, status, message] : std::vector<std::tuple<std::string, int, std::string>>{
             {"eval --seed 1 elevation", 2, "beyond the world's edge"},
             {preview + " --planet gleba", 2, "--game"},
             {"cliffs --seed 1 --area 0,0,1,1 --set richness=9", 3, "is NaN"},
             {"entities --seed 1 --area 0,0,1,1 --set richness=9", 3, "is NaN"}}) {
        const Outcome outcome = factorio(words, "1048577 0");
        EXPECT_EQ(outcome.status, status) << words;
        EXPECT_EQ(outcome.out, "") << words;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
    EXPECT_EQ(factorio(preview).status, 0);
    EXPECT_THAT(factorio("cliffs --seed 1 --area 0,0,1,1 --set richness=9 --explain").out,
                ::testing::EndsWith("is NaN, so no gate is at fault.\n"));
}

TEST(FactorioVerbs, IsolatedLeavesOutTheChunksAround) {
    const std::string cliffs =
        "cliffs --area 0,28,32,32" + wall_flags +
        " --set property:cliffiness=1 --set property:elevation=abs(x-18)+abs(y-34)-0.5";
    EXPECT_THAT(factorio(cliffs).out, HasSubstr("north-to-none"));
    EXPECT_THAT(factorio(cliffs + " --isolated").out, HasSubstr("north-to-south"));
}

TEST(FactorioVerbs, ShowProgressOnATerminalAndClearIt) {
    const ScratchFolder folder;
    for (const std::string verb :
         {"preview --size 64", "cliffs --area 0,0,64,64 --explain",
          "cliffs --area 0,0,64,64 --list-resources", "cliffs --area 0,0,64,64 --craters"}) {
        const platform::File screen(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
        ASSERT_EQ(unlockpt(screen.descriptor()), 0);
        std::vector<std::string> arguments =
            split("factorio " + verb + " --planet vulcanus --seed 1 -o", ' ');
        arguments.insert(arguments.begin(), command_path());
        arguments.push_back(folder / "out.ppm");
        {
            const platform::File terminal(open(ptsname(screen.descriptor()), O_RDWR | O_NOCTTY | O_CLOEXEC));
            EXPECT_EQ(wait_for(spawn(arguments, std::vector(3, terminal.descriptor()))), 0);
        }
        std::string shown;
        for (char byte = 0; read(screen.descriptor(), &byte, 1) == 1;) shown += byte;
        EXPECT_THAT(shown, AllOf(HasSubstr(": 1 of "), HasSubstr("\r\x1b[K"))) << verb;
    }
}

TEST(FactorioVerbs, TakeAnExchangeStringFromAFileAPipeOrTheCommandLine) {
    EXPECT_EQ(factorio("decode >>>eNp").status, 3);
    if (!corpus()) GTEST_SKIP() << "no corpus";
    const std::string path = (*corpus() / "factorio/exchange/v2.1.14-default-seed123456.txt").string();
    const std::string decoded = factorio("decode " + path).out;
    EXPECT_THAT(decoded, HasSubstr("\"seed\": 123456"));
    EXPECT_EQ(factorio("decode -", read_text(path)).out, decoded);
    EXPECT_EQ(run_urtext({"factorio", "decode", read_text(path)}).out, decoded);
    EXPECT_EQ(factorio("cliffs --area 512,512,1024,1024 --exchange " + path).out,
              read_text(*corpus() / "factorio/cliffs/nauvis-entities-00.tsv"));
}

}  // namespace
}  // namespace urtext::testing

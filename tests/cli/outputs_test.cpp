// No output destroys anything.
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "support/desk.hpp"
#include "support/exchange_builder.hpp"
#include "support/modules.hpp"
#include "support/puppet.hpp"
#include "support/quake3_models.hpp"
#include "support/table.hpp"
#include "support/tga_builder.hpp"
#include "support/xnb_builder.hpp"

namespace urtext::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;

std::string png_of(Rgba color) {
    return std::string(value_of(encode_png({1, 1, std::vector{color}})).text());
}

Rgba color_of(const std::string& png) {
    return value_of(decode_png(as_bytes(png))).pixels[0];
}

std::string texel_of(Rgba color) {
    return {color.begin(), color.end()};
}

class Outputs : public ::testing::Test, protected Desk {
protected:
    static constexpr Rgba red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255};

    Outputs() {
        write_all("g", sample_quake3_game());
        write("p.pk3", zip_of(sample_quake3_game()));
        write("red.xnb", texture_xnb(0, 1, 1, texel_of(red)));
        write("green.xnb", texture_xnb(0, 1, 1, texel_of(green)));
        write("one.s", "vmMain: ENTER 8; CONST 1; LEAVE 8");
    }
};

struct Aim {
    std::string command;  ///< With @ for the output.
    std::vector<std::string> inputs;
    std::string fresh = "fresh";  ///< A name under which it must succeed.
};

std::vector<Aim> every_output() {
    const std::vector<std::string> game{"g/maps/arena.bsp", "g/scripts/all.shader", "g/textures/fire.png",
                                        "link.png"};
    const std::string surface = "--definitions my.noise --exchange string.txt";
    const std::vector<std::string> settings{"my.noise", "string.txt"};
    const std::string play = "play s.scenario --game g --game p.pk3 --module m.qvm";
    const std::vector<std::string> played{"s.scenario", "m.qvm", "m.map", "p.pk3", "g/maps/arena.bsp"};
    std::vector<Aim> aims{
        {"info --game g arena -o @", game},
        {"info g -o @", game},
        {"info red.xnb --schema my.schema -o @", {"red.xnb", "my.schema"}},
        {"ls --game g -o @", game},
        {"ls --game p.pk3 -o @", {"p.pk3"}},
        {"ls --game farm -o @", {"p.pk3", "farm/linked.pk3"}},
        {"which --game g arena -o @", game},
        {"extract --game g '*' --overwrite -o @", {"g"}},
        {"extract --game g --game other.pk3 '*' --overwrite -o @", {"g"}},
        {"report --game g arena -o @", game},
        {"report x/Models/Thing.xnb -o @", {"x/Models/Thing.xnb", "x/Lit.fxb", "x/Skin.png"}},
        {"compare a.png b.png -o @", {"a.png", "b.png"}},
        {"compare a.png - --difference @ < b.png", {"a.png", "b.png"}, "fresh.png"},
        {"export texture.png -o @", {"texture.png"}, "fresh.png"},
        {"export --game g red.xnb -o @", {"g/textures/fire.png", "link.png"}, "fresh.png"},
        {"export --game x Other.xnb --overwrite -o @", {"x"}},
        {"check g -o @", game},
        {"check ./g/maps/arena.bsp -o @", game},
        {"check --game g arena --pack @", game},
        {"check --game p.pk3 arena --pack @", {"p.pk3"}},
        {"load --game g arena -o @", game},
        {"load g/maps/arena.bsp -o @", game},
        {"query --game g arena -o @ < queries", {"queries", "g/maps/arena.bsp"}},
        {"cm build --game d hall -o @", {"d/maps/hall.map", "d/maps/hall.proc", "d/materials/all.mtr"}},
        {"cm build d/maps/hall.map -o @", {"d/maps/hall.map", "d/maps/hall.proc", "d/materials/all.mtr"}},
        {"qvm disasm m.qvm -o @", {"m.qvm", "m.map"}},
        {"qvm asm one.s -o @", {"one.s"}},
        {"qvm asm - -o other.qvm --map @ < one.s", {"one.s"}},
        {"qvm call m.qvm vmMain -o @", {"m.qvm", "m.map"}},
        {play + " -o @", played},
        {play + " --states @", played},
        {play + " --system-calls @", played},
        {"play d.scenario --game g --module m.dm_71 --demo @", {"m.dm_71"}, "fresh.dm_71"},
        {"demo states a.dm_68 -o @", {"a.dm_68"}},
        {"demo cut a.dm_68 -o @", {"a.dm_68"}, "fresh.dm_68"},
        {"export --game g arena --module items.glb -o @", {"items.glb"}, "fresh.glb"},
        {"urt position show positions -o @", {"positions/m/AB.pos"}},
        {"urt position write --from positions/m/AB.pos --name Al -o @", {"positions/m/AB.pos"}},
        {"xnb unpack x/Other.xnb --schema x/Other.json --overwrite -o @", {"x"}},
        {"xnb pack a.png --schema schema.xnb -o @", {"schema.xnb"}, "fresh.xnb"},
        {"xnb pack named.json -o @", {"picture.xnb"}, "fresh.xnb"},
        {"xnb schema Game.dll -o @", {"Game.dll"}},
        {"factorio decode string.txt -o @", {"string.txt"}},
        {"factorio encode string.json -o @", {"string.json"}},
        {"factorio settings --settings settings.json -o @", {"settings.json"}},
        {"factorio eval " + surface + " x -o @ < points", {"points", "my.noise", "string.txt"}},
        {"factorio cliffs " + surface + " --planet vulcanus --area=0,0,8,8 --resources ores -o @",
         {"ores", "my.noise", "string.txt"}},
        {"factorio tiles " + surface + " --area=0,0,8,8 -o @", settings},
        {"factorio entities " + surface + " --area=0,0,8,8 -o @", settings},
        {"factorio preview --seed 1 --size 8 --definitions noise.png -o @", {"noise.png"}, "fresh.png"},
        {"factorio search " + surface + " --seeds 1 --where 'max(x) > 0 within 4' -o @", settings},
#ifdef URTEXT_OPENGL
        {"render --game g arena --size 8x8 -o @", {"g/textures/fire.png", "link.png"}, "fresh.png"},
        {"render g/maps/arena.bsp --size 8x8 -o @", {"g/textures/fire.png", "link.png"}, "fresh.png"},
        {"render x/Models/Thing.xnb --size 8x8 --param sky=a.png -o @", {"a.png", "x/Skin.png"}, "fresh.png"},
#endif
    };
    if (exists(command_path().replace_filename("urtext-view"))) {
        for (const std::string target : {"--game g arena", "g/maps/arena.bsp"})
            aims.push_back(
                {"view " + target + " --size 8x8 --keys F12 -o @", {"g/textures/fire.png"}, "fresh.png"});
    }
    return aims;
}

TEST_F(Outputs, NoVerbReplacesAnyOfItsInputs) {
    write_all("x", sample_xna_game());
    write_all("d", hall_game());
    write_all(
        ".",
        {{"a.png", png_of(red)},
         {"b.png", png_of(red)},
         {"texture.png", read("red.xnb")},
         {"x/Other.xnb", read("red.xnb")},
         {"x/Other.png", png_of(green)},
         {"other.pk3", zip_of({{"wall.tga", "other"}})},
         {"my.schema", "\n"},
         {"x/Other.json", "\n"},
         {"schema.xnb", "\n"},
         {"picture.xnb", png_of(red)},
         {"named.json", xnbcli_json("Texture2DReader", R"({"format": 0, "export": "picture.xnb"})")},
         {"Game.dll", read_text(own_data("xna/Game.dll"))},
         {"queries", "leaf 0 0 0\n"},
         {"s.scenario", "map arena\nframes 1\n"},
         {"positions/m/AB.pos", "1,2,3,4,5,6\nBob"},
         {"d.scenario", "map arena\njoin 1\nframes 1\n"},
         {"m.dm_71", Puppet().module()},
         {"a.dm_68", sample_demo()},
         {"items.glb", item_module()},
         {"my.noise", "mine = 1\n"},
         {"noise.png", "mine = 1\n"},
         {"string.txt", exchange_text(sample_exchange_bytes())},
         {"string.json", R"({"version": [2, 0, 0, 0], "map_gen_settings": {"seed": 1}, "map_settings": {}})"},
         {"settings.json", "{}"},
         {"points", "0 0\n"},
         {"ores", "1 1 calcite\n"}});
    ASSERT_EQ(run("urtext qvm asm one.s -o m.qvm --map m.map && ln -s g/textures/fire.png link.png && "
                  "mkdir farm && ln -s ../p.pk3 farm/linked.pk3")
                  .status,
              0);
    const GameFiles before = files_in();
    for (const Aim& aim : every_output()) {
        const auto aimed_at = [&](const std::string& output) {
            std::string command = aim.command;
            return run("SDL_VIDEODRIVER=offscreen urtext " + command.replace(command.find('@'), 1, output));
        };
        for (const std::string& input : aim.inputs) {
            SCOPED_TRACE(aim.command + " at " + input);
            const Outcome outcome = aimed_at(input);
            EXPECT_GE(outcome.status, 2);
            EXPECT_THAT(outcome.err, HasSubstr("not replaced: it is an input"));
            for (const auto& [name, content] : before) ASSERT_EQ(read(name), content) << name;
        }
        const Outcome fresh = aimed_at(aim.fresh);
        EXPECT_TRUE(fresh.status <= 1 && has(aim.fresh)) << aim.command << ": " << fresh.err;
        remove_all(path() / aim.fresh);
    }
}

TEST_F(Outputs, ThatTestKnowsEveryVerbThatReadsAFile) {
    const std::set<std::string> read_none{
        "cache list", "cache clear", "manual", "urt userinfo",
        "urt scan",   "urt session", "render", "view"};  // The last two are there if they are built.
    const std::vector<std::string> verbs = split(run(R"(urtext manual | sed -n 's/^\.SS \\&//p')").out, '\n');
    EXPECT_GT(verbs.size(), 25U);
    for (const std::string& verb : verbs) {
        const auto is_of_verb = [&](const Aim& aim) { return aim.command.starts_with(verb); };
        EXPECT_TRUE(read_none.contains(verb) || std::ranges::any_of(every_output(), is_of_verb)) << verb;
    }
}

TEST_F(Outputs, AFileThatWasNotReadMayBeReplacedBesideALooseTarget) {
    EXPECT_EQ(run("cd g/maps && urtext export arena.bsp -o arena.glb && urtext export arena.bsp --collision "
                  "-o arena.glb && "
                  "for again in 1 2; do urtext report arena.bsp -o ../textures/report.png; done")
                  .status,
              0);
    EXPECT_EQ(run("mkdir quake3 && for again in 1 2; do urtext ls --game g --engine quake3 -o quake3/list && "
                  "echo 0 0 | urtext factorio eval --seed 1 x -o x || exit; done")
                  .status,
              0);
}

TEST_F(Outputs, TwoNeverShareAName) {
    write("a.png", png_of(red));
    write("s.scenario", "map arena\n");
    ASSERT_EQ(run("ln -s same link && mkdir d").status, 0);
    for (const std::string command :
         {"qvm asm one.s -o same --map same", "qvm asm one.s -o same --map d/../SAME",
          "qvm asm one.s -o same --map link", "compare a.png a.png -o same.png --difference same.png",
          "check --game g arena --pack same -o ./same",
          "play s.scenario --game g --states same --system-calls same"}) {
        const Outcome outcome = run("urtext " + command);
        EXPECT_EQ(outcome.status, 2) << command;
        EXPECT_THAT(outcome.err, HasSubstr("has the same name"));
        EXPECT_FALSE(has("same") || has("same.png"));
    }
    EXPECT_EQ(run("urtext qvm asm one.s -o /dev/null --map /dev/null").status, 0);
}

TEST_F(Outputs, ExportsWhoseNamesWouldClashAreAllKept) {
    XnbBuilder builder;
    const std::string list =
        builder.id("ListReader`1[[Microsoft.Xna.Framework.Graphics.Texture2D]]") + bytes_of(2);
    const auto texture = [&](Rgba color) {
        return builder.id("Texture2DReader") + bytes_of(0, 1, 1, 1) + sized(texel_of(color));
    };
    const std::string root = list + texture(red) + texture(green);
    write("clash/tiles.xnb", builder.file(root));
    write("clash/tiles.0.xnb", texture_xnb(0, 1, 1, texel_of(blue)));
    write_all("twins", {{"Tile.xnb", read("red.xnb")}, {"tile.xnb", read("green.xnb")}});
    for (const std::string jobs : {"1", "4"}) {
        ASSERT_EQ(
            run(fmt::format(
                    "rm -rf a b; urtext export clash -o a --jobs {0} && urtext export twins -o b --jobs {0}",
                    jobs))
                .status,
            0);
        EXPECT_THAT((std::array{color_of(read("a/tiles.0.png")), color_of(read("a/tiles.xnb.0.png")),
                                color_of(read("a/tiles.xnb.1.png"))}),
                    ElementsAre(blue, red, green));
        EXPECT_THAT((std::array{color_of(read("b/Tile.png")), color_of(read("b/tile.xnb.png"))}),
                    ElementsAre(red, green));
    }
}

TEST_F(Outputs, ExtractWritesOneOfTwoNamesThatDifferInCaseAndFailsForTheOther) {
    write_all("twins", {{"A.txt", "upper"}, {"a.txt", "lower"}});
    const Outcome outcome = run("urtext extract --game twins '*' -o out");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("out/a.txt: not written"));
    EXPECT_THAT(files_in("out"), ElementsAre(Key("A.txt")));
}

TEST_F(Outputs, AFileThatTheUserDidNotNameIsReplacedOnlyByEqualContentOrOnRequest) {
    for (const auto& [command, file] : {std::pair("urtext export red.xnb -o out", "out/red.png"),
                                        {"urtext extract --game p.pk3 '*' -o out", "out/wall.tga"}}) {
        ASSERT_EQ(run(command).status, 0);
        const std::string made = read(file);
        EXPECT_THAT(run(command).out, HasSubstr(file));
        EXPECT_EQ(run(command).status, 0);

        const std::string edited(made.size(), 'x');
        write(file, edited);
        const Outcome refused = run(command);
        EXPECT_EQ(refused.status, 3);
        EXPECT_THAT(refused.err,
                    HasSubstr(file + std::string(": not replaced: it has other content; --overwrite")));
        EXPECT_EQ(read(file), edited);
        EXPECT_EQ(run(command + std::string(" --overwrite")).status, 0);
        EXPECT_EQ(read(file), made);
    }
    write("red.png", "master");
    EXPECT_EQ(run("urtext export red.xnb -o .").status, 3);
    EXPECT_EQ(read("red.png"), "master");
    EXPECT_EQ(run("urtext export red.xnb -o red.png").status, 0);
    EXPECT_EQ(color_of(read("red.png")), red);
}

TEST_F(Outputs, ExtractSaysWhatTheEngineWithholds) {
    write("c.pk3", zip_of({{"autoexec.cfg", "bind"}, {"Q3Config.cfg", "seta"}, {"a.txt", "a"}}));
    const Outcome outcome = run("urtext extract --game c.pk3 '*' -o out");
    EXPECT_THAT(outcome.err, HasSubstr("c.pk3(autoexec.cfg): left out"));
    EXPECT_THAT(outcome.err, HasSubstr("c.pk3(Q3Config.cfg): left out"));
    EXPECT_THAT(files_in("out"), ElementsAre(Key("a.txt")));
}

TEST_F(Outputs, AnEmptyValueNeverTakesTheNextWord) {
    write("a.png", png_of(red));
    write("s.scenario", "map arena\n");
    const GameFiles before = files_in();
    for (const std::string command :
         {"info --output= a.png red.xnb", "check --game g --pack= p.pk3 arena", "export red.xnb -o ''",
          "play --game g --home= g s.scenario", "info --jobs= 1 a.png"})
        EXPECT_EQ(run("urtext " + command).status, 2) << command;
    EXPECT_EQ(files_in(), before);
    EXPECT_EQ(run("urtext urt session --ignore= 1,2,3,4,5,6,7,8,9").out,
              run("urtext urt session 1,2,3,4,5,6,7,8,9").out);
    EXPECT_THAT(run("urtext urt userinfo --json -- '\\--output=\\x' --output=").out,
                HasSubstr(R"("value":"x")"));
    EXPECT_EQ(run("urtext urt position write --at 1,2,3 --name --map= | tail -n 1").out, "--map=");
}

TEST_F(Outputs, AlphaIsStraightUnlessTheFlagSaysNo) {
    write("half.xnb", texture_xnb(0, 1, 1, texel_of({128, 128, 128, 128})));
    for (const auto& [flag, level] : {std::pair<std::string, std::uint8_t>("", 255),
                                      {"--unpremultiply", 255},
                                      {"--no-unpremultiply", 128}}) {
        ASSERT_EQ(run("urtext export half.xnb -o a.png " + flag).status, 0);
        EXPECT_EQ(color_of(read("a.png")), (Rgba{level, level, level, 128})) << flag;
    }
}

TEST_F(Outputs, WordsAreTakenAsTyped) {
    EXPECT_THAT(run("urtext urt userinfo --json '\\[a,b]\\x' '[a,b]'").out, HasSubstr(R"("value":"x")"));
    EXPECT_THAT(run("cp red.xnb '[red]' && urtext info --json '[red]'").out, HasSubstr(R"("file":"[red]")"));
    EXPECT_THAT(run("urtext factorio preview --seed 1 --size 010 -o a.png && urtext info --json a.png").out,
                HasSubstr(R"("width":10,)"));
}

TEST_F(Outputs, LinksAndDescriptorsAreWrittenThrough) {
    const std::string listing = run("urtext ls --game g").out;
    ASSERT_EQ(
        run("mkdir out && ln -s later out/link && urtext ls --game g -o out/link && test -L out/link").status,
        0);
    EXPECT_EQ(read("out/later"), listing);
    EXPECT_EQ(run("(echo head; urtext ls --game g -o /dev/stdout; echo tail) > log; cat log").out,
              "head\n" + listing + "tail\n");
    EXPECT_EQ(run("(read -r first; urtext factorio eval --seed 1 x)", "1 0\n3 0\n").out, "3\n");
}

TEST_F(Outputs, AReplacedFileKeepsItsOwnerAndMode) {
    // Only root can give a file away.
    const std::string owner = geteuid() == 0 ? "65534:65534" : fmt::format("{}:{}", geteuid(), getegid());
    for (const auto& [command, file] :
         {std::pair("ls --game g -o mine", "mine"),
          {"urt position write . --map m --guid AB --at 5,6,7", "m/AB.pos"},
          {"extract --game p.pk3 wall.tga --overwrite -o out", "out/wall.tga"}}) {
        write(file, "1,2,3,4,5,6\n");
        EXPECT_EQ(
            run(fmt::format(
                    "chown {2} {1} && chmod 640 {1} && urtext {0} > /dev/null && stat -c '%u:%g %a' {1}",
                    command, file, owner))
                .out,
            owner + " 640\n");
        EXPECT_NE(read(file), "1,2,3,4,5,6\n");
    }
}

TEST_F(Outputs, AFileThatIsReadOnlyOrAnothersIsNotReplaced) {
    // Root keeps its identity, and loses its right to override permissions.
    const std::string as_user = geteuid() == 0 ? "setpriv --bounding-set=-all --inh-caps=-all " : "";
    write("kept", "old");
    write("closed/open", "old");
    EXPECT_THAT(run("chmod 444 kept && " + as_user + "urtext ls --game g -o kept").err,
                HasSubstr("kept: cannot write: Permission denied"));
    EXPECT_THAT(
        run("chmod 555 closed; " + as_user + "urtext ls --game g -o closed/open; chmod 755 closed").err,
        HasSubstr("cannot write in the folder closed"));
    if (geteuid() == 0) {
        EXPECT_THAT(
            run("chmod 666 kept && chown 65534 kept && " + as_user + "urtext ls --game g -o kept").err,
            HasSubstr("could not keep its owner"));
    }
    EXPECT_EQ(read("kept") + read("closed/open"), "oldold");
}

TEST_F(Outputs, APipeThatWasMadeNonBlockingIsWaitedFor) {
    // dd leaves those flags on the pipes, which the next program shares.
    const Outcome outcome =
        run("(sleep 0.3; seq -f '%g 0' 100000) | (dd count=0 iflag=nonblock oflag=nonblock status=none; "
            "urtext factorio eval --seed 1 x) | (sleep 1; wc -l)");
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(outcome.out, "100000\n");
}

TEST_F(Outputs, EditingAPositionKeepsAllThatWasNotGiven) {
    write("extra.pos", "1.0,2.0,3.0,0.0,90.0,0.0,250,7\nBob\nthird line\n");
    write("windows.pos", "1.0,2.0,3.0,0.0,90.0,0.0,\r\nBob\r\nthird\r\n");
    write("mac.pos", "1.0,2.0,3.0,0.0,90.0,0.0\rBob\rthird\r");
    const std::string from = "urtext urt position write --from ";
    EXPECT_EQ(run(from + "extra.pos --angles 1,2,3").out,
              "1.0,2.0,3.0,1.000000,2.000000,3.000000,250,7\nBob\nthird line\n");
    EXPECT_EQ(run(from + "extra.pos --name Al").out, "1.0,2.0,3.0,0.0,90.0,0.0,250,7\nAl\nthird line\n");
    EXPECT_EQ(run(from + "windows.pos --name Al").out, "1.0,2.0,3.0,0.0,90.0,0.0,\r\nAl\r\nthird\r\n");
    EXPECT_EQ(run(from + "mac.pos --name Al").out, "1.0,2.0,3.0,0.0,90.0,0.0\rAl\rthird\r");
    for (const std::string place : {"out --map m --guid AB", "-o out/m/AB.pos"}) {
        write("out/m/AB.pos", read("extra.pos"));
        EXPECT_EQ(run("urtext urt position write --at 5,6,7 " + place).status, 0);
        EXPECT_EQ(read("out/m/AB.pos"), "5.000000,6.000000,7.000000,0.0,90.0,0.0,250,7\nBob\nthird line\n");
    }
}

}  // namespace
}  // namespace urtext::testing

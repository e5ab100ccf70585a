// Every verb, with names that no code page holds. These tests need no shell, so that they run on every
// platform.
#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "portable/workplace.hpp"
#include "support/modules.hpp"
#include "urtext/image/image.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;
using Json = nlohmann::json;

class AnyScript : public Workplace {
protected:
    AnyScript() {
        GameFiles files = sample_quake3_game();
        files["maps/日.bsp"] = files.extract("maps/arena.bsp").mapped();
        write("base/пак.pk3", zip_of(files));
        write("base/sound/ä.txt", "loose");
    }

    /// Runs a verb on the game, and expects it to succeed.
    std::string on_game(std::vector<std::string> words, std::string_view input = {}) const {
        words.insert(words.end(), {"--game", game});
        return succeed(words, input);
    }

    std::size_t colors_in(std::string_view name) const {
        const Image image = value_of(decode_png(as_bytes(read(name))));
        return std::set(image.pixels.begin(), image.pixels.end()).size();
    }

    const std::string game = path_of("base");
};

TEST_F(AnyScript, FilesAreListedFoundAndExtracted) {
    EXPECT_THAT(on_game({"ls"}), AllOf(HasSubstr("maps/日.bsp\n"), HasSubstr("sound/ä.txt\n")));
    EXPECT_THAT(on_game({"which", "maps/日.bsp"}), HasSubstr(game + "/пак.pk3"));
    EXPECT_THAT(on_game({"info", "/maps/日.bsp"}), HasSubstr("пак.pk3"));
    EXPECT_EQ(on_game({"extract", "sound/*", "-o", path_of("出")}), path_of("出/sound/ä.txt") + '\n');
    EXPECT_EQ(read("出/sound/ä.txt"), "loose");
}

TEST_F(AnyScript, AGameIsChecked) {
    const Outcome before = run_urtext({"check", "--json", "--game", game, "-o", path_of("известно.json")});
    EXPECT_LE(before.status, 1) << before.err;
    write("base/scripts/ö.shader", "wall\n{\n");
    const Outcome after = run_urtext({"check", "--game", game, "--baseline", path_of("известно.json")});
    EXPECT_EQ(after.status, 1);
    EXPECT_THAT(after.out, HasSubstr(game + "/scripts/ö.shader"));
}

TEST_F(AnyScript, ACheckTellsWhatOnlyWindowsFinds) {
    GameFiles files = sample_quake3_game();
    files["Textures/fire.png"] = files.extract("textures/fire.png").mapped();
    for (const auto& [name, content] : files) write("loose/" + name, content);
    EXPECT_THAT(run_urtext({"check", "arena", "--game", path_of("loose")}).out,
                HasSubstr(R"("textures/fire.tga" is found on Windows only)"));
}

TEST_F(AnyScript, ALevelIsPacked) {
    const Outcome packed =
        run_urtext({"check", "日", "--game", game, "--pack-all", "--pack", path_of("包.pk3")});
    EXPECT_THAT(succeed({"ls", "--game", path_of("包.pk3")}), HasSubstr("maps/日.bsp\n")) << packed.err;
}

TEST_F(AnyScript, ALevelIsExportedByNameAndByPath) {
    on_game({"export", "日", "-o", path_of("出/ä.glb")});
    EXPECT_TRUE(read("出/ä.glb").starts_with("glTF"));
    on_game({"extract", "*", "-o", path_of("散")});
    EXPECT_EQ(succeed({"export", path_of("散/maps/日.bsp"), "-o", path_of("二")}),
              path_of("二/日.glb") + '\n');
    EXPECT_EQ(read("二/日.glb"), read("出/ä.glb"));
    EXPECT_EQ(Json::parse(succeed({"info", "--json", path_of("散/maps/日.bsp")}))["file"],
              path_of("散/maps/日.bsp"));
}

TEST_F(AnyScript, ReportsAreWrittenAndCompared) {
    on_game({"report", "日", "-o", path_of("ä.txt")});
    EXPECT_EQ(read("ä.txt"), on_game({"report", "日"}));
    EXPECT_EQ(run_urtext({"compare", path_of("ä.txt"), "-"}, read("ä.txt")).status, 0);
}

TEST_F(AnyScript, ALevelLoadsWarm) {
    const auto load = [&] {
        return Json::parse(on_game({"load", "日", "--json", "--cache", path_of("倉")}));
    };
    const Json cold = load();
    const Json warm = load();
    EXPECT_EQ(cold["hits"], 0);
    EXPECT_GT(cold["writes"], 0);
    EXPECT_EQ(warm["hits"], cold["writes"]);
    EXPECT_EQ(warm["misses"], 0);
    EXPECT_EQ(warm["digest"], cold["digest"]);
    EXPECT_THAT(succeed({"cache", "list", "--cache", path_of("倉")}), HasSubstr("maps/日"));
    succeed({"cache", "clear", "--cache", path_of("倉")});
    EXPECT_EQ(load()["hits"], 0);
}

TEST_F(AnyScript, AMapAnswersQueriesFromAWindowsText) {
    EXPECT_EQ(on_game({"query", "日"}, "contents 9000 0 0 0\r\ncontents 9000 0 0 0\r\n"), "0\n0\n");
}

TEST_F(AnyScript, AModuleIsAssembledAndCalledOnBothVms) {
    write("ä.s", "divide: ENTER 8; LOCAL 16; LOAD4; LOCAL 20; LOAD4; DIVI; LEAVE 8\n");
    succeed({"qvm", "asm", path_of("ä.s"), "-o", path_of("ä.qvm"), "--map", path_of("ä.map")});
    for (const char* const vm : {"jit", "interpreter"}) {
        const std::string called =
            succeed({"qvm", "call", path_of("ä.qvm"), "divide", "84", "2", "--json", "--vm", vm});
        EXPECT_EQ(Json::parse(called)["result"], 42);
    }
    // Through the standard streams, no byte is taken for the end of a line or of the file.
    const std::string module = assembled("ENTER 8; CONST 0x1a0a0d0a; LEAVE 8");
    EXPECT_EQ(succeed({"qvm", "asm", "-", "-o", "-"}, succeed({"qvm", "disasm", "-"}, module)), module);
}

TEST_F(AnyScript, AScenarioIsPlayedInAHome) {
    write("ä.qvm", assembled("ENTER 8; CONST 0; LEAVE 8"));
    write("ä.scenario", "map 日\nframes 3\n");
    on_game({"play", path_of("ä.scenario"), "--module", path_of("ä.qvm"), "--home", path_of("家")});
    EXPECT_TRUE(is_directory(folder / u8"家"));
}

TEST_F(AnyScript, ANativeModuleIsRefusedWhereItCannotRun) {
    if (!is_cross_build) GTEST_SKIP() << "native modules run here";
    write("ä.scenario", "map 日\n");
    for (const char* const start : {"MZ", "\177ELF"}) {
        write("qagame", start + std::string(200, '\0'));
        const Outcome refused =
            run_urtext({"play", path_of("ä.scenario"), "--game", game, "--module", path_of("qagame")});
        EXPECT_EQ(refused.status, 3);
        EXPECT_THAT(refused.err, HasSubstr("a native game module runs only on Linux"));
    }
}

TEST_F(AnyScript, APositionIsSavedAndRead) {
    succeed({"urt", "position", "write", path_of("位"), "--map", "ut4_uptown", "--guid", "ABC", "--at",
             "100,-200,24.125"});
    EXPECT_THAT(succeed({"urt", "position", "show", path_of("位")}),
                AllOf(HasSubstr(path_of("位/")), HasSubstr("24.125")));
}

TEST_F(AnyScript, FactorioIsPreviewed) {
    succeed({"factorio", "preview", "--seed", "123456", "--size", "16", "--scale", "64", "-o",
             path_of("図.png")});
    EXPECT_GT(colors_in("図.png"), 1U);
}

TEST_F(AnyScript, AnErrorNamesItsFile) {
    const Outcome absent = run_urtext({"info", path_of("無.bsp")});
    EXPECT_EQ(absent.status, 3);
    EXPECT_THAT(absent.err, HasSubstr(path_of("無.bsp") + ": cannot open: No such file"));
    write("ä.s", "ENTER 8\nnonsense\n");
    EXPECT_THAT(run_urtext({"qvm", "asm", path_of("ä.s"), "-o", "-"}).err,
                HasSubstr(path_of("ä.s") + ": line 2: "));
}

#ifdef URTEXT_OPENGL
TEST_F(AnyScript, AMapIsDrawn) {
    succeed({"render", "--game", platform::to_utf8(baseoa()), "oa_dm1", "--size", "160x120", "-o",
             path_of("絵.png")});
    EXPECT_GT(colors_in("絵.png"), 1000U);
}
#endif

// Elsewhere the viewer has tests of its own.
#if defined(URTEXT_OPENGL) && defined(_WIN32)
TEST_F(AnyScript, AMapIsWalkedInAWindow) {
    const std::string openarena = platform::to_utf8(baseoa());
    succeed({"view", "--game", openarena, "oa_dm1", "--size", "160x120", "--no-cache", "--keys", "W:5,F12",
             "-o", path_of("窓.png")});
    EXPECT_GT(colors_in("窓.png"), 1000U);
}
#endif

}  // namespace
}  // namespace urtext::testing

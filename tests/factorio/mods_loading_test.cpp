// Finding mods, their order, their files and settings, and the cache.
#include "factorio/game.hpp"
#include "factorio/mods/mod_settings.hpp"
#include "factorio/tiny_game.hpp"
#include "level/cache/folder.hpp"
#include "support/zip_builder.hpp"

namespace urtext::testing {
namespace {

std::string needing(const std::string& dependencies) {
    return R"(, "dependencies": [)" + dependencies + "]";
}

/// A mod-settings.dat with these startup settings, each a name and its value's bytes.
std::string saved_settings(const std::vector<std::pair<std::string, std::string>>& settings) {
    const auto table = [](std::size_t size) { return std::string{5, 0, static_cast<char>(size), 0, 0, 0}; };
    const auto name = [](const std::string& text) {
        return std::string{0, static_cast<char>(text.size())} + text;
    };
    std::string bytes = std::string(9, '\0') + table(1) + name("startup") + table(settings.size());
    for (const auto& [key, value] : settings)
        bytes.append(name(key)).append(table(1)).append(name("value")).append(value);
    return bytes;
}

std::string saved_number(char number) {
    return {6, 0, number, 0, 0, 0, 0, 0, 0, 0};
}

TEST(ModLoading, GivesDefinitionsThatEvaluate) {
    TinyGame game;
    game.add_mod("a", "define('answer', 'x * ' .. 6)");
    const Surface surface = surface_of("nauvis", 1, {}, value_of(game.load()));
    EXPECT_THAT(value_of(value_of(surface.compile("answer")).at(std::array{Point{7, 0}})), ElementsAre(42));
    EXPECT_THAT(game.report.warnings, IsEmpty());
}

TEST(ModLoading, FindsTheDataFolder) {
    TinyGame game;
    game.add_mod("a", "error('not asked for')");
    game.options.mods.clear();
    std::filesystem::create_directory(game / "factorio.app");
    std::filesystem::copy(game / "game", game / "factorio.app/Contents",
                          std::filesystem::copy_options::recursive);
    for (const char* const path : {"game", "game/data", "factorio.app", "."}) {
        value_of(Definitions::from_game(game / path, game.options, &game.report));
        EXPECT_THAT(game.report.mods, ElementsAre("base 2.1.12")) << path;
    }
    EXPECT_THAT(error_of(Definitions::from_game(game / "mods")),
                HasSubstr("expected an install of Factorio"));
    EXPECT_EQ(Definitions::from_game(game / "absent").error().code, ErrorCode::not_found);
    game.options.mods = game / "absent";
    EXPECT_EQ(game.error().code, ErrorCode::not_found);
    game.options.mods = game / "mods/a";
    EXPECT_THAT(game.error().message, HasSubstr("expected a folder that holds mods"));
    EXPECT_THAT(TinyGame("1.1.110").error().message, HasSubstr("this is Factorio 1.1.110"));
}

TEST(ModLoading, OrdersByDepthAndThenByName) {
    TinyGame game;
    game.add_mod("a", "", needing(R"("? mod 9 >= 1.0", "(?) absent", "! other")"));
    game.add_mod("b", "", needing(R"("base", "~ a")"));
    game.add_mod("Mod 10", "");
    game.add_mod("mod 9", "");
    game.add_mod("0", "", needing(R"("+ a = 1.0.0")"));
    game.add_mod("z", "", needing(""));
    value_of(game.load());
    EXPECT_THAT(game.report.mods, ElementsAre("base 2.1.12", "z 1.0.0", "b 1.0.0", "mod 9 1.0.0",
                                              "Mod 10 1.0.0", "a 1.0.0", "0 1.0.0"));
}

TEST(ModLoading, RunsEachFileOfAllModsBeforeTheNext) {
    const TinyGame game;
    for (const std::string name : {"a", "b"}) {
        game.add_mod(name, "", R"(, "space_travel_required": true)");
        for (const char* const file : {"settings", "data", "data-updates", "data-final-fixes"})
            game.write(fmt::format("mods/{}/{}.lua", name, file),
                       fmt::format("assert(feature_flags.space_travel) trail = (trail or '') .. '{}{} ' "
                                   "define('answer', trail)",
                                   name, std::string_view(file).size()));
    }
    EXPECT_EQ(game.answer(), "a4 b4 a12 b12 a16 b16 ");
}

TEST(ModLoading, RefusesWhatTheGameRefuses) {
    for (const auto& [more, fault] :
         {std::pair(needing(R"("absent")"), R"(needs "absent", which is missing or disabled)"),
          std::pair(needing(R"("! b")"), R"(cannot run with "b")"),
          std::pair(needing(R"("? base > 2.1.12")"), R"(needs "base" > 2.1.12, but found 2.1.12)"),
          std::pair(needing(R"("b")"), "go in a circle"),
          std::pair(needing(R"("b => 1.0")"), "expected a dependency"),
          std::pair(std::string(R"(, "version": "1.x")"), "expected a version"),
          std::pair(std::string(R"(, "factorio_version": "2.0")"),
                    "is for Factorio 2.0, but the game is 2.1.12"),
          std::pair(std::string(","), "this is not JSON")}) {
        TinyGame game;
        game.add_mod("a", "", more);
        game.add_mod("b", "", needing(R"("? a")"));
        EXPECT_THAT(describe(game.error()), AllOf(HasSubstr("a/info.json"), HasSubstr(fault)));
    }
}

TEST(ModLoading, RefusesUtf16ByName) {
    for (const std::string file : {"a/info.json", "mod-list.json"}) {
        TinyGame game;
        game.add_mod("a", "");
        game.write("mods/" + file, std::string("\xff\xfe{\0}\0", 6));
        EXPECT_THAT(describe(game.error()), HasSubstr(file + ": line 1: the text is UTF-16"));
    }
}

TEST(ModLoading, ChoosesAmongArchivesByTheList) {
    TinyGame game;
    for (const std::string version : {"1.9.0", "1.10.0"})
        game.write("mods/a_" + version + ".zip",
                   build_zip({{"any/info.json", TinyGame::info("a", {}, version)},
                              {"any/data.lua", "define('answer', require('lib.version'))"},
                              {"any/lib/version.lua", "return '" + version + "'"}}));
    EXPECT_EQ(game.answer(), "1.10.0");
    game.write("mods/broken_1.0.0.zip", "no archive");
    EXPECT_THAT(game.error().place.file, HasSubstr("broken_1.0.0.zip"));

    game.write("mods/notes.txt", "");
    const std::string list =
        R"({"mods": [{"name": "broken", "enabled": false}, {"name": "gone", "enabled": true},
                                          {"name": "a", "enabled": true, "version": )";
    game.write("mods/mod-list.json", list + R"("1.9.0"}]})");
    EXPECT_EQ(game.answer(), "1.9.0");
    value_of(game.load());
    EXPECT_THAT(text_of(game.report.warnings),
                AllOf(HasSubstr("notes.txt: this is no mod"), HasSubstr("\"gone\" is enabled")));
    game.write("mods/mod-list.json", list + R"("3.0.0"}]})");
    EXPECT_THAT(game.error().message, HasSubstr("listed with version 3.0.0"));
}

TEST(ModLoading, ReadsTextAsPeopleSaveIt) {
    const TinyGame game;
    const std::string mark = "\xEF\xBB\xBF";
    game.add_mod("a", mark + "-- caf\xE9\r\ndefine('answer', [[1\r\n]])\r\n");
    game.write("mods/a/info.json", mark + TinyGame::info("a", ",\r\n\t\"author\": \"Ren\xE9\"") + "\r\n");
    game.write("mods/mod-list.json", mark + "{\"mods\": []}\r\n");
    EXPECT_EQ(game.answer(), "1\n");
}

TEST(ModLoading, RequiresByTheGamesRules) {
    const TinyGame game;
    for (const std::string file :
         {"mods/a/one", "mods/a/two", "mods/a/sub/one", "mods/b/one", "mods/b/v1.2/one",
          "game/data/core/lualib/two", "game/data/core/lualib/three"})
        game.write(file + ".lua", "runs = (runs or 0) + 1 return '" + file + "'");
    game.add_mod("a", "require('sub.main')");
    game.write("mods/a/sub/main.lua", R"(
        found = {require("one"), require("two"), require("three"), require("__b__.one"), require("__b__/v1.2/one.lua")}
        assert(require("__a__/sub/one") == found[1] and require("./one.lua") == found[1] and runs == 5))");
    game.add_mod("b", "require('one') assert(runs == 6) define('answer', table.concat(found, ' '))");
    EXPECT_EQ(game.answer(),
              "mods/a/sub/one mods/a/two game/data/core/lualib/three mods/b/one mods/b/v1.2/one");
}

TEST(ModLoading, StandsInForPicturesOnlyWhereTheGameHasNone) {
    TinyGame game;
    game.add_mod(
        "a",
        "define('answer', require('__base__.graphics.tree').width + #require('__base__/sound/wind').type)");
    EXPECT_TRUE(game.load());
    game.write("game/data/core/graphics/empty.png", "");
    EXPECT_THAT(game.error().message, HasSubstr("not found"));
}

TEST(ModLoading, NamesAllOfALongPathThatIsMissing) {
    const std::string path = "__a__/graphics/entity/steam-geyser/steam-geyser-animation";
    TinyGame game;
    game.add_mod("a", "require '" + path + "'");
    EXPECT_THAT(game.error().message, HasSubstr(path));
}

TEST(ModLoading, GivesStartupSettingsTheirSavedValues) {
    TinyGame game;
    game.add_mod("a", R"(local s = settings.startup
        define("answer", table.concat({s.saved.value, s.large.value, s.word.value, tostring(s.forced.value),
                                       s.colour.value.g, s.colour.value.a, tostring(s.late)}, " ")))");
    game.write("mods/a/settings.lua", R"(data:extend{
        {type = "int-setting", name = "saved", setting_type = "startup", default_value = 1},
        {type = "double-setting", name = "large", setting_type = "startup", default_value = 2, maximum_value = 9},
        {type = "string-setting", name = "word", setting_type = "startup", default_value = "a", allowed_values = {"a", "b"}},
        {type = "bool-setting", name = "forced", setting_type = "startup", default_value = true, hidden = true, forced_value = false},
        {type = "color-setting", name = "colour", setting_type = "startup", default_value = {0, 51, 255}},
        {type = "int-setting", name = "late", setting_type = "runtime-global", default_value = 1}})");
    EXPECT_EQ(game.answer(), "1 2 a false 0.2 1 nil");
    const std::string saved = saved_settings({{"saved", saved_number(7)},
                                              {"large", saved_number(10)},
                                              {"word", std::string{3, 0, 0, 1, 'b'}},
                                              {"forced", std::string{1, 0, 1}}});
    game.write("mods/mod-settings.dat", saved);
    EXPECT_EQ(game.answer(), "7 2 b false 0.2 1 nil");
    value_of(game.load());
    EXPECT_THAT(text_of(game.report.warnings),
                HasSubstr("mod-settings.dat: the setting \"large\" does not allow 10"));
    for (std::size_t size = 0; size < saved.size(); ++size) {
        game.write("mods/mod-settings.dat", saved.substr(0, size));
        EXPECT_THAT(describe(game.error()), HasSubstr("mod-settings.dat: byte "));
    }
}

TEST(ModCache, HoldsWhileAllThatWasAskedForIsTheSame) {
    TinyGame game;
    game.options.cache.enabled = true;
    game.add_mod("a", "local _, n = pcall(require, 'extra') define('answer', tonumber(n) or 1)");
    const auto expect_run_once = [&](float answer) {
        for (const bool is_second : {false, true}) {
            const Surface surface = surface_of("nauvis", 1, {}, value_of(game.load()));
            EXPECT_EQ(game.report.was_cached, is_second);
            EXPECT_THAT(value_of(value_of(surface.compile("answer")).at(std::array{Point{}})),
                        ElementsAre(answer));
        }
    };
    expect_run_once(1);
    game.write("mods/a/extra.lua", "return 2");
    expect_run_once(2);
    game.write("mods/a/extra.lua", "return 3");
    expect_run_once(3);
    game.write("mods/mod-settings.dat", saved_settings({{"any", saved_number(1)}}));
    expect_run_once(3);
    game.add_mod("b", "define('answer', 4)");
    expect_run_once(4);
    game.write("mods/b/control.lua", "-- No stage reads this.");
    value_of(game.load());
    EXPECT_TRUE(game.report.was_cached);
}

TEST(ModCache, IsPartOfTheLevelCacheAndSurvivesDamage) {
    TinyGame game;
    value_of(game.load());
    EXPECT_FALSE(exists(game / "cache"));
    game.options.cache.enabled = true;
    value_of(game.load());
    const std::vector<level::CacheFile> files = value_of(level::list_cache(game / "cache"));
    ASSERT_EQ(files.size(), 1U);
    EXPECT_EQ(files[0].load->level, "Factorio 2.1.12");
    const std::string name = "cache/" + platform::to_utf8(files[0].path.filename());
    const std::string whole = read_text(files[0].path);
    for (std::size_t at = 8; at < whole.size(); at += 97) {
        std::string damaged = whole;
        damaged[at] ^= 1;
        game.write(name, at % 2 == 0 ? damaged : whole.substr(0, at));
        value_of(game.load());
        EXPECT_FALSE(game.report.was_cached) << at;
    }
    game.options.cache.folder = game.write("file", "");
    value_of(game.load());
    EXPECT_THAT(text_of(game.report.warnings), HasSubstr("not cached"));
}

TEST_F(FactorioCorpus, ReadsAPlayersModSettings) {
    const Property saved = read_mod_settings(as_bytes(read_text(file("world/mods/mod-settings.dat"))));
    const std::vector<TableRow> rows = read_table(file("world/mods/mod-settings.tsv"));
    std::size_t count = 0;
    for (const Property& section : saved.members) count += section.members.size();
    EXPECT_EQ(count, rows.size());
    for (const TableRow& row : rows)
        EXPECT_EQ(nlohmann::json::parse(json_of(saved[row.at("section")][row.at("name")]["value"])),
                  nlohmann::json::parse(row.at("value")))
            << row.at("name");
}

TEST(StockGame, HasAllItsExpressionsAndFunctions) {
    if (!external()) GTEST_SKIP() << "no external tier";
    const ModSet set = find_mods(*game_folder("2.1.12"), {});
    std::vector<std::string> order;
    order.reserve(set.mods.size());
    for (const Mod& mod : set.mods) order.push_back(mod.info.name);
    EXPECT_THAT(order, ElementsAre("core", "base", "elevated-rails", "recycler", "quality", "space-age"));
    const nlohmann::json data = nlohmann::json::parse(run_stages(set, {}).json);
    EXPECT_EQ(data["noise-expression"].size(), 505U);
    EXPECT_EQ(data["noise-function"].size(), 48U);
}

TEST(StockGame, HasFivePlanetsAndTheBuiltInNauvis) {
    if (!external()) GTEST_SKIP() << "no external tier";
    const auto elevation = [](const Definitions& definitions) {
        return value_of(
            value_of(surface_of("nauvis", 7, {}, definitions).compile("elevation")).on({{-40, 300}, 32, 32}));
    };
    for (const char* const version : {"2.0.77", "2.1.12"}) {
        const Definitions& game = *game_definitions(version);
        EXPECT_THAT(error_of(game.settings("?", 0)), HasSubstr("aquilo, fulgora, gleba, nauvis, vulcanus"));
        EXPECT_EQ(elevation(game), elevation(stock())) << version;
    }
}

}  // namespace
}  // namespace urtext::testing

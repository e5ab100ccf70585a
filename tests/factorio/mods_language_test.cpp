// The Lua that a mod sees.
#include "factorio/tiny_game.hpp"

namespace urtext::testing {
namespace {

TEST(ModLua, GivesWhatTheGamesOwnLuaGives) {
    const std::string keys = R"(
        local function keys(t)
          local all = {}
          for key in pairs(t) do all[#all + 1] = tostring(key) end
          return table.concat(all, ",")
        end )";
    const std::vector<TableRow> rows = read_table(own_data("factorio/game-lua.tsv"));
    ASSERT_GT(rows.size(), 30U);
    for (const TableRow& row : rows)
        EXPECT_EQ(results_of(keys + row.at("program")), row.at("results")) << row.at("name");
}

TEST(ModLua, ComputesAConstantPowerLikeAnyOther) {
    // With this many constants, the base is loaded between the exponent and the power.
    std::string program = "local same, x = 0, 0";
    for (int i = 1; i <= 400; ++i)
        program += fmt::format(" x = {0}.3 if {0}.3 ^ 1.7 == math.pow(x, 1.7) then same = same + 1 end", i);
    EXPECT_EQ(results_of(program + " return same"), "400");
}

TEST(ModLua, HasTheGamesGlobals) {
    EXPECT_EQ(results_of("return mods.base, mods.a, mods.core, feature_flags.quality, table_size{1, a = 2}"),
              "2.1.12 1.0.0 nil false 2");
    EXPECT_EQ(results_of("return defines.direction.east, defines.direction.northnorthwest, "
                         "defines.constant.default_icon_size, defines.prototypes.item.ammo, "
                         "defines.inventory.fuel ~= defines.inventory.chest"),
              "4 15 64 0 true");
    EXPECT_EQ(results_of(
                  "return debug.getinfo(1, 'S').source, type(debug.traceback()), log('a'), bit32.bxor(5, 1)"),
              "@__a__/program.lua string nil 4");
}

TEST(ModLua, HasHelpers) {
    EXPECT_EQ(
        results_of("return helpers.game_version, helpers.stage, helpers.compare_versions('1.10.0', '1.9.9'), "
                   "helpers.evaluate_expression('2^(L-1) * 3L + max(1, 2)', {L = 4})"),
        "2.1.12 prototype 1 98");
    EXPECT_EQ(results_of(R"(local t = helpers.json_to_table('{"z": [1, null, {"b": true}], "a": "x"}')
                            return next(t), t.z[3].b, helpers.json_to_table("{"), helpers.table_to_json{z = {"y"}, a = true})"),
              R"(z true nil {"z":["y"],"a":true})");
    TinyGame game;
    game.add_mod("a", "pcall(function() return helpers.encode_string('a') end)");
    EXPECT_THAT(describe(game.error()), AllOf(HasSubstr("helpers.encode_string"), HasSubstr("--data")));
}

TEST(ModLua, SerpentWritesWhatItReads) {
    EXPECT_EQ(results_of(R"(return serpent.line{1, "a\n", z = {}, ["end"] = 1 / 0, b = true})"),
              R"({1, "a\n", b = true, ["end"] = 1/0, z = {}})");
    EXPECT_EQ(results_of(R"(local t = {0.1, deep = {[5] = "x"}}
                            t.self = t
                            local _, copy = serpent.load(serpent.dump(t))
                            local _, other = serpent.load(serpent.block(t))
                            return copy[1] == 0.1, copy.deep[5], other.deep[5])"),
              "true x x");
}

TEST(ModLua, RefusesAMapThatDependsOnWhatOnlyTheGameKnows) {
    for (const char* const program :
         {"define('a', math.random(1000))", "if math.random() < 0.0001 then define('a', 1) end",
          "if math.random(6) == 6 then define('a', 1) end", "define('a', (next(mods)))",
          "define('a', (next(defines.prototypes.item)))", "define('a', defines.inventory.fuel)",
          "assert(math.random(1000) > 1)"}) {
        TinyGame game;
        game.add_mod("a", program);
        EXPECT_THAT(describe(game.error()), AllOf(HasSubstr("math.random"), HasSubstr("--data"))) << program;
    }
    TinyGame game;
    game.add_mod("a", "define('hills', math.random(9))");
    EXPECT_THAT(game.error().message, HasSubstr("data.raw.noise-expression.hills.expression"));
}

TEST(ModLua, AcceptsChanceThatDoesNotReachTheMap) {
    const TinyGame game;
    game.add_mod("a", R"(
        repeat until math.random(3) == 2
        for name in pairs(mods) do define(name, 1) end
        data:extend{
          {type = "item", name = "coin", stack_size = math.random(100)},
          {type = "tree", name = "oak", autoplace = {order = "a"}, colors = {math.random()}, mined_sound = math.random()},
          {type = "optimized-decorative", name = "moss", autoplace = {probability_expression = math.random()}},
          {type = "optimized-decorative", name = "fern", autoplace = {probability_expression = "x"}}})");
    const nlohmann::json data = game.data();
    EXPECT_FALSE(data.contains("item"));
    EXPECT_EQ(data["tree"].dump(), R"({"oak":{"autoplace":{"order":"a"},"name":"oak","type":"tree"}})");
    EXPECT_TRUE(data["optimized-decorative"].contains("fern"));
    EXPECT_FALSE(data["optimized-decorative"].contains("moss"));
}

TEST(ModLua, WritesTablesAsTheDumpDoes) {
    const TinyGame game;
    game.add_mod(
        "a",
        R"(data:extend{{type = "tile", name = "t", list = {[3] = "c", [1] = "a"}, mixed = {"a", b = true},
                         empty = {}, third = 1 / 3, far = -math.huge, call = print}})");
    EXPECT_EQ(game.data()["tile"]["t"],
              nlohmann::json::parse(R"({"type": "tile", "name": "t", "list": ["a", "c"],
        "mixed": {"1": "a", "b": true}, "empty": {}, "third": 0.3333333333333333, "far": -1e308})"));
}

TEST(ModLua, PatternsHaveTheClassesOfTheCLocale) {
    EXPECT_EQ(results_of(R"(
        local all, counts = "", {}
        for code = 0, 255 do all = all .. string.char(code) end
        for name in ("acdglpsuwxzA"):gmatch(".") do counts[#counts + 1] = select(2, all:gsub("%" .. name, "")) end
        return table.concat(counts, ","))"),
              "52,33,10,94,26,32,6,26,62,22,1,204");
}

TEST(ModLua, PatternsMatchAsTheManualSays) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {R"x(("az-m"):match("[b-y]"))x", "m"},
        {R"x(("a$b"):match("a$b"))x", "a$b"},
        {R"x(("aba"):find("a$"))x", "3 3"},
        {R"x(("ab"):match("((a)b)"))x", "ab a"},
        {R"x(("aab ac"):match("(a+)c"))x", "a"},
        {R"x(("the end"):find("%f[%A]", 5))x", "8 7"},
        {R"x(("ab cc"):match("(%a)%1"))x", "c"},
        {R"x(("a"):match("a%b()"))x", "nil"},
        {R"x((pcall(string.match, "aa", "(a%1)")))x", "false"},
        {R"x((pcall(string.gsub, "a", "a", "%2")))x", "false"}};
    for (const auto& [call, results] : cases)
        EXPECT_EQ(results_of(std::string("return ") + call), results) << call;
}

}  // namespace
}  // namespace urtext::testing

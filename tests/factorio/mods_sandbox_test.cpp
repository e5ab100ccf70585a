// A mod is a stranger's program.
#include "factorio/tiny_game.hpp"
#include "platform/platform.hpp"

namespace urtext::testing {
namespace {

/// The program is the second line of the mod's data.lua.
void expect_stopped(const std::string& program, const std::string& reason) {
    TinyGame game;
    game.add_mod("a", "\n" + program);
    const Error error = game.error();
    EXPECT_EQ(error.code, ErrorCode::limit) << program;
    EXPECT_THAT(describe(error), AllOf(::testing::StartsWith("__a__/data.lua: line 2: "), HasSubstr(reason)))
        << program;
}

TEST(ModSandbox, StopsAnEndlessLoopHoweverItIsGuarded) {
    for (const char* const program :
         {"while true do end", "local function f() return f() end f()",
          "while true do pcall(function() while true do end end) end",
          "xpcall(function() while true do end end, function() while true do end end)",
          "xpcall(error, function() while true do end end)", "load(function() while true do end end)",
          "error(setmetatable({}, {__tostring = function() while true do end end}))",
          "table.sort({1, 2}, function() while true do end end)"})
        expect_stopped(program, "steps");
}

TEST(ModSandbox, CountsTheWorkOfTheLibrary) {
    for (const char* const program :
         {"return ('a'):rep(40):find(('a*'):rep(40) .. 'b')", "pcall(string.gsub, ('a'):rep(1e5), '.-b', '')",
          "for _ in ('('):rep(1e5):gmatch('%b()') do end",
          "string.find(('a'):rep(1e6), ('a'):rep(1e5) .. 'b', 1, true)", "string.rep('', 2e9)",
          "local t = {('a'):rep(1e4):byte(1, -1)} for _ = 1, 1e4 do table.sort(t) end",
          "local t = {} for i = 1, 1e4 do t[i] = '' end for _ = 1, 1e4 do table.concat(t) end",
          "local s = ('1'):rep(1e6) for _ = 1, 1e4 do tonumber(s) end",
          "local s = (' '):rep(1e6) for _ = 1, 1e4 do load(s) end"})
        expect_stopped(program, "steps");
}

TEST(ModSandbox, StopsWorkThatNoStepMeasures) {
    TinyGame game;
    game.options.most_steps = UINT64_MAX;
    game.options.most_time = std::chrono::milliseconds(50);
    game.add_mod("a", "local a, b = ('a'):rep(1e6), ('a'):rep(1e6) while a == b do end");
    EXPECT_THAT(game.error().message, HasSubstr("more than 0.05 seconds"));
}

TEST(ModSandbox, StopsAMemoryBomb) {
    for (const char* const program :
         {"local s = 'a' while true do s = s .. s end", "local t = {} while true do t = {t} end",
          "local t = {} for i = 1, 1e9 do pcall(function() t[i] = ('a'):rep(1e3):rep(1e3) end) end",
          "xpcall(string.rep, print, ('a'):rep(1e4), 1e4)", "string.pack('c100000000', '')",
          "table.insert({}, -2e9, 1)"})
        expect_stopped(program, "64 MiB of memory");
    expect_stopped("return ('a'):rep(1e5):rep(2e4)", "a string or table takes more than");
}

TEST(ModSandbox, RunsNoFinalizer) {
    EXPECT_EQ(results_of(R"(local meta = {__gc = function() while true do end end}
                            for _ = 1, 1e4 do setmetatable({}, meta) end
                            collectgarbage()
                            return type(meta.__gc), getmetatable(setmetatable({}, meta)) == meta)"),
              "function true");
}

TEST(ModSandbox, SurvivesEndlessRecursion) {
    for (const char* const program :
         {"local function f() return 1 + f() end f()", "local function f() ('a'):gsub('a', f) end f()",
          "tostring(setmetatable({}, {__tostring = function(t) return ('%s'):format(t) end}))",
          "require('data')", "local t = setmetatable({}, {__len = function(t) return #t end}) return #t",
          "assert(load(('('):rep(1e4) .. '1'))", "return ('a'):rep(300):match(('a?'):rep(300))",
          "assert(helpers.json_to_table(('['):rep(1e5)))"}) {
        TinyGame game;
        game.add_mod("a", program);
        EXPECT_EQ(game.error().place.file, "__a__/data.lua") << program;
    }
}

TEST(ModSandbox, HasNoWayOut) {
    EXPECT_EQ(
        results_of(
            "return io, os, coroutine, dofile, loadfile, string.dump, package.loadlib, package.searchers, "
            "debug.sethook, debug.getregistry, debug.getupvalue, debug.getinfo(1, 'f').func"),
        "nil nil nil nil nil nil nil nil nil nil nil nil");
}

TEST(ModSandbox, LoadsNoCompiledCode) {
    EXPECT_THAT(results_of(R"(return load("\27Lua", "x", "b"))"),
                HasSubstr("nil attempt to load a binary chunk"));
    TinyGame game;
    game.add_mod("a", "\x1bLuaR");
    EXPECT_THAT(describe(game.error()), AllOf(HasSubstr("__a__/data.lua"), HasSubstr("binary chunk")));
}

TEST(ModSandbox, ReadsNoFileOutsideTheActiveMods) {
    TinyGame game;
    const std::string secret = platform::to_utf8(game.write("mods/secret.lua", "return 1"));
    game.add_mod("off", "");
    game.write("mods/mod-list.json", R"({"mods": [{"name": "off", "enabled": false}]})");
    for (const std::string& path :
         {std::string("../secret"), std::string("__a__/../secret.lua"), std::string("..\\secret"),
          std::string("__..__/mods/secret"), std::string("__off__/data"), secret}) {
        game.add_mod("a", "require [[" + path + "]]");
        EXPECT_THAT(describe(game.error()),
                    ::testing::StartsWith("__a__/data.lua: line 1: in the mod \"a\": "))
            << path;
    }
    game.add_mod("a", R"lua(load("require('secret')", "@__a__/../data.lua")())lua");
    EXPECT_THAT(game.error().message, HasSubstr("not found"));
}

TEST(ModSandbox, FollowsNoLinkOutOfAMod) {
    TinyGame game;
    game.write("outside/secret.lua", "return 1");
    game.add_mod("a", "pcall(require, 'link.secret')");
    std::error_code error;
    std::filesystem::create_directory_symlink(game / "outside", game / "mods/a/link", error);
    if (error) GTEST_SKIP() << "no symbolic links";
    EXPECT_THAT(describe(game.error()),
                AllOf(HasSubstr("__a__/data.lua: line 1"), HasSubstr("symbolic link")));
}

TEST(ModSandbox, RefusesDataWithoutEnd) {
    for (const auto& [program, reason] :
         {std::pair("t = {} t.again = t", "data.raw.tile.t.value.again: a table holds itself"),
          std::pair("for _ = 1, 99 do t = {t, t} end", "values, a shared one counted each time"),
          std::pair("t = ('a'):rep(1e6) for _ = 1, 9 do t = {t, t} end", "MiB of text"),
          std::pair("for _ = 1, 1e4 do t = {t} end", "nested more than 200 deep")}) {
        TinyGame game;
        game.options.most_steps = GameOptions().most_steps;
        game.add_mod("a", fmt::format("{} data.raw.tile = {{t = {{value = t}}}}", program));
        EXPECT_THAT(game.error().message, HasSubstr(reason));
    }
    TinyGame game;
    game.add_mod("a", "data = nil");
    EXPECT_THAT(game.error().message, HasSubstr("no table data.raw"));
}

TEST(ModSandbox, NamesModFileAndLine) {
    const std::string file = "prototypes/with/a/name/that/is/longer/than/what/lua/itself/shows.lua";
    for (const auto& [program, message] :
         {std::pair("\n\nlocal t = {} t.a.b = 1", "attempt to index field 'a' (a nil value)"),
          std::pair("\r\n\r\nx = = 1", "unexpected symbol near '='"), std::pair("\n\nerror('no', 0)", "no"),
          std::pair("\n\ndata:extend(5)",
                    "__core__/lualib/dataloader.lua:4: bad argument #1 to 'ipairs' (table expected, got "
                    "number)")}) {
        TinyGame game;
        game.add_mod("a", "require('" + file + "')");
        game.write("mods/a/" + file, program);
        EXPECT_EQ(game.error().code, ErrorCode::fault);
        EXPECT_EQ(describe(game.error()),
                  fmt::format("__a__/{}: line 3: in the mod \"a\": {}", file, message));
    }
}

TEST(ModSandbox, ReportsProgressAndCanBeCancelled) {
    TinyGame game;
    std::pair<std::uint64_t, std::uint64_t> last;
    game.options.progress = [&](std::uint64_t done, std::uint64_t total) { last = {done, total}; };
    value_of(game.load());
    EXPECT_GT(last.first, 0U);
    EXPECT_EQ(last.first, last.second);

    game.add_mod("a", "while true do pcall(function() while true do end end) end");
    int repeats = 0;
    game.options.progress = [&](std::uint64_t done, std::uint64_t /*total*/) {
        repeats = done == std::exchange(last.first, done) ? repeats + 1 : 0;
        if (repeats == 3) cancel_call();
    };
    EXPECT_EQ(game.error().code, ErrorCode::cancelled);
}

}  // namespace
}  // namespace urtext::testing

#include <fmt/format.h>

#include "capi/support.hpp"

namespace urtext::testing {
namespace {

class CModule : public ::testing::TestWithParam<std::uint32_t> {
protected:
    Made<urtext_module> open(std::int64_t budget = 0) const {
        const urtext_vm_options options{sizeof options, budget, GetParam()};
        return made_by(urtext_game_module, game.get(), "vm/qagame.qvm", to_nul, "", 0U, &options);
    }

    static Answer call(const Made<urtext_module>& module, const std::string& line,
                       urtext_monitor* monitor = nullptr) {
        return made_by(urtext_module_call, module.get(), line.c_str(), to_nul, monitor);
    }

    const Made<urtext_game> game = game_of(source_of(small_game()));
};

INSTANTIATE_TEST_SUITE_P(, CModule, ::testing::Values(0, 1),
                         [](const auto& test) { return test.param == 0 ? "jit" : "interpreter"; });

TEST_P(CModule, KeepsItsRegistersAcrossReportsOfProgress) {
    constexpr std::uint64_t n = 3'000'000;
    Watcher watcher;
    const Json outcome = json_of(
        call(open(), fmt::format(R"({{"procedure": "sum", "arguments": [{}]}})", n), watcher.monitor.get()));
    EXPECT_EQ(outcome["result"], static_cast<std::int32_t>(n * (n + 1) / 2));
    EXPECT_GE(watcher.reports.size(), 2);
}

// The command's VM has its whole budget at once.
TEST_P(CModule, RunsOutOfItsBudgetWhereTheCommandDoes) {
    const ScratchFolder folder;
    for (const auto& [name, content] : small_game()) folder.write(name, content);
    const Json outcome =
        json_of(call(open(45'000'001), R"({"procedure": "sum", "arguments": [1000000000]})"));
    EXPECT_THAT(outcome["fault"].get<std::string>(), ::testing::HasSubstr("budget"));
    EXPECT_EQ(outcome, printed_by({"qvm", "call", platform::to_utf8(folder / "vm/qagame.qvm"), "sum",
                                   "1000000000", "--budget", "45000001"})[0]);
}

TEST_P(CModule, IsCancelledInAnEndlessLoopAndStaysUsable) {
    const Made<urtext_module> module = open(-1);
    Watcher watcher(2);
    EXPECT_EQ(call(module, R"({"procedure": "spin"})", watcher.monitor.get()).status, URTEXT_CANCELLED);
    EXPECT_EQ(json_of(call(module, R"({"procedure": "divide", "arguments": [42, 6]})"))["result"], 7);
    EXPECT_TRUE(json_of(call(module, R"({"procedure": "divide", "arguments": [1, 0]})")).contains("fault"));
}

TEST_P(CModule, RefusesToBeCalledFromItsOwnProgress) {
    Made<urtext_module> module = open(-1);
    const auto call_again = [](void* user, std::uint64_t, std::uint64_t) {
        EXPECT_EQ(call(*static_cast<Made<urtext_module>*>(user), R"({"procedure": 0})").status,
                  URTEXT_INVALID_ARGUMENT);
        return 1;
    };
    EXPECT_EQ(
        call(module, R"({"procedure": "spin"})", made_by(urtext_monitor_create, +call_again, &module).get())
            .status,
        URTEXT_CANCELLED);
}

TEST_P(CModule, RefusesABadCall) {
    const Made<urtext_module> module = open();
    EXPECT_EQ(call(module, "{").status, URTEXT_MALFORMED);
    EXPECT_EQ(call(module, "{}\n{}").status, URTEXT_INVALID_ARGUMENT);
    EXPECT_EQ(call(module, R"({"procedure": "absent"})").status, URTEXT_INVALID_ARGUMENT);
    EXPECT_EQ(call(module, R"({"procedure": 0, "files": {"a": "a path"}})").status, URTEXT_INVALID_ARGUMENT);
    EXPECT_EQ(open(-2).status, URTEXT_INVALID_ARGUMENT);
}

TEST(CScenario, IsCancelledInAModuleThatNeverReturns) {
    Files files = small_game();
    files["vm/qagame.qvm"] = assembled("ENTER 8\nagain: CONST 0; CONST 0; EQ again; CONST 0; LEAVE 8");
    const urtext_vm_options vm{sizeof vm, -1};
    const urtext_play_options options{.size = sizeof options, .vm = &vm};
    Watcher watcher(1);
    EXPECT_EQ(made_by(urtext_game_play, game_of(source_of(files)).get(), "map room", to_nul, &options,
                      watcher.monitor.get())
                  .status,
              URTEXT_CANCELLED);
}

TEST(CScenario, GivesItsConsoleAndWhatFailed) {
    std::string console;
    const urtext_play_options options{
        .size = sizeof options,
        .print = [](void* user, const char* text,
                    size_t size) { static_cast<std::string*>(user)->append(text, size); },
        .user = &console,
        .states = 1};
    const Answer played =
        made_by(urtext_game_play, game_of(source_of(small_game())).get(),
                "map room\nconsole echo hello\nframes 2\nexpect log hello\nexpect log absent", to_nul,
                &options, nullptr);
    const Json outcome = json_of(played);
    EXPECT_EQ(outcome["frames"], 2);
    EXPECT_EQ(outcome["expectations"], 2);
    ASSERT_EQ(outcome["failures"], 1);
    EXPECT_EQ(outcome["failed"][0]["line"], 5);
    EXPECT_THAT(console, ::testing::HasSubstr("hello"));
    EXPECT_EQ(split(content_of(played, "states"), '\n').size(), 3);
}

TEST(CScenario, KeepsItsHomeApartFromTheGame) {
    const ScratchFolder folder;
    for (const auto& [name, content] : small_game()) folder.write("game/" + name, content);
    const auto play_in = [&](std::string_view name) {
        const std::string home = platform::to_utf8(folder / name);
        const urtext_play_options options{.size = sizeof options, .home = view(home)};
        return made_by(urtext_game_play, mounted(folder / "game").get(), "map room", to_nul, &options,
                       nullptr)
            .status;
    };
    for (const char* home : {"game", "game/new", "."})
        EXPECT_EQ(play_in(home), URTEXT_INVALID_ARGUMENT) << home;
    EXPECT_EQ(play_in("home"), URTEXT_OK);
}

TEST(CUrbanTerror, GivesTheJsonOfTheCommand) {
    const std::array keys{view("name"), view("absent")};
    EXPECT_EQ(json_of(made_by(urtext_urt_userinfo, R"(\name\Bob)", to_nul, keys.data(), keys.size())),
              printed_by({"urt", "userinfo", R"(\name\Bob)", "name", "absent"}));
    EXPECT_EQ(json_of(made_by(urtext_urt_scan, "%f,%i", to_nul, "1.5,2x", to_nul)),
              printed_by({"urt", "scan", "%f,%i", "1.5,2x"})[0]);
    const urtext_session_options options{sizeof options, view("3,5,"), {1, 2, 3, 4}, {1, 0, 1, 0}, 1};
    EXPECT_EQ(json_of(made_by(urtext_urt_session, "1,10", to_nul, &options)),
              printed_by({"urt", "session", "1,10", "--ignore", "3,5,", "--before", "1,2,3,4", "--stack",
                          "1,0,1,0", "--team-conditions"})[0]);

    const Vec3 origin{100, -200, 24.125f};
    const urtext_text name = view("Bob");
    const urtext_position_edit edit{sizeof edit, origin.data(), nullptr, &name};
    const std::string written = content_of(made_by(urtext_urt_edit_position, nullptr, 0U, &edit));
    EXPECT_EQ(json_text(made_by(urtext_urt_position, written.data(), written.size())),
              R"({"loads":true,"values":[100.0,-200.0,24.125,0.0,0.0,0.0],"name":"Bob"})");

    const ScratchFolder folder;
    folder.write("ut4_abbey/A.pos", written);
    folder.write("ut4_abbey/B.pos", "1,2,3");
    const std::string path = platform::to_utf8(folder.path());
    EXPECT_EQ(json_of(made_by(urtext_urt_positions,
                              made_by(urtext_source_from_path, path.data(), path.size()).get())),
              printed_by({"urt", "position", "show", path}));
}

}  // namespace
}  // namespace urtext::testing

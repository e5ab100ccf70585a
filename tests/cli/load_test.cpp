#include <future>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/process.hpp"
#include "support/sample_games.hpp"
#include "support/table.hpp"

namespace urtext::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

class Load : public ::testing::Test {
protected:
    std::vector<std::string> command(std::vector<std::string> more = {}) const {
        more.insert(more.begin(),
                    {"load", "--game", game.folder, "arena", "--cache", game.options.cache.folder, "--json"});
        return more;
    }

    json load(const std::vector<std::string>& more = {}) const {
        const Outcome outcome = run_urtext(command(more));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return json::parse(outcome.out);
    }

    // `setup` is for the shell.
    Outcome load_after(const std::string& setup) const {
        std::vector<std::string> line{"sh", "-c", setup + R"(; exec "$0" "$@")", command_path()};
        std::ranges::copy(command(), std::back_inserter(line));
        return run_program(line);
    }

    SampleGame game{"quake3", true};
};

TEST_F(Load, GivesTheDigestAndCountersAndObeysItsFlags) {
    const json off = load({"--no-cache"});
    EXPECT_EQ(off["digest"], game.visit_without_cache().digest);
    EXPECT_GT(off["ready_ms"], 0);
    EXPECT_EQ(load({"--no-cache-write"})["writes"], 0);
    EXPECT_EQ(load({"--no-write-kind", "image"})["writes"], 3);
    EXPECT_EQ(load({"--jobs", "1", "--preload-entries", "1"})["acquired"], 1);
    const json warm = load();
    EXPECT_TRUE(warm["hits"] == 5 && warm["misses"] == 0 && warm["corrupt"] == 0 &&
                warm["digest"] == off["digest"]);
    EXPECT_EQ(load({"--no-read-kind", "image", "--no-preload"})["hits"], 3);
    EXPECT_EQ(load({"--no-cache-read"})["hits"], 0);
    EXPECT_EQ(load({"--set", "r_picmip=1"})["hits"], 0);
    EXPECT_EQ(load({"--role", "dedicated"})["kinds"].size(), 2U);
    for (const char* wrong : {"--role server", "--set x", "--set image_downSize=yes", "--explain --no-cache",
                              "--no-read-kind anim", "--preload-file-mib 513", "--check-chunk-kib 1"})
        EXPECT_EQ(run_urtext(command(split(wrong, ' '))).status, 2) << wrong;
    EXPECT_EQ(run_urtext({"load", "--game", game.folder, "absent", "--no-cache"}).status, 3);
}

TEST_F(Load, UsesTheUsersCacheWhichCanBeListedAndCleared) {
    const auto run = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(),
                         {"env", "XDG_CACHE_HOME=", "HOME=" + game.scratch.path().native(), command_path()});
        return run_program(arguments).out;
    };
    EXPECT_THAT(run({"load", "--game", game.folder, "arena"}),
                HasSubstr("hits 0  misses 5  writes 5  corrupt 0"));
    EXPECT_THAT(run({"cache", "list"}), HasSubstr("5 entries  maps/arena.bsp (singleplayer)"));
    EXPECT_THAT(run({"cache", "clear"}), HasSubstr("2 files, 0.1 MiB, removed from " +
                                                   (game.scratch / ".cache/urtext/levels").native()));
    EXPECT_EQ(run({"cache", "list", "--json"}), "");
}

TEST_F(Load, ExplainsEachMissAndTellsTheCachesFilesApart) {
    EXPECT_EQ(load({"--explain"})["missed"].size(), 5U);
    EXPECT_EQ(load({"--explain"})["missed"], json::array());
    const json with_setting = load({"--explain", "--set", "a=1", "--role", "dedicated"});
    EXPECT_EQ(with_setting["missed"][0],
              json::parse(R"({"kind":"world","name":"maps/arena.bsp","reason":"settings",
        "detail":"the host's settings: \"\" then, \"a=1\" now"})"));
    EXPECT_THAT(with_setting["cache_notes"][0], HasSubstr(R"(role: "singleplayer" then, "dedicated" now)"));

    const auto listed = [&](const std::string& flag) {
        return run_urtext({"cache", "list", "--cache", game.options.cache.folder, flag}).out;
    };
    EXPECT_THAT(listed("--output=-"), HasSubstr("maps/arena.bsp (dedicated) in base, pak0.pk3; a=1\n"));
    EXPECT_THAT(listed("--records"),
                ::testing::ContainsRegex("image +[0-9a-f]{8} +[0-9]+  wall.tga  source"));
    for (const std::string& line : split(listed("--json"), '\n')) {
        if (const json file = json::parse(line); file["kind"] == "pack")
            std::filesystem::remove(file["path"]);
    }
    EXPECT_EQ(load({"--explain"})["missed"][0]["reason"], "evicted");
    EXPECT_EQ(load({"--explain", "--no-read-kind", "image"})["missed"][0]["reason"], "unread");
}

TEST_F(Load, AFileOnDiskFindsItsOwnGameFolder) {
    for (const auto& [engine, file] :
         {std::pair("quake3", "maps/arena.bsp"), {"idtech4", "maps/one.proc"}, {"xna", "Models/Thing.xnb"}}) {
        SampleGame loose(engine, false);
        const std::string digest = loose.visit().digest;
        loose.scratch.write("base/zzz.pk3", zip_of({{file, "an archive's copy"}}));
        const Outcome outcome = run_urtext({"load", loose.folder / file, "--no-cache", "--json"});
        EXPECT_EQ(outcome.err, "");
        EXPECT_EQ(json::parse(outcome.out)["digest"], digest) << file;
    }
}

TEST_F(Load, SurvivesAFullDiskAndAKillInMidWrite) {
    // The limit is a third of the pack. Unless it is ignored, its signal kills the process.
    EXPECT_EQ(load_after("ulimit -c 0; ulimit -f 64").status, 128 + SIGXFSZ);
    EXPECT_THAT(game.cache_files(), ::testing::IsEmpty());

    const Outcome full = load_after("trap '' XFSZ; ulimit -f 64");
    EXPECT_EQ(full.status, 0);
    EXPECT_THAT(full.err, HasSubstr("the level is not cached"));
    EXPECT_EQ(json::parse(full.out)["writes"], 0);
    EXPECT_THAT(game.cache_files(), ::testing::ElementsAre(::testing::Key(::testing::EndsWith(".manifest"))));
    EXPECT_TRUE(load()["corrupt"] == 0 && load()["hits"] == 5);
}

TEST_F(Load, UsesACacheThatItMayOnlyRead) {
    load({"--no-write-kind", "image"});
    const GameFiles before = game.cache_files();
    std::filesystem::permissions(game.options.cache.folder, std::filesystem::perms{0555});
    // Root could write all the same.
    std::vector<std::string> line{"setpriv", "--bounding-set=-dac_override", command_path()};
    if (geteuid() != 0) line = {command_path()};
    std::ranges::copy(command(), std::back_inserter(line));
    const Outcome outcome = run_program(line);
    std::filesystem::permissions(game.options.cache.folder, std::filesystem::perms{0755});
    EXPECT_THAT(outcome.err, HasSubstr("Permission denied; the level is not cached"));
    EXPECT_EQ(json::parse(outcome.out)["hits"], 3);
    EXPECT_TRUE(game.cache_files() == before);
}

TEST_F(Load, ProcessesMayShareACacheWhileItIsCleared) {
    const json off = load({"--no-cache"});
    const auto keep_loading = [&](const std::vector<std::string>& flags) {
        for (int turn = 0; turn < 8; ++turn) {
            const json loaded = load(flags);
            EXPECT_TRUE(loaded["digest"] == off["digest"] && loaded["corrupt"] == 0);
            if (turn % 3 == 1) run_urtext({"cache", "clear", "--cache", game.options.cache.folder});
        }
    };
    std::future<void> other =
        std::async(std::launch::async, keep_loading, std::vector<std::string>{"--no-read-kind", "world"});
    keep_loading({});
    other.get();
    load();
    EXPECT_EQ(load()["hits"], 5);
    EXPECT_THAT(game.cache_files(),
                ::testing::Each(::testing::Key(::testing::MatchesRegex("[0-9a-f]+\\.(pack|manifest)"))));
}

}  // namespace
}  // namespace urtext::testing

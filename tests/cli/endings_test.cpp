// How a run ends when it is interrupted, when an input is cut under it, and when memory runs out.
#include <csignal>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/desk.hpp"
#include "support/tga_builder.hpp"
#include "support/xnb_builder.hpp"
#include "support/zip_builder.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

class Endings : public ::testing::Test, protected Desk {
protected:
    Endings() {
        write("g/maps/m.bsp", map_with({}));
        write("endless.scenario", "map m\nconnect 0\nframes 2000000000\n");
    }

    /// Sends the signal once `condition` holds, in which $! is the process. Without job control, bash would
    /// have it ignore Ctrl-C.
    Outcome interrupt(const std::string& command, const std::string& condition,
                      const std::string& signal = "INT") const {
        return run(
            fmt::format("set -m; urtext {} & set +m; until_true '{}'; kill -{} $!; wait $!; status=$?; "
                        "ls $TMPDIR; find . -name '.urtext-*'; exit $status",
                        command, condition, signal));
    }

    /// What is shown on a terminal.
    std::string on_terminal(const std::string& command) const {
        return run("script --quiet --command \"urtext " + command + "\" /dev/null").out;
    }

    /// The output, which has no name of its own yet, is not empty.
    const std::string has_written =
        R"sh(find /proc/$!/fd -lname "$(pwd -P)/[#.]*" -exec test -s {} \; -print | grep -q .)sh";
};

TEST_F(Endings, AnInterruptedGameKeepsItsConsoleAndLeavesNoTemporaryFolder) {
    for (const auto& [name, number] : {std::pair("INT", SIGINT), {"TERM", SIGTERM}}) {
        const Outcome outcome = interrupt(
            "play endless.scenario --game g --module $MODULE --states " + std::string(name) + " > console",
            has_written, name);
        EXPECT_EQ(outcome.status, 128 + number);
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(read("console"), HasSubstr("ClientBegin: 0"));
        EXPECT_THAT(read(name), ::testing::AllOf(StartsWith("frame\t"), ::testing::EndsWith("\n")));
    }
    EXPECT_EQ(run("urtext play endless.scenario --game g --module $MODULE --system-calls /dev/stdout | head "
                  "-c 1 > /dev/null; ls $TMPDIR")
                  .out,
              "");
}

TEST_F(Endings, AnInterruptDoesNotWaitForAPipeThatNobodyReads) {
    ASSERT_EQ(run("mkfifo stuck").status, 0);
    const Outcome outcome = interrupt(
        "play endless.scenario --game g --module $MODULE --states states --system-calls /dev/stdout 1<> "
        "stuck",
        "grep -q \"^State:.S\" /proc/$!/status && test -n \"$(ls $TMPDIR)\"");
    EXPECT_EQ(outcome.status, 128 + SIGINT);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(read("states"), StartsWith("frame\t"));
}

TEST_F(Endings, AnInterruptedSearchKeepsItsHitsAndAnEarlierResult) {
    const std::string search = "factorio search --seeds 0..999999999 --where 'max(x) > 0 within 4' -o hits";
    EXPECT_EQ(interrupt(search, has_written).status, 128 + SIGINT);
    const std::string first = read("hits");
    EXPECT_THAT(first, StartsWith("0\t"));
    EXPECT_THAT(interrupt(search + " --shard 0/2", has_written).err,
                HasSubstr("the results so far are in hits.partial"));
    EXPECT_EQ(read("hits"), first);
    EXPECT_THAT(read("hits.partial"), StartsWith("0\t"));
}

TEST_F(Endings, ASearchResumesHoweverItWasStopped) {
    const std::string search =
        "factorio search --seeds 0..999999999 --where 'max(map_seed % 97) == 0 within 4' ";
    const auto has_found = [&](std::ptrdiff_t hits) {
        return fmt::format("test $(cat hits.*.resume | grep -c hit) -gt {}", hits);
    };
    const auto kept = [&] { return std::ranges::count(run("cat hits.*.resume").out, '\n'); };
    EXPECT_THAT(interrupt(search + "-o hits", has_written).err, HasSubstr("the same command will go on"));
    EXPECT_EQ(interrupt(search + "-o hits", has_found(kept()), "KILL").status, 128 + SIGKILL);
    EXPECT_THAT(interrupt(search + "-o hits", has_found(kept())).err, HasSubstr("resuming from hits."));
    EXPECT_FALSE(has("hits.partial"));

    const std::string limit = fmt::format("--limit {}", kept() + 5);
    EXPECT_THAT(run("urtext " + search + limit + " -o hits").err, HasSubstr("resuming from hits."));
    EXPECT_EQ(read("hits"), run("urtext " + search + limit).out);
    EXPECT_EQ(run("ls hits*").out, "hits\n");
}

TEST_F(Endings, AnInterruptedExportListsWhatItFinished) {
    write("a.xnb", texture_xnb(0, 1, 1, "abcd"));
    ASSERT_EQ(run("mkfifo never.xnb").status, 0);
    const Outcome outcome =
        interrupt("export a.xnb never.xnb --jobs 1 -o out > listing", "exec 3> never.xnb");
    EXPECT_EQ(outcome.status, 128 + SIGINT);
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(read("listing"), "out/a.png\n");
    EXPECT_EQ(interrupt("report a.xnb never.xnb --jobs 1 -o report", "exec 3> never.xnb").out, "");
    EXPECT_FALSE(has("report"));
}

TEST_F(Endings, ANewFileNeverHasATemporaryName) {
    write("p.pk3", zip_of({{"a", "a"}, {"b", "b"}}));
    const Outcome outcome =
        run("ASAN_OPTIONS=detect_leaks=0 strace -f -e trace=%file urtext extract --game p.pk3 '*' -o out");
    if (outcome.err.find("EOPNOTSUPP") != std::string::npos)
        GTEST_SKIP() << "this file system has no O_TMPFILE";
    EXPECT_THAT(outcome.err, ::testing::AllOf(HasSubstr("out/b"), ::testing::Not(HasSubstr(".urtext-"))));
}

TEST_F(Endings, LongWorkShowsProgressOnlyOnATerminal) {
    write_all("x", {{"a.xnb", texture_xnb(0, 1, 1, "abcd")}, {"b.xnb", texture_xnb(0, 1, 1, "abcd")}});
    write("s.scenario", "map m\nframes 2\n");
    for (const std::string command :
         {"export x -o out", "extract --game x '*' -o out", "check x", "report x/a.xnb x/b.xnb",
          "info x/a.xnb x/b.xnb", "play s.scenario --game g --module $MODULE -q"}) {
        EXPECT_THAT(on_terminal(command), ::testing::ContainsRegex("\r(files|frames): [0-9] of [0-9]"))
            << command;
        EXPECT_THAT(run("urtext " + command).err, ::testing::Not(HasSubstr("\r")));
    }
}

TEST_F(Endings, AMappedFileThatIsCutEndsTheRunWithAMessage) {
    const std::string padding(1 << 20, 'x');
    const std::string zip = build_zip({{"padding", padding, false}, {"maps/m.bsp", map_with({})}});
    for (const std::string command :
         {"play fifo --game p.pk3 --module $MODULE", "info --game p.pk3 --jobs 1 ./fifo m"}) {
        write("p.pk3", zip);
        const Outcome outcome = run("rm -f fifo; mkfifo fifo; urtext " + command +
                                    " & exec 3> fifo; truncate -s 0 p.pk3; echo map m >&3; exec 3>&-; wait "
                                    "$!; status=$?; ls $TMPDIR; exit $status");
        EXPECT_EQ(outcome.status, 3);
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, HasSubstr("p.pk3: the file was cut short"));
    }
}

TEST_F(Endings, ABatchOfReportsHoldsOnlyAFewAtOnce) {
    write("first.xnb", texture_xnb(0, 1, 1, "abcd"));
    // The last file is opened only after the first report has been printed, or never.
    const Outcome outcome =
        run("mkfifo last.xnb; urtext report $(yes first.xnb | head -n 2000) last.xnb > out & "
            "until_true 'test -s out'; early=$?; cat first.xnb > last.xnb; wait $! && exit $early");
    EXPECT_EQ(outcome.status, 0);
}

class MemoryCaps : public ::testing::TestWithParam<const char*>, protected Desk {};

TEST_P(MemoryCaps, GiveTheRightResultOrStatus3) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer needs terabytes of addresses";
#endif
    // The newer archive is large, so that there are caps under which only the older one could be mapped.
    std::string entities;
    for (int i = 0; i < 20000; ++i) entities += R"({ "classname" "info_null" "origin" "1 2 3" })";
    write("g/pak0.pk3", zip_of(sample_quake3_game()));
    write("g/pak1.pk3", build_zip({{"maps/arena.bsp", map_with({"textures/glow"}, "", entities)},
                                   {"maps/small.bsp", map_with({})},
                                   {"padding", std::string(24 << 20, 'x'), false}}));
    write("base/pak0.pk4", zip_of(sample_idtech4_game()));
    write("base/pak1.pk4", build_zip({{"textures/wood.tga", plain_tga({0, 0, 255, 255}, 1024), false}}));
    XnbBuilder builder;
    const std::string array = builder.id("ArrayReader`1[[System.Byte]]") + sized(std::string(1'000'000, 'x'));
    builder.id("ByteReader");
    write("bytes.xnb", builder.file(array));
    write("texture.xnb", texture_xnb(0, 1024, 1024, std::string(4 << 20, 'x')));
    write("s.scenario", "map small\njoin 2\nframes 20\n");
    write("one.s", "vmMain: ENTER 8; CONST 1; LEAVE 8\n.bss\n.space 0x1000000");
    ASSERT_EQ(run("urtext qvm asm one.s -o m.qvm").status, 0);

    const auto capped = [&](int mebibytes) {
        Outcome outcome =
            run(fmt::format("rm -rf out $XDG_CACHE_HOME/urtext; mkdir out; set -o pipefail; (ulimit -v {}; "
                            "urtext {}) | {{ grep -v ready_ms || true; }}",
                            mebibytes == 0 ? "unlimited" : std::to_string(mebibytes * 1024), GetParam()));
        for (const auto& [name, content] : files_in("out")) outcome.out += name + content;
        return outcome;
    };
    const Outcome right = capped(0);
    ASSERT_LE(right.status, 1) << right.err;
    // Below this the system cannot start the program.
    int least = 8;
    while (run(fmt::format("ulimit -v {}; urtext --version", least * 1024)).status != 0) ++least;
    int refusals = 0;
    int successes = 0;
    for (int extra = 0; successes < 4 && extra < 4096; extra += 1 + extra / 6) {
        const Outcome outcome = capped(least + extra);
        const bool is_right = outcome.status == right.status && outcome.out == right.out;
        const bool is_refused =
            outcome.status == 3 &&
            ::testing::Matches(::testing::ContainsRegex("memory|failed to map segment"))(outcome.err);
        EXPECT_TRUE(is_right || is_refused)
            << least + extra << " MiB: status " << outcome.status << ": " << outcome.err;
        refusals += is_refused ? 1 : 0;
        successes += is_right ? 1 : 0;
    }
    EXPECT_GT(refusals, 0);
    EXPECT_GT(successes, 0);
}

constexpr std::array capped_commands{
    "info --game g arena",
    "ls --game g -l",
    "which --game g arena",
    "extract --game g maps -o out",
    "report --game g arena small",
    "report bytes.xnb",
    "export --game g arena -o out/a.glb",
    "export bytes.xnb texture.xnb -o out",
    "export --game base one -o out",
    "check g",
    "check --game g arena --pack out/a.pk3",
    "load --game g arena --brief",
    "query --game g arena <<< 'leaf 0 0 0'",
    "qvm call m.qvm 0",
    "play s.scenario --game g --module $MODULE --home out",
    "factorio preview --seed 1 --size 512 -o out/a.png",
#ifdef URTEXT_OPENGL
    "render --game g small --size 512x512 -o out/a.ppm",
#endif
};

INSTANTIATE_TEST_SUITE_P(Verbs, MemoryCaps, ::testing::ValuesIn(capped_commands));

}  // namespace
}  // namespace urtext::testing

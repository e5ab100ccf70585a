// The server's console beside that of Debian's ioq3ded, which runs with networking off.
#include <regex>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "support/desk.hpp"
#include "support/modules.hpp"
#include "support/zip_builder.hpp"
#include "urtext/quake3/pk3.hpp"
#include "urtext/quake3/server.hpp"

namespace urtext::testing {
namespace {

class BesideIoq3ded : public ::testing::Test, protected ScratchFolder {
protected:
    using Answers = std::vector<std::string>;

    BesideIoq3ded() {
        write("base/default.cfg", "\n");
        write("base/vm/qagame.qvm", assembled(read_text(own_data("cases/q3-server/empty.qasm"))));
        write("base/maps.pk3", build_zip({{"maps/m.bsp", map_with({})}}));
    }

    /// Each command must print the same on both. What one with a leading "-" prints is not compared.
    void compare(const std::vector<std::string>& commands, bool in_any_order = false) const {
        std::string script = "set sv_pure 0; set bot_enable 0\n";
        std::vector<std::string> compared;
        for (const std::string& command : commands) {
            script += command.starts_with('-')
                          ? command.substr(1) + '\n'
                          : fmt::format("echo <<<\n{}\necho >>>\n", compared.emplace_back(command));
        }
        write("base/test.cfg", script);
        const Answers theirs = answers_in(console_of_ioq3ded(), in_any_order);
        const Answers ours = answers_in(our_console(), in_any_order);
        ASSERT_EQ(theirs.size(), compared.size());
        ASSERT_EQ(ours.size(), compared.size());
        for (std::size_t i = 0; i < compared.size(); ++i) EXPECT_EQ(ours[i], theirs[i]) << compared[i];
    }

private:
    std::string console_of_ioq3ded() const {
        const ScratchFolder home;  // A new one, or the settings that the last run saved would come first.
        std::vector<std::string> line{"timeout", "60", "env", "HOME=" + path().string(),
                                      packaged("usr/lib/ioquake3/ioq3ded")};
        for (const auto& [name, value] : std::map<std::string, std::string>{{"net_enabled", "0"},
                                                                            {"sv_master1", R"("")"},
                                                                            {"sv_master2", R"("")"},
                                                                            {"com_basegame", "base"},
                                                                            {"fs_basepath", path()},
                                                                            {"fs_homepath", home.path()}})
            line.insert(line.end(), {"+set", name, value});
        if (exists(path() / "mod")) line.insert(line.end(), {"+set", "fs_game", "mod"});
        line.insert(line.end(), {"+exec", "test.cfg", "+quit"});
        return run_program(line).err;
    }

    std::string our_console() const {
        std::vector<std::filesystem::path> folders{path() / "base"};
        if (exists(path() / "mod")) folders.push_back(path() / "mod");
        std::string console;
        quake3::Server server = value_of(
            quake3::Server::create(value_of(quake3::mount(folders)),
                                   {.events = {.printed = [&](std::string_view text) { console += text; }}}));
        value_of(server.console("exec test.cfg"));
        return console;
    }

    static Answers answers_in(const std::string& console, bool in_any_order) {
        static const std::regex of_the_program(
            R"(^(version|sv_serverid) |^\d+ (total .*cvars|cvar indexes))");
        Answers answers;
        std::vector<std::string> lines;
        std::istringstream text(console);
        for (std::string line; std::getline(text, line);) {
            if (line == ">>>") {
                if (in_any_order) std::ranges::sort(lines);
                answers.push_back(fmt::format("{}", fmt::join(lines, "\n")));
            }
            if (line == "<<<") {
                lines.clear();
            } else if (!std::regex_search(line, of_the_program)) {
                lines.push_back(line);
            }
        }
        return answers;
    }
};

TEST_F(BesideIoq3ded, CvarsAreShownSetAndToggled) {
    compare({"print",
             "print a",
             "set",
             "set a",
             "set a 0",
             "a",
             "toggle",
             "toggle a; a",
             "toggle a; a",
             "toggle new; new",
             "toggle a 1",
             "toggle a x y z; a",
             "toggle a x y z; a",
             "toggle a x y z; a",
             "toggle a x y z; a",
             "a two words; print A",
             "reset a; a",
             "reset",
             "unset",
             "unset a; print a",
             "unset sv_fps",
             "set \"b;c\" 1; BADNAME",
             "set mapname x; mapname",
             "set dedicated 2",
             "set sv_maxclients 4; sv_maxclients",
             "set sv_maxclients 8; sv_maxclients",
             "sv_hostname NONAME; sv_hostname",
             "-map m",
             "timescale 2",
             "-devmap m",
             "timescale 2; timescale",
             "vstr",
             "exec",
             "execq a b",
             "exec none",
             "exec a.b/c"});
}

TEST_F(BesideIoq3ded, CvarsAreListedAndRestarted) {
    compare({"-seta zz1 a; sets zz2 b; setu zz3 c; SETS zz4 d; set zz1 e; set g_gametype 3; set sv_fps 30",
             "cvarlist zz", "cvarlist ZZ[2-3]", "cvarlist z?[14]", "cvarlist *rate", "cvarlist sv_*ping",
             "cvarlist sv_pak", "cvar_modified zz", "cvar_modified g_", "unset zz2; set zz5 f; cvarlist zz",
             "-cvar_restart", "cvarlist zz; sv_fps; g_gametype"});
}

TEST_F(BesideIoq3ded, TheInfoStringsHaveTheSameKeysInTheSameOrder) {
    compare({"serverinfo", "systeminfo", "status", "say a", "kick a", "map_restart", "-map m", "serverinfo",
             "systeminfo", "sv_dlURL there; sv_keywords word; sets mine 1; sets sv_fps 20; serverinfo",
             R"(sets bad "a;b"; serverinfo)"});
}

TEST_F(BesideIoq3ded, AFullServerinfoLosesItsOldestKeys) {
    // With 1019 the two keys fill it to the last byte. One more, and the older gives way to the engine's
    // keys.
    for (const std::size_t size : {1015, 1019, 1020})
        compare({"-map m", fmt::format("sets a {:x<{}}; sets b {:y<500}; serverinfo", "", size - 502, "")});
}

TEST_F(BesideIoq3ded, TheCommandsForMapsChooseTheGameType) {
    const std::string show = "g_gametype; sv_cheats; sv_maxclients; cvarlist g_gametype";
    compare({"map none", "map", "-set g_gametype 2; map m", show, "-set sv_maxclients 3; spmap m", show,
             "-spdevmap m", show, "-devmap m", show, "-set g_gametype 4; map m", show, "-killserver",
             "sv_running", "-map m", "sv_running"});
}

TEST_F(BesideIoq3ded, CommandsForClientsSayWhatIsWrong) {
    compare({"-map m",     "status",
             "say",        "say hello  \"two  words\"",
             "kick",       "kick a b",
             "kick Bob",   "kick all",
             "kickall",    "kickbots",
             "kicknum",    "clientkick x",
             "kicknum 99", "kicknum 1",
             "tell 1",     "tell 1 a",
             "sayto a",    R"(sayto a\0x20b c)",
             "dumpuser",   "dumpuser 0",
             "heartbeat"});
}

TEST_F(BesideIoq3ded, PaksAreReferencedByUseOrByLyingInAMod) {
    write("base/client.pk3", build_zip({{"vm/cgame.qvm", "a"}}));
    write("base/unused.pk3", build_zip({{"sound/a.wav", "b"}}));
    write("base/other.pk3", build_zip({{"maps/other.bsp", map_with({"a"})}}));
    compare({"-map m", "systeminfo", "-map other", "systeminfo", "-set sv_pure 1; map m", "systeminfo"});
    write("mod/a.pk3", build_zip({{"a.txt", "c"}}));
    write("mod/B.pk3", build_zip({{"b.txt", "d"}}));
    compare({"-map m", "sv_referencedPaks; sv_referencedPakNames; fs_game"});
}

TEST_F(BesideIoq3ded, ArchivesAreListedInTheirOwnOrder) {
    write("base/a.pk3", build_zip({{"Data/", ""},
                                   {"Data/Z.txt", "a"},
                                   {"data/sub/", ""},
                                   {"data/sub/b.txt", "b"},
                                   {"data/sub/deep/", ""},
                                   {"data/sub/deep/c.txt", "c"},
                                   {"data2/d.txt", "d"},
                                   {"data.txt", "e"},
                                   {R"(data\e.txt)", "f"},
                                   {"data/implied/f.dat", "g"}}));
    write("base/b.pk3", build_zip({{"data/z.TXT", "h"}, {"data/a.txt", "i"}}));
    compare({"dir", "dir data", "dir data .txt", "dir DATA txt", "dir data/ .txt", "dir data /",
             "dir data/ /", "dir data/sub", "dir dat", "dir /data", "dir \"\" .txt", "dir none /", "fdir",
             "fdir *.txt", "fdir data/[a-e].t", "which", "which /data/a.txt", "which none", "touchFile"});
}

TEST_F(BesideIoq3ded, FoldersAreListedOneLevelDeep) {
    for (const char* name :
         {"base/data/A.txt", "base/data/b.dat", "base/data/sub/c.txt", "base/data/more.txt/d",
          "mod/data/a.TXT", "mod/data/own/e.txt", "mod/x.pk3dir/data/f.txt", "base/top.dat"})
        write(name, "x");
    compare({"dir data", "dir data .txt", "dir data/ .TXT", "dir data /", "dir /data", R"(dir data\sub)",
             "dir data/sub /", "dir DATA", "dir data/b.dat", "fdir *.dat", "which data/b.dat"},
            true);
}

}  // namespace
}  // namespace urtext::testing

// Debian's client with OpenArena's modules, as the judge of the demos that we write.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/desk.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

class Ioquake3Demos : public ::testing::Test, protected Desk {
protected:
    void SetUp() override {
        if (!external()) GTEST_SKIP();
        create_directories(path() / "baseoa/demos");
    }

    /// Plays baseoa/demos/a.dm_71, after the command that sets its `pace`.
    bool plays_to_its_end(std::string_view pace) {
        write("baseoa/go.cfg", fmt::format("{}; set nextdemo \"echo no more; quit\"; demo a.dm_71", pace));
        console =
            run(fmt::format("HOME=$PWD SDL_VIDEODRIVER=offscreen timeout 120 /usr/lib/ioquake3/ioquake3 +set "
                            "net_enabled 0 +set cl_motd 0 "
                            "+set com_basegame baseoa +set fs_basepath '{}' +set fs_homepath \"$PWD\" +set "
                            "cl_renderer opengl1 "
                            "+set s_initsound 0 +set r_mode 0 +set r_fullscreen 0 +exec go.cfg </dev/null "
                            "2>&1 | grep -v GL_EXTENSIONS",
                            packaged("usr/lib/openarena").string()))
                .out;
        return console.find("\nno more") != std::string::npos && console.find("ERROR") == std::string::npos;
    }

    std::string console;
};

TEST_F(Ioquake3Demos, PlaysARecordedGameThroughARestartAndANewMap) {
    write("s.scenario",
          "set sv_maxclients 24\nmap oa_dm1\njoin 20\nframes 60\nrestart\nframes 40\nmap aggressor\nframes "
          "40\ncommand 1 say the last word\nframes 5");
    ASSERT_EQ(
        run(fmt::format("urtext play s.scenario -q --game '{}' --module $MODULE --demo baseoa/demos/a.dm_71",
                        baseoa().string()))
            .status,
        0);
    // A timedemo would leap ahead at the new map.
    EXPECT_TRUE(plays_to_its_end("set fixedtime 50")) << console;
    EXPECT_THAT(console, HasSubstr("the last word"));
}

TEST_F(Ioquake3Demos, PlaysACutButNotADemoThatLacksASpareByte) {
    ASSERT_EQ(run(fmt::format("urtext demo cut --game '{}' demos/demo088-test1.dm_71 --from 20 --to 25 -o "
                              "baseoa/demos/a.dm_71",
                              baseoa().string()))
                  .status,
              0);
    EXPECT_TRUE(plays_to_its_end("timedemo 1")) << console;
    EXPECT_THAT(console, HasSubstr("\n100 frames "));
    write("baseoa/demos/a.dm_71", read_text(own_data("quake3-demos-models/written/no-spare-byte.dm_71")));
    EXPECT_FALSE(plays_to_its_end("timedemo 1; set activeAction \"wait 500; quit\""));
    EXPECT_THAT(console, HasSubstr("Illegible server message"));
}

}  // namespace
}  // namespace urtext::testing

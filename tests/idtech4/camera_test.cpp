#include "parsing.hpp"
#include "support/camera_and_resources.hpp"
#include "urtext/idtech4/md5camera.hpp"

namespace urtext::testing {
namespace {

TEST(Md5Camera, HasCutsAndFrames) {
    const Md5Camera camera = value_of(parse_md5camera(as_bytes(samples::md5camera)));
    EXPECT_EQ(camera.frame_rate, 24);
    EXPECT_THAT(listed(camera.cuts), ElementsAre(2));
    ASSERT_EQ(camera.frames.size(), 3U);
    EXPECT_THAT(camera.frames[1].pose.position, ElementsAre(4, 5, 6));
    EXPECT_THAT(camera.frames[1].pose.orientation, ElementsAre(0.5f, -0.5f, 0.5f, 0.5f));
    EXPECT_EQ(camera.frames[1].field_of_view, 54.5f);
}

TEST(Md5Camera, RefusesWhatTheEngineDoes) {
    expect_errors(parse_md5camera, std::string(samples::md5camera),
                  {{"Version 10", "Version 6", "line 1: version: found 6"},
                   {"numFrames 3", "numFrames 0", "line 3: numFrames: found 0"},
                   {"numFrames 3", "numFrames 999", "line 3: numFrames"},
                   {"frameRate 24", "frameRate 0", "line 4: frameRate: found 0"},
                   {"numCuts 1", "numCuts 4", "line 5: numCuts: found 4, expected 0 to 3"},
                   {"{ 2 }", "{ 0 }", "line 6: cut: found 0, expected 1 to 2"},
                   {"{ 2 }", "{ 3 }", "line 6: cut: found 3"},
                   {" 30", "", "line 11: field of view"}});
}

}  // namespace
}  // namespace urtext::testing

// Small models, item lists and demos of Quake 3.
#pragma once

#include "support/sample_games.hpp"
#include "urtext/quake3/demo.hpp"
#include "urtext/quake3/md3.hpp"

namespace urtext::testing {

/// Each surface is a square that faces up, from -8 to 8. It rises by 1 in each frame, and so does each tag.
struct Md3Plan {
    std::vector<std::pair<std::string, std::string>> surfaces = {
        {"face", "models/red.tga"}};  ///< With materials.
    std::int32_t frames = 1;
    std::vector<std::pair<std::string, Vec3>> tags = {};
    std::int32_t vertices = 4;  ///< Those past the square's are unused.
};

std::string md3_file(const Md3Plan& plan = {});

/// A QVM with the items 1 weapon_gun (weapon 5), 2 item_health and 3 item_power, in records of `stride`
/// bytes.
std::string item_module(std::int32_t stride = 52);

/// 25 rows. Row 11 stands on frame 1 of the torso, row 22 on frame 1 of the legs, and row 15 runs through
/// their 2 and 3.
std::string sample_animations();

/// The level "armory" with those items and a "model2", on a floor at z = 0, and the player "doll" in two
/// skins.
GameFiles armory_game();

struct DemoFrame {
    std::vector<std::string> commands;
    quake3::Snapshot snapshot;
};

std::string demo_file(const quake3::Gamestate& gamestate, const std::vector<DemoFrame>& frames,
                      std::int32_t protocol = 68);

/// What a demo keeps of it: each field cut to its width, and no -0.
quake3::Snapshot as_sent(quake3::Snapshot snapshot, std::int32_t protocol);
/// All that is sent of it, to compare.
std::vector<std::uint32_t> words_of(const quake3::Snapshot& snapshot, std::int32_t protocol);

/// In "armory", with Ann in slot 0 and Bob in slot 1.
quake3::Gamestate sample_gamestate();
/// 50 ms apart. Ann walks along x by 10 in each, and sees Bob and the gun. She speaks in frame 2, and kills
/// him in 4.
std::vector<DemoFrame> sample_frames(std::int32_t count = 21);

inline std::string sample_demo(std::int32_t protocol = 68) {
    return demo_file(sample_gamestate(), sample_frames(), protocol);
}

}  // namespace urtext::testing

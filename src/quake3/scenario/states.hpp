// The table of states, by which two runs of a game can be compared.
#pragma once

#include <optional>
#include <string>

#include "urtext/quake3/server.hpp"

namespace urtext::quake3::scenario {

constexpr std::string_view states_header =
    "frame\ttime\tnum_entities\tlinked\tps_hash\tes_hash\tx\ty\tz\tvx\tvy\tvz\n";

/// The first 20 frames, and then every tenth.
constexpr bool has_state_row(std::int64_t frame) {
    return frame < 20 || frame % 10 == 9;
}

std::string state_row(const Server& server, std::int64_t frame);

std::optional<Vec3> position_of(const Server& server, std::int32_t slot);
std::optional<Vec3> velocity_of(const Server& server, std::int32_t slot);

}  // namespace urtext::quake3::scenario

// What the benchmark and its module inside ioquake3 say to each other:
// a count and that many queries; then the seconds taken and as many answers.
#pragma once

#include <array>
#include <cstdint>

#include "support/pipes.hpp"

namespace urtext::bench {

struct PeerQuery {
    std::array<float, 3> start, end, mins, maxs;
    std::int32_t mask;
    std::int32_t capsule;
};

/// The engine's trace structure.
struct PeerAnswer {
    std::int32_t all_solid, start_solid;
    float fraction;
    std::array<float, 3> end, normal;
    float dist;
    std::array<std::uint8_t, 4> plane_type;
    std::int32_t surface_flags, contents, entity;
};

}  // namespace urtext::bench

#pragma once

#include <array>

namespace urtext {

/// x, y, z, in the units and axes of the engine at hand.
using Vec3 = std::array<float, 3>;

struct Bounds {
    Vec3 mins{};
    Vec3 maxs{};

    friend bool operator==(const Bounds&, const Bounds&) = default;
};

}  // namespace urtext

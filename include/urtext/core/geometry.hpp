// Plain values, in the units and axes of the engine that uses them.
#pragma once

#include <array>

namespace urtext {

using Vec2 = std::array<float, 2>;
using Vec3 = std::array<float, 3>;
using Vec4 = std::array<float, 4>;

struct Bounds {
    Vec3 mins{};
    Vec3 maxs{};

    friend bool operator==(const Bounds&, const Bounds&) = default;
};

}  // namespace urtext

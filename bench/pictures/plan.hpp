// What the benchmark asks of its module in ioquake3, as a file of these bytes.
#pragma once

#include <array>
#include <cstdint>

namespace urtext::bench {

constexpr const char* plan_variable = "URTEXT_PICTURE_PLAN";
constexpr std::int32_t picture_width = 640;
constexpr std::int32_t picture_height = 480;

using Triple = std::array<float, 3>;

struct PicturePlan {
    struct Model {
        std::int32_t number = 0;  ///< 0 ends the list.
        Triple origin{};
    };

    struct View {
        Triple eye{};
        std::array<Triple, 3> axes{};  ///< Forward, left and up.
        std::int32_t milliseconds = 0;
    };

    /// In the terms of the engine's refEntity_t.
    struct Portal {
        Triple origin{}, camera{};
        std::array<Triple, 3> axes{};
        std::int32_t moves = 0, speed = 0, roll = 0;
        std::uint32_t views = 0;  ///< A bit for each view that is told of it.
    };

    std::array<char, 64> map{};
    std::array<Model, 256> models{};
    std::array<Portal, 16> portals{};
    std::array<View, 12> views{};
    std::size_t view_count = 0;
};

}  // namespace urtext::bench

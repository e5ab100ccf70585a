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

    std::array<char, 64> map{};
    std::array<Model, 256> models{};
    std::array<View, 4> views{};
};

}  // namespace urtext::bench

#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>
#include <string>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "support/simd.hpp"
#include "urtext/quake3/collision.hpp"

namespace urtext::testing {

/// Every bit of a trace. All NaNs count as one.
inline std::array<std::uint32_t, 14> bits_of(const quake3::Trace& t) {
    const auto bits = [](float value) {
        return std::isnan(value) ? ~0U : std::bit_cast<std::uint32_t>(value);
    };
    return {t.all_solid ? 1U : 0U,
            t.start_solid ? 1U : 0U,
            bits(t.fraction),
            bits(t.end[0]),
            bits(t.end[1]),
            bits(t.end[2]),
            bits(t.plane.normal[0]),
            bits(t.plane.normal[1]),
            bits(t.plane.normal[2]),
            bits(t.plane.dist),
            t.plane.type,
            t.plane.signbits,
            static_cast<std::uint32_t>(t.surface_flags),
            static_cast<std::uint32_t>(t.contents)};
}

/// As a line for `urtext query`.
inline std::string to_line(const quake3::TraceQuery& q) {
    return fmt::format("trace {} {} {} {} 0 {} {:d}", fmt::join(q.start, " "), fmt::join(q.end, " "),
                       fmt::join(q.box.mins, " "), fmt::join(q.box.maxs, " "), q.mask, q.capsule);
}

/// Moves near a map's vertices. Many start exactly on a plane, or an epsilon off it, where ties and quirks
/// live.
class RandomMoves {
public:
    RandomMoves(quake3::Bsp bsp, unsigned seed) : bsp_(std::move(bsp)), random_(seed) {}

    quake3::TraceQuery next() {
        using namespace quake3;
        TraceQuery query;
        const float size = uniform(0, 40);
        query.box = pick<Bounds>(
            {{}, {}, player_box, {{-4, -4, -4}, {4, 4, 4}}, {{-size, -3.3f, -0.7f}, {size, 9.1f, size}}});
        query.mask = pick({contents::solid, contents::mask_player, contents::mask_all, contents::mask_all,
                           contents::mask_water});
        query.capsule = random_() % 4 == 0;

        const Vec3 anchor =
            bsp_.vertices.empty() ? Vec3{} : bsp_.vertices[random_() % bsp_.vertices.size()].position;
        const float reach = pick({0.0f, 0.25f, 16.0f, 64.0f, 300.0f, 3000.0f, 120'000.0f});
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float touching = random_() % 2 == 0 ? -query.box.mins[axis] : -query.box.maxs[axis];
            query.start[axis] = anchor[axis] + pick({touching, touching + 0.125f, touching - 0.125f,
                                                     std::round(uniform(-90, 90)), uniform(-90, 90)});
            query.end[axis] = query.start[axis] + (random_() % 4 == 0 ? 0 : uniform(-reach, reach));
        }
        return query;
    }

    float uniform(float least, float most) {
        return least + (most - least) * static_cast<float>(random_() % 65536) / 65536;
    }

private:
    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[random_() % choices.size()];
    }

    quake3::Bsp bsp_;
    std::mt19937 random_;
};

}  // namespace urtext::testing

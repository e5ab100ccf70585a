// Four floats at once: a point with a spare lane, or one number of each of four things. For work on a
// few points at a time, which needs no more than every x86-64 has, and no dispatch. Each lane rounds as a
// float does.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <span>

#include "core/vector_math.hpp"

#if defined(__SSE2__) || defined(_M_X64)
#define URTEXT_SSE_QUADS
#include <emmintrin.h>
#endif

namespace urtext {

#ifdef URTEXT_SSE_QUADS

struct Quad {
    __m128 lanes;
};

inline Quad quad_of(float x, float y, float z, float w) {
    return {_mm_setr_ps(x, y, z, w)};
}
inline Quad operator+(Quad a, Quad b) {
    return {_mm_add_ps(a.lanes, b.lanes)};
}
inline Quad operator-(Quad a, Quad b) {
    return {_mm_sub_ps(a.lanes, b.lanes)};
}
inline Quad operator*(Quad a, Quad b) {
    return {_mm_mul_ps(a.lanes, b.lanes)};
}
inline Quad operator&(Quad a, Quad b) {
    return {_mm_and_ps(a.lanes, b.lanes)};
}
inline Quad operator^(Quad a, Quad b) {
    return {_mm_xor_ps(a.lanes, b.lanes)};
}
/// All bits in each lane where it holds.
inline Quad operator<(Quad a, Quad b) {
    return {_mm_cmplt_ps(a.lanes, b.lanes)};
}
inline Quad equal(Quad a, Quad b) {
    return {_mm_cmpeq_ps(a.lanes, b.lanes)};
}
/// As std::min and std::max: of equals, the first.
inline Quad lower(Quad a, Quad b) {
    return {_mm_min_ps(b.lanes, a.lanes)};
}
inline Quad higher(Quad a, Quad b) {
    return {_mm_max_ps(b.lanes, a.lanes)};
}
inline unsigned sign_bits(Quad a) {
    return _mm_movemask_ps(a.lanes);
}

template <int Lane>
Quad all_of_lane(Quad a) {
    return {_mm_shuffle_ps(a.lanes, a.lanes, 0x55 * Lane)};
}

inline std::array<Quad, 4> transposed(Quad a, Quad b, Quad c, Quad d) {
    _MM_TRANSPOSE4_PS(a.lanes, b.lanes, c.lanes, d.lanes);
    return {a, b, c, d};
}

#else

struct alignas(16) Quad {
    Vec4 lanes;
};

template <class Lane = float>
Quad lane_by_lane(Quad a, Quad b, const auto& combine) {
    auto made = std::bit_cast<std::array<Lane, 4> >(a);
    const auto other = std::bit_cast<std::array<Lane, 4> >(b);
    for (std::size_t i = 0; i < 4; ++i) made[i] = combine(made[i], other[i]);
    return std::bit_cast<Quad>(made);
}

inline Quad truths_of(Quad a, Quad b, const auto& holds) {
    std::array<std::uint32_t, 4> made{};
    for (std::size_t i = 0; i < 4; ++i) made[i] = holds(a.lanes[i], b.lanes[i]) ? ~0U : 0;
    return std::bit_cast<Quad>(made);
}

inline Quad quad_of(float x, float y, float z, float w) {
    return {{x, y, z, w}};
}
inline Quad operator+(Quad a, Quad b) {
    return lane_by_lane(a, b, std::plus());
}
inline Quad operator-(Quad a, Quad b) {
    return lane_by_lane(a, b, std::minus());
}
inline Quad operator*(Quad a, Quad b) {
    return lane_by_lane(a, b, std::multiplies());
}
inline Quad operator&(Quad a, Quad b) {
    return lane_by_lane<std::uint32_t>(a, b, std::bit_and());
}
inline Quad operator^(Quad a, Quad b) {
    return lane_by_lane<std::uint32_t>(a, b, std::bit_xor());
}
inline Quad operator<(Quad a, Quad b) {
    return truths_of(a, b, std::less());
}
inline Quad equal(Quad a, Quad b) {
    return truths_of(a, b, std::equal_to());
}
inline Quad lower(Quad a, Quad b) {
    return lane_by_lane(a, b, std::ranges::min);
}
inline Quad higher(Quad a, Quad b) {
    return lane_by_lane(a, b, std::ranges::max);
}

inline unsigned sign_bits(Quad a) {
    const auto bits = std::bit_cast<std::array<std::uint32_t, 4> >(a);
    return bits[0] >> 31 | bits[1] >> 31 << 1 | bits[2] >> 31 << 2 | bits[3] >> 31 << 3;
}

template <int Lane>
Quad all_of_lane(Quad a) {
    return quad_of(a.lanes[Lane], a.lanes[Lane], a.lanes[Lane], a.lanes[Lane]);
}

inline std::array<Quad, 4> transposed(Quad a, Quad b, Quad c, Quad d) {
    const auto column = [&](std::size_t i) {
        return quad_of(a.lanes[i], b.lanes[i], c.lanes[i], d.lanes[i]);
    };
    return {column(0), column(1), column(2), column(3)};
}

#endif

inline Quad all(float x) {
    return quad_of(x, x, x, x);
}
inline Quad quad_of(const Vec3& v, float w = 0) {
    return quad_of(v[0], v[1], v[2], w);
}
inline Vec4 numbers_of(Quad a) {
    return std::bit_cast<Vec4>(a);
}

inline Vec3 vector_of(Quad a) {
    const Vec4 numbers = numbers_of(a);
    return {numbers[0], numbers[1], numbers[2]};
}

inline Quad operator-(Quad a) {
    return a ^ all(-0.0f);
}
inline Quad magnitudes(Quad a) {
    return a ^ (a & all(-0.0f));
}
inline Quad either(Quad truths, Quad yes, Quad no) {
    return no ^ (truths & (yes ^ no));
}

/// For each of four points that are given axis by axis, its product with a vector.
inline Quad dots(const std::array<Quad, 4>& axes, Quad v) {
    return axes[0] * all_of_lane<0>(v) + axes[1] * all_of_lane<1>(v) + axes[2] * all_of_lane<2>(v);
}

/// Four items from `first` on, axis by axis. The last stands in for those that are lacking.
inline std::array<Quad, 4> axes_from(std::span<const Quad> items, std::size_t first) {
    const std::size_t last = items.size() - 1;
    return transposed(items[first], items[std::min(first + 1, last)], items[std::min(first + 2, last)],
                      items[std::min(first + 3, last)]);
}

struct QuadBox {
    static QuadBox of(const Bounds& box) { return {quad_of(box.mins), quad_of(box.maxs)}; }
    Bounds bounds() const { return {vector_of(mins), vector_of(maxs)}; }

    Quad mins, maxs;
};

}  // namespace urtext

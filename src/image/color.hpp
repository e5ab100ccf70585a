#pragma once

#include <algorithm>
#include <functional>

#include "urtext/image/image.hpp"

namespace urtext {

/// Red, green, blue and alpha, with 1 for full. Each operator works on all four.
struct Color : std::array<float, 4> {
    static constexpr Color all(float share) { return {{share, share, share, share}}; }
    static constexpr Color of(const Rgba& texel) {
        return Color{{static_cast<float>(texel[0]), static_cast<float>(texel[1]),
                      static_cast<float>(texel[2]), static_cast<float>(texel[3])}} *
               (1.0f / 255);
    }

    constexpr Color with_alpha(float alpha) const { return {{(*this)[0], (*this)[1], (*this)[2], alpha}}; }
    /// These two leave out alpha.
    constexpr float most() const { return std::max({(*this)[0], (*this)[1], (*this)[2]}); }
    constexpr float least() const { return std::min({(*this)[0], (*this)[1], (*this)[2]}); }

    /// From 0 to 1. NaN gives 0.
    constexpr Color clamped() const {
        const auto part = [&](std::size_t i) { return std::min(1.0f, std::max(0.0f, (*this)[i])); };
        return {{part(0), part(1), part(2), part(3)}};
    }

    constexpr Rgba texel() const {
        const Color levels = clamped() * 255 + all(0.5f);
        const auto part = [&](std::size_t i) {
            return static_cast<std::uint8_t>(static_cast<std::int32_t>(levels[i]));
        };
        return {part(0), part(1), part(2), part(3)};
    }

    constexpr Color operator+(const Color& other) const { return each(other, std::plus()); }
    constexpr Color operator-(const Color& other) const { return each(other, std::minus()); }
    constexpr Color operator*(const Color& other) const { return each(other, std::multiplies()); }
    constexpr Color operator*(float factor) const { return *this * all(factor); }

private:
    template <class Operation>
    constexpr Color each(const Color& other, Operation apply) const {
        const Color& own = *this;
        return {{apply(own[0], other[0]), apply(own[1], other[1]), apply(own[2], other[2]),
                 apply(own[3], other[3])}};
    }
};

}  // namespace urtext

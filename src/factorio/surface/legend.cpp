#include <cmath>

#include <fmt/format.h>

#include "factorio/noise/arithmetic.hpp"
#include "factorio/surface/canvas.hpp"

namespace urtext::factorio {
namespace {

constexpr std::string_view glyph_names = "0123456789.-+e";
// An octal digit for each of five rows, from the top, with a bit for each of three columns.
constexpr std::array<std::uint32_t, glyph_names.size()> glyphs{075557, 026227, 071747, 071717, 055711,
                                                               074717, 074757, 071111, 075757, 075717,
                                                               000002, 000700, 002720, 025743};

/// Draws in dots of so many pixels, and cuts off what leaves the image.
struct LegendPen {
    void fill(std::int32_t x, std::int32_t y, Rgba colour) const {
        for (std::int32_t i = 0; i < dot * dot; ++i) {
            const std::int32_t column = x + i % dot;
            if (column >= 0 && column < width) rows[std::size_t{1} * (y + i / dot) * width + column] = colour;
        }
    }

    std::int32_t width_of(std::string_view text) const {
        return (4 * static_cast<std::int32_t>(text.size()) - 1) * dot;
    }

    void write(std::int32_t x, std::int32_t y, std::string_view text) const {
        for (const char letter : text) {
            const std::uint32_t glyph = glyphs.at(glyph_names.find(letter));
            for (std::int32_t i = 0; i < 15; ++i) {
                if ((glyph >> (14 - i) & 1) != 0)
                    fill(x + i % 3 * dot, y + i / 3 * dot, {255, 255, 255, 255});
            }
            x += 4 * dot;
        }
    }

    std::span<Rgba> rows;
    std::int32_t width, dot;
};

}  // namespace

Rgba colour_of_value(float value, const std::array<float, 2>& range) {
    // Each is brighter than the last, so the order shows in grey too.
    constexpr std::array<Rgba, 5> stops{{{40, 20, 90, 255},
                                         {50, 90, 150, 255},
                                         {30, 150, 140, 255},
                                         {110, 200, 90, 255},
                                         {250, 230, 40, 255}}};
    if (std::isnan(value)) return {255, 0, 255, 255};
    const double part =
        value == range[0] ? 0 : (f64(value) - f64(range[0])) / (f64(range[1]) - f64(range[0]));
    const double place = std::clamp(part, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    Rgba colour{};
    for (std::size_t i = 0; i < colour.size(); ++i)
        colour[i] = static_cast<std::uint8_t>(
            std::lround(std::lerp(stops[below][i], stops[below + 1][i], place - static_cast<double>(below))));
    return colour;
}

Image with_legend(const Image& image, const std::array<float, 2>& range) {
    const std::int32_t dot = std::clamp(image.width / 256 + 1, 1, 8);
    constexpr std::int32_t dots_high = 13;
    std::vector<Rgba> pixels(image.pixels.begin(), image.pixels.end());
    pixels.resize(pixels.size() + std::size_t{1} * image.width * dots_high * dot, Rgba{0, 0, 0, 255});
    const LegendPen pen{std::span(pixels).subspan(image.pixels.size()), image.width, dot};
    for (std::int32_t x = 0; x < image.width; ++x) {
        const Rgba colour = colour_of_value(static_cast<float>(x), {0, static_cast<float>(image.width - 1)});
        for (std::int32_t y = 1; y < 6; ++y) pen.fill(x, y * dot, colour);
    }
    // The longest number has ten letters.
    const std::int32_t gaps = image.width >= 60 * 4 * dot ? 4 : 1;
    for (std::int32_t i = 0; i <= gaps; ++i) {
        const std::string text =
            fmt::format("{:.4g}", std::lerp(f64(range[0]), f64(range[1]), static_cast<double>(i) / gaps));
        const std::int32_t centred = image.width * i / gaps - pen.width_of(text) / 2;
        pen.write(std::max(std::min(centred, image.width - pen.width_of(text) - dot), dot), 7 * dot, text);
    }
    return {image.width, image.height + dots_high * dot, std::move(pixels)};
}

}  // namespace urtext::factorio

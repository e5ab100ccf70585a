#include "factorio/data/table_text.hpp"

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "factorio/data/catalog.hpp"
#include "factorio/noise/arithmetic.hpp"
#include "urtext/core/text.hpp"

namespace urtext::factorio {
namespace {

// The game cuts a position before it makes an f32 of it, and the `nearest` f32 may lie beyond that cut.
float within_its_unit(std::string_view word, float nearest) {
    const double exact = parse_double(word).value_or(f64(nearest));
    return cut_position(exact) == cut_position(f64(nearest)) ? nearest : cut_position(exact);
}

void for_each_row(std::string_view text, std::string_view columns, const auto& take) {
    const std::size_t needed = split_words(columns).size();
    std::size_t allowed = needed;
    for (const Line& line : split_lines(text)) {
        const std::vector<std::string_view> words = split_words(line.text.substr(0, line.text.find('#')));
        if (words.empty()) continue;
        if (words.size() >= needed && equal_without_case(words[0], "x") &&
            equal_without_case(words[1], "y")) {
            allowed = words.size();
            continue;
        }
        if (words.size() < needed || words.size() > allowed)
            malformed(at_line(line.number), "found {}, expected \"{}\"", quote(line.text), columns);
        const auto coordinate = [&](std::size_t column) {
            const std::optional<float> value = parse_float(words[column]);
            if (!value)
                malformed(at_line(line.number), "{}: found {}, expected a finite number", "xy"[column],
                          quote(words[column]));
            return within_its_unit(words[column], *value);
        };
        take(Point{coordinate(0), coordinate(1)}, words, line.number);
    }
}

/// As the game or defines.cliff_orientation spells it.
std::optional<Orientation> orientation_named(std::string_view word) {
    std::string name = lower_case(word);
    std::ranges::replace(name, '_', '-');
    for (std::size_t i = 0; i < orientation_count; ++i) {
        if (name_of(static_cast<Orientation>(i)) == name) return static_cast<Orientation>(i);
    }
    return std::nullopt;
}

}  // namespace

Result<std::vector<Point>> parse_points(std::string_view text, std::string_view name) {
    return guarded(name, [&] {
        std::vector<Point> points;
        for_each_row(text, "x y", [&](Point point, const auto& /*words*/, std::uint64_t /*line*/) {
            points.push_back(point);
        });
        return points;
    });
}

Result<std::vector<Entity>> parse_entities(std::string_view text, std::string_view name) {
    return guarded(name, [&] {
        std::vector<Entity> entities;
        for_each_row(text, "x y name", [&](Point point, const auto& words, std::uint64_t /*line*/) {
            entities.push_back(
                {static_cast<double>(point.x), static_cast<double>(point.y), std::string(words[2])});
        });
        return entities;
    });
}

Result<std::vector<Cliff>> parse_cliffs(std::string_view text, std::string_view name) {
    return guarded(name, [&] {
        std::vector<Cliff> cliffs;
        for_each_row(text, "x y orientation", [&](Point point, const auto& words, std::uint64_t line) {
            const std::optional<Orientation> orientation = orientation_named(words[2]);
            if (!orientation)
                malformed(at_line(line), "orientation: found {}, expected one such as west-to-east",
                          quote(words[2]));
            // A crater's piece far out needs more digits than an f32 has.
            cliffs.push_back({parse_double(words[0]).value_or(f64(point.x)),
                              parse_double(words[1]).value_or(f64(point.y)), *orientation});
        });
        return cliffs;
    });
}

bool is_cliff_table(std::string_view text) {
    constexpr std::size_t start_bytes = 4096;
    const Result<std::vector<Line>> lines =
        guarded({}, [&] { return split_lines(text.substr(0, start_bytes)); });
    for (const Line& line : lines.value_or(std::vector<Line>())) {
        // Any separator will do, so that a CSV gets this table's error.
        std::string row(line.text.substr(0, line.text.find('#')));
        std::ranges::replace_if(row, [](char c) { return c == ',' || c == ';' || c == '"'; }, ' ');
        const std::vector<std::string_view> words = split_words(row);
        if (!words.empty())
            return words.size() >= 3 &&
                   (equal_without_case(words[2], "orientation") || orientation_named(words[2]));
    }
    return false;
}

}  // namespace urtext::factorio

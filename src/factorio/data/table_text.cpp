#include "factorio/data/table_text.hpp"

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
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
        take(Point{coordinate(0), coordinate(1)}, words);
    }
}

}  // namespace

Result<std::vector<Point>> parse_points(std::string_view text, std::string_view name) {
    return guarded(name, [&] {
        std::vector<Point> points;
        for_each_row(text, "x y", [&](Point point, const auto& /*words*/) { points.push_back(point); });
        return points;
    });
}

Result<std::vector<Entity>> parse_entities(std::string_view text, std::string_view name) {
    return guarded(name, [&] {
        std::vector<Entity> entities;
        for_each_row(text, "x y name", [&](Point point, const auto& words) {
            entities.push_back(
                {static_cast<double>(point.x), static_cast<double>(point.y), std::string(words[2])});
        });
        return entities;
    });
}

}  // namespace urtext::factorio

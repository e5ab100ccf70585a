// What tells one search from another. Structs are taken apart by structured bindings, so that a new member
// cannot be forgotten here.
#include <fmt/format.h>

#include "factorio/data/catalog.hpp"
#include "level/cache/format.hpp"
#include "urtext/factorio/search.hpp"

namespace urtext::factorio {
namespace {

/// Writes values so that no two lists of them give the same text.
class Spelling {
public:
    const std::string& text() const { return text_; }

    template <class... Values>
    void add(const Values&... values) {
        (put(values), ...);
    }

private:
    template <class T>
    void put(const T& value) {
        if constexpr (std::is_enum_v<T>) {
            put(static_cast<int>(value));
        } else if constexpr (std::is_arithmetic_v<T>) {
            text_ += fmt::format("{} ", value);
        } else if constexpr (std::ranges::range<T>) {
            put(std::size(value));
            for (const auto& item : value) put(item);
        } else {
            const auto& [first, second] = value;
            add(first, second);
        }
    }

    void put(const Control& control) {
        const auto& [frequency, size, richness] = control;
        add(frequency, size, richness);
    }

    void put(const CliffSettings& cliffs) {
        const auto& [name, control, elevation_0, interval, smoothing, richness] = cliffs;
        add(name, control, elevation_0, interval, smoothing, richness);
    }

    void put(const Settings& settings) {
        const auto& [planet, seed, width, height, starting_area, peaceful, no_enemies, starts, controls,
                     properties, cliffs, without_tiles, no_entities, autoplace, changed_keys, version,
                     routes] = settings;
        add(planet, seed, width, height, starting_area, peaceful, no_enemies, starts, controls, properties,
            cliffs, without_tiles, no_entities, autoplace, version, routes);
    }

    void put(const Condition& condition) {
        const auto& [measure, expression, comparison, bound, radius] = condition;
        add(measure, expression, comparison, bound, radius);
    }

    void put(const Search& search) {
        const auto& [first, last, stride, conditions, x, y, step, stage, jobs, progress, fast_stages, state] =
            search;
        add(first, last, stride, conditions, x, y, step, stage);
    }

    std::string text_;
};

}  // namespace

std::string search_identity(const Definitions& definitions, const Settings& settings, const Search& search) {
    Spelling spelling;
    spelling.add(level::build_hash, catalog_of(definitions).origin, settings, search);
    const Hash128 hash = fast_hash(as_bytes(spelling.text()));
    return fmt::format("{:016x}{:016x}", hash[0], hash[1]);
}

}  // namespace urtext::factorio

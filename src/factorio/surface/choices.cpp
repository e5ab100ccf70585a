#include "urtext/factorio/choices.hpp"

#include <algorithm>
#include <utility>

#include "core/failure.hpp"
#include "urtext/core/text.hpp"

namespace urtext::factorio {

Result<std::uint32_t> parse_seed(std::string_view role, std::string_view text) {
    return guarded({}, [&] {
        const std::optional<std::int64_t> seed = parse_integer(text);
        if (!seed || !std::in_range<std::uint32_t>(*seed))
            fail(ErrorCode::invalid_argument, {}, "{}: found \"{}\", expected a whole number from 0 to {}",
                 role, text, UINT32_MAX);
        return static_cast<std::uint32_t>(*seed);
    });
}

bool Choices::has_seed() const {
    const auto is_seed = [](const auto& change) {
        return change.first == "seed" || change.first == "surface_seed";
    };
    return map_seed || (exchange && exchange->has_seed) || std::ranges::any_of(changes, is_seed);
}

Result<Settings> settings_for(const Definitions& definitions, const Choices& choices) {
    return guarded({}, [&] {
        Settings settings = unwrap(choices.exchange ? definitions.settings(choices.planet, *choices.exchange)
                                                    : definitions.settings(choices.planet, 0));
        const auto set_map_seed = [&](std::uint32_t seed) {
            settings.surface_seed = unwrap(definitions.settings(settings.planet, seed)).surface_seed;
        };
        if (choices.map_seed) set_map_seed(*choices.map_seed);
        if (!choices.preset.empty()) settings.choose(unwrap(definitions.preset(choices.preset)));
        for (const auto& [key, value] : choices.changes) {
            if (key == "seed") {
                set_map_seed(unwrap(parse_seed(key, value)));
            } else if (key == "surface_seed") {
                settings.surface_seed = unwrap(parse_seed(key, value));
            } else {
                unwrap(settings.set(key, value));
            }
        }
        return settings;
    });
}

}  // namespace urtext::factorio

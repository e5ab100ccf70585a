#pragma once

#include "factorio/support.hpp"
#include "urtext/factorio/search.hpp"

namespace urtext::testing {

/// Every seed that the sink is told of. A radius is 40 unless a condition has its own.
inline Result<std::vector<SeedResult>> searched(Search search, const std::vector<std::string>& conditions,
                                                std::string_view planet = "nauvis",
                                                std::string_view changes = {},
                                                const Definitions& definitions = stock()) {
    for (const std::string& text : conditions)
        search.conditions.push_back(value_of(parse_condition(text, 40)));
    std::vector<SeedResult> results;
    const std::uint32_t offset = value_of(definitions.settings(planet, 0)).surface_seed;
    return search_seeds(definitions, settings_of(planet, offset, changes, definitions), search,
                        [&](const SeedResult& result) {
                            results.push_back(result);
                            return true;
                        })
        .map([&] { return results; });
}

using SeedHits = std::vector<std::pair<std::uint32_t, std::vector<double>>>;

inline SeedHits hits_among(Result<std::vector<SeedResult>> results) {
    SeedHits hits;
    for (const SeedResult& result : value_of(std::move(results))) {
        if (result.is_hit) hits.emplace_back(result.seed, result.measured);
    }
    return hits;
}

}  // namespace urtext::testing

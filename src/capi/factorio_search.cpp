// The search for Factorio's seeds.
#include "capi/monitor.hpp"
#include "capi/result.hpp"
#include "capi/surface.hpp"
#include "urtext/factorio/search.hpp"

using namespace urtext;
using namespace urtext::capi;

namespace {

factorio::Search search_for(const urtext_search& given) {
    factorio::Search search{given.first_seed, given.last_seed, std::max(given.stride, 1U)};
    for (const std::string& text : names_at("conditions", given.conditions, given.condition_count))
        search.conditions.push_back(unwrap(factorio::parse_condition(
            text, given.radius == 0 ? factorio::Condition().radius : given.radius)));
    if (search.conditions.empty()) fail(ErrorCode::invalid_argument, {}, "conditions: found none");
    search.center_x = given.center_x;
    search.center_y = given.center_y;
    if (given.step != 0) search.step = given.step;
    search.stage = stage_at(given.stage);
    search.jobs = bounded_jobs(given.jobs);
    return search;
}

}  // namespace

urtext_status urtext_surface_search(const urtext_surface* surface, const urtext_search* search,
                                    urtext_monitor* monitor, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        constexpr std::size_t most_hits = std::size_t{1} << 20;
        const auto& planet = use(surface).planet;
        const urtext_search given = options_at("search", &required("search", search));
        factorio::Search how = search_for(given);
        how.progress = sink_for(monitor);
        factorio::Settings settings = planet.surface.settings();
        settings.surface_seed = unwrap(planet.definitions.settings(settings.planet, 0)).surface_seed;

        List hits;
        unwrap(search_seeds(planet.definitions, settings, how, [&](const factorio::SeedResult& seed) {
            if (!seed.is_hit) return true;
            if (given.limit == 0 && hits.size() == most_hits)
                fail(ErrorCode::limit, {}, "there are more than {} hits; set a limit, or search fewer seeds",
                     most_hits);
            hits.emplace_back(to_record(seed));
            if (given.found != nullptr)
                given.found(given.user, seed.seed, seed.measured.data(), seed.measured.size());
            return hits.size() != given.limit;
        }));
        return Answer{std::move(hits)};
    });
}

// The search for Factorio's seeds.
#include <mutex>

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
    search.fast_stages = given.no_fast_stages == 0;
    if (!text_at("state", given.state).empty()) search.state = path_at("state", given.state);
    return search;
}

factorio::Settings settings_for_seed_0(const urtext_surface::Planet& planet) {
    factorio::Settings settings = planet.surface.settings();
    settings.surface_seed = unwrap(planet.definitions.settings(settings.planet, 0)).surface_seed;
    return settings;
}

/// Whether there is room for more.
bool add_hit(List& hits, const factorio::SeedResult& hit, std::uint32_t limit) {
    constexpr std::size_t most_hits = std::size_t{1} << 20;
    if (limit == 0 && hits.size() == most_hits)
        fail(ErrorCode::limit, {}, "there are more than {} hits; set a limit, or search fewer seeds",
             most_hits);
    hits.emplace_back(to_record(hit));
    return hits.size() != limit;
}

}  // namespace

struct urtext_search_state final : Handle {
    static constexpr std::string_view type_name = "urtext_search_state";

    struct Opened {
        factorio::SearchState state;
        std::uint32_t limit;
    };

    explicit urtext_search_state(Opened own) : Handle(type_name), opened(std::move(own)) {}

    Opened opened;
    mutable std::mutex mutex;
};

urtext_status urtext_surface_search(const urtext_surface* surface, const urtext_search* search,
                                    urtext_monitor* monitor, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const auto& planet = use(surface).planet;
        const urtext_search given = options_at("search", &required("search", search));
        factorio::Search how = search_for(given);
        how.progress = sink_for(monitor);
        List hits;
        const auto take = [&](const factorio::SeedResult& seed) {
            if (!seed.is_hit) return true;
            const bool goes_on = add_hit(hits, seed, given.limit);
            if (given.found != nullptr)
                given.found(given.user, seed.seed, seed.measured.data(), seed.measured.size());
            return goes_on;
        };
        unwrap(search_seeds(planet.definitions, settings_for_seed_0(planet), how, take));
        return Answer{std::move(hits)};
    });
}

urtext_status urtext_surface_search_state(const urtext_surface* surface, const urtext_search* search,
                                          urtext_search_state** state, urtext_error** error) {
    return make(state, error, [&] {
        const auto& planet = use(surface).planet;
        const urtext_search given = options_at("search", &required("search", search));
        return urtext_search_state::Opened{
            unwrap(factorio::SearchState::open(planet.definitions, settings_for_seed_0(planet),
                                               search_for(given))),
            given.limit};
    });
}

urtext_status urtext_search_state_read(const urtext_search_state* state, urtext_result** result,
                                       urtext_error** error) {
    return make(result, error, [&] {
        const std::scoped_lock lock(use(state).mutex);
        const urtext_search_state::Opened& opened = state->opened;
        List hits;
        unwrap(opened.state.replay(
            [&](const factorio::SeedResult& hit) { return add_hit(hits, hit, opened.limit); }));
        return Answer{Record{Field{"tried", opened.state.tried()}, Field{"hits", std::move(hits)}}};
    });
}

urtext_status urtext_search_state_add(urtext_search_state* state, uint32_t seed, const double* measured,
                                      size_t measured_count, urtext_error** error) {
    return enter(error, [&] {
        const std::scoped_lock lock(use(state).mutex);
        const std::span<const double> values = list_at("measured", measured, measured_count);
        const factorio::SeedResult result{seed, !values.empty(), {values.begin(), values.end()}};
        unwrap(state->opened.state.add({&result, 1}));
    });
}

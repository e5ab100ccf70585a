#include "factorio/search/gauge.hpp"

#include <utility>

#include <fmt/ranges.h>

#include "core/limits.hpp"
#include "core/typed_text.hpp"

namespace urtext::factorio {

Gauge::Gauge(const Plan& plan, const Condition& condition)
    : plan_(plan),
      condition_(condition),
      circle_{plan.search.center_x, plan.search.center_y, condition.radius, plan.generator().bounds()} {}

bool Gauge::can_meet(double low, double high) const {
    const double bound = condition_.bound;
    switch (condition_.comparison) {
        case Condition::Comparison::less: return low < bound;
        case Condition::Comparison::less_or_equal: return low <= bound;
        case Condition::Comparison::equal: return low <= bound && bound <= high;
        case Condition::Comparison::unequal: return low < bound || high > bound;
        case Condition::Comparison::greater_or_equal: return high >= bound;
        case Condition::Comparison::greater: return high > bound;
    }
    return false;
}

std::unique_ptr<Gauge> gauge_for(const Plan& plan, const Condition& condition) {
    const bool is_of_spots = condition.measure >= Condition::Measure::spots;
    const bool is_of_entities = condition.measure >= Condition::Measure::count && !is_of_spots;
    const std::uint64_t longest = is_of_entities ? limits::entity_search_radius : limits::search_radius;
    if (condition.radius < 1 || std::cmp_greater(condition.radius, longest))
        fail(ErrorCode::invalid_argument, {}, "radius: found {}, expected 1 to {}", condition.radius,
             longest);
    if (is_of_spots) return spot_gauge(plan, condition);
    return is_of_entities ? entity_gauge(plan, condition) : terrain_gauge(plan, condition);
}

std::vector<std::size_t> entities_called(const Generator& generator, const std::string& name) {
    std::optional<EntityKind> kind;
    for (const EntityKind one :
         {EntityKind::resource, EntityKind::tree, EntityKind::nest, EntityKind::worm}) {
        if (name == std::string(name_of(one)) + 's') kind = one;
    }
    const std::vector<RosterEntity>& all = generator.roster().entities;
    std::vector<std::size_t> called;
    std::vector<std::string_view> known;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (kind ? all[i].kind == kind : all[i].name == name) called.push_back(i);
        known.push_back(all[i].name);
    }
    if (kind || !called.empty()) return called;
    std::ranges::sort(known);
    known.insert(known.begin(), {"resources", "trees", "nests", "worms"});
    fail(ErrorCode::invalid_argument, {}, "with these settings {} has no entity {}; expected one of: {}",
         generator.settings().planet, quote(name), fmt::join(known, ", "));
}

}  // namespace urtext::factorio

#include <algorithm>
#include <map>
#include <set>

#include "urtext/factorio/cliffs.hpp"

namespace urtext::factorio {

CliffComparison compare_cliffs(std::span<const Cliff> first, std::span<const Cliff> second) {
    // Craters may put several in one place.
    std::map<std::pair<double, double>, std::array<std::multiset<Orientation>, 2>> places;
    for (const Cliff& cliff : first) places[{cliff.y, cliff.x}][0].insert(cliff.orientation);
    for (const Cliff& cliff : second) places[{cliff.y, cliff.x}][1].insert(cliff.orientation);

    CliffComparison result;
    for (const auto& [place, lists] : places) {
        std::array<std::vector<Orientation>, 2> only;
        std::ranges::set_difference(lists[0], lists[1], std::back_inserter(only[0]));
        std::ranges::set_difference(lists[1], lists[0], std::back_inserter(only[1]));
        const std::size_t turned = std::min(only[0].size(), only[1].size());
        result.same += lists[0].size() - only[0].size();
        result.turned += turned;
        result.missing += only[0].size() - turned;
        result.extra += only[1].size() - turned;
        for (std::size_t i = 0; i < std::max(only[0].size(), only[1].size()); ++i) {
            const auto in = [&](const std::vector<Orientation>& list) {
                return i < list.size() ? std::optional(list[i]) : std::nullopt;
            };
            result.differences.push_back({place.second, place.first, in(only[0]), in(only[1])});
        }
    }
    return result;
}

}  // namespace urtext::factorio

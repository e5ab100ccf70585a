#include "urtext/quake3/area_portals.hpp"

#include <algorithm>
#include <numeric>

#include "core/failure.hpp"

namespace urtext::quake3 {
namespace {

void check_area(std::int32_t area, std::size_t count, std::string_view engine_words) {
    if (area < static_cast<std::int64_t>(count)) return;
    fail(ErrorCode::invalid_argument, {}, "{} (found area {}, but the map has {})", engine_words, area,
         count);
}

}  // namespace

AreaPortals::AreaPortals(std::int32_t area_count) : groups_(std::max(area_count, 0)) {
    flood();
}

// Gives connected areas the same group: the least of their numbers.
void AreaPortals::flood() {
    std::iota(groups_.begin(), groups_.end(), 0);
    const auto root = [&](std::int32_t area) {
        while (groups_[area] != area) area = groups_[area] = groups_[groups_[area]];
        return area;
    };
    for (const auto& [areas, count] : open_counts_) {
        const std::int32_t a = root(areas.first);
        const std::int32_t b = root(areas.second);
        groups_[std::max(a, b)] = std::min(a, b);
    }
    for (std::int32_t& group : groups_) group = groups_[group];
}

Result<void> AreaPortals::adjust(std::int32_t a, std::int32_t b, bool open) {
    return guarded({}, [&] {
        if (a < 0 || b < 0) return;
        check_area(std::max(a, b), groups_.size(), "CM_ChangeAreaPortalState: bad area number");
        const std::pair areas{std::min(a, b), std::max(a, b)};
        if (open) {
            if (++open_counts_[areas] == 1) flood();
            return;
        }
        const auto count = open_counts_.find(areas);
        if (count == open_counts_.end()) {
            fail(ErrorCode::invalid_argument, {},
                 "CM_AdjustAreaPortalState: negative reference count (no portal between areas {} and {} is "
                 "open)",
                 a, b);
        }
        if (--count->second > 0) return;
        open_counts_.erase(count);
        flood();
    });
}

Result<bool> AreaPortals::connected(std::int32_t a, std::int32_t b) const {
    return guarded({}, [&] {
        if (a < 0 || b < 0) return false;
        check_area(std::max(a, b), groups_.size(), "area >= cm.numAreas");
        return groups_[a] == groups_[b];
    });
}

Result<std::vector<std::uint8_t>> AreaPortals::area_bits(std::int32_t area) const {
    return guarded({}, [&] {
        check_area(area, groups_.size(), "area >= cm.numAreas");
        std::vector<std::uint8_t> bits((groups_.size() + 7) / 8, area == -1 ? 0xff : 0);
        for (std::size_t other = 0; area >= 0 && other < groups_.size(); ++other) {
            if (groups_[other] == groups_[area])
                bits[other / 8] |= static_cast<std::uint8_t>(1 << (other % 8));
        }
        return bits;
    });
}

}  // namespace urtext::quake3

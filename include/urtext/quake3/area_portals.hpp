// The doors between a map's areas. It owns its state and needs no map. Any number of threads may query it,
// while none calls adjust().
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "urtext/core/error.hpp"

namespace urtext::quake3 {

/// Which areas of a map are joined by open doors. It changes as a game goes on, so each game has its own.
/// An area below 0 is joined to nothing; one past the last is an error, in the engine's words.
class AreaPortals {
public:
    /// With every portal closed. Pass CollisionMap::area_count().
    explicit AreaPortals(std::int32_t area_count);

    /// Portals are counted: two opens need two closes. A close too many is an error and changes nothing.
    [[nodiscard]] Result<void> adjust(std::int32_t a, std::int32_t b, bool open);
    [[nodiscard]] Result<bool> connected(std::int32_t a, std::int32_t b) const;
    /// One bit for each area, set if it is connected to `area`. For -1 all bits are set.
    [[nodiscard]] Result<std::vector<std::uint8_t>> area_bits(std::int32_t area) const;

private:
    void flood();

    std::map<std::pair<std::int32_t, std::int32_t>, std::int64_t> open_counts_;
    std::vector<std::int32_t> groups_;
};

}  // namespace urtext::quake3

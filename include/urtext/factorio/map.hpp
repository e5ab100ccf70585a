// The tiles and entities of a generated map. Positions are in tiles; x grows east and y south. Results own
// all that they hold, and any number of threads may ask at once. An area that is inside out or too large, a
// faulty definition, or NaN in a field that decides a tile or a cliff, is an error.
#pragma once

#include "urtext/factorio/cliffs.hpp"

namespace urtext::factorio {

enum class EntityKind : std::uint8_t {
    resource,
    tree,  ///< Also Gleba's plants.
    nest,
    worm,
    cliff,
    crater,  ///< One piece of its ring.
    other,   ///< Such as rocks, fish and ruins.
};

constexpr std::array entity_kind_names{"resource", "tree", "nest", "worm", "cliff", "crater", "other"};

inline std::string_view name_of(EntityKind kind) {
    return entity_kind_names.at(static_cast<std::size_t>(kind));
}

struct MapEntity {
    double x = 0, y = 0;
    std::string name;
    EntityKind kind = EntityKind::other;
    std::uint32_t amount = 0;                     ///< Of a resource.
    std::optional<Orientation> orientation = {};  ///< Of a cliff or a crater's piece.

    bool operator==(const MapEntity&) const = default;
};

struct MapOptions {
    unsigned jobs = 0;  ///< Threads; 0 for one for each processor. It never changes the result.
    /// As in a game that was asked for only the chunks that touch this area, in one request. It is for
    /// comparing with such a game. Without it, a tile or an entity is the same in every area that holds it.
    std::optional<Area> generated = {};
    /// Only entities of these kinds, or all if it is empty. Resources alone are much faster to find.
    std::vector<EntityKind> kinds = {};
    ProgressSink progress = {};
};

/// The name of each tile's prototype, row by row, after the game has corrected their borders.
[[nodiscard]] Result<Array<std::string_view>> find_tiles(const Surface& surface, const Area& area,
                                                         const MapOptions& options = {});

/// The entities whose position is in `area`, by y, then x, then name.
[[nodiscard]] Result<std::vector<MapEntity>> find_entities(const Surface& surface, const Area& area,
                                                           const MapOptions& options = {});

/// Is given the entities of the next rows, and returns whether to go on.
using EntitySink = std::function<bool(std::span<const MapEntity> entities)>;

/// find_entities() in pieces, on the caller's thread, in memory that grows only with the area's width.
[[nodiscard]] Result<void> stream_entities(const Surface& surface, const Area& area,
                                           const MapOptions& options, const EntitySink& sink);

}  // namespace urtext::factorio

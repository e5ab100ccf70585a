#pragma once

#include <array>
#include <vector>

#include "quake3/server/game_data.hpp"
#include "quake3/server/work.hpp"
#include "urtext/quake3/area_portals.hpp"
#include "urtext/quake3/collision.hpp"

namespace urtext::quake3 {

/// A map and the entities that are linked into it. They are kept in the engine's own fixed tree, because the
/// order in which it finds them decides ties in traces and the order of touches.
class World {
public:
    /// `map` is made from `bsp`. `data` and `work` must outlive it.
    World(CollisionMap map, const Bsp& bsp, const GameData& data, Work& work);

    void link(SharedStruct entity);
    void unlink(SharedStruct entity);
    void set_brush_model(SharedStruct entity, std::string_view name);

    /// Fills `list` and gives the count.
    std::size_t entities_in_box(const Bounds& box, std::span<std::int32_t> list) const;
    /// Passes through entity `skip`, what it owns, and what has the same owner.
    ModuleTrace trace(const TraceQuery& query, std::int32_t skip) const;
    std::int32_t contents(const Vec3& point, std::int32_t skip) const;
    bool in_contact(const Bounds& box, SharedStruct entity, bool capsule) const;

    bool in_pvs(const Vec3& from, const Vec3& to, bool through_portals) const;
    void adjust_portal(SharedStruct door, bool open);
    bool areas_connected(std::int32_t a, std::int32_t b) const { return unwrap(portals_.connected(a, b)); }

    struct Viewpoint {
        CollisionMap::Leaf leaf;
        std::vector<std::uint8_t> areas;  ///< A bit for each that is connected to it.
    };
    Viewpoint viewpoint_at(const Vec3& eye) const;
    /// Whether the engine takes the entity, as it was last linked, to be in sight.
    bool is_seen(const Viewpoint& from, std::int32_t number) const;

private:
    /// Sector i has the children 2i + 1, the upper half, and 2i + 2.
    struct Sector {
        std::size_t axis = 0;
        float split = 0;
        std::vector<std::int32_t> entities;  ///< The engine's list, backwards.
    };

    struct Link {
        int sector = -1;
        std::optional<Bounds> box;  ///< Its bounds when last linked, which give its areas and clusters.
    };

    class Reach;

    static constexpr std::size_t inner_sectors = 15;

    void divide(std::size_t sector, Bounds bounds);
    const CollisionModel& model(std::int32_t index) const;
    Link& link_of(SharedStruct entity);
    template <class Visit>
    bool visit_entities(std::size_t sector, const Reach& reach, const Visit& visit) const;
    template <class Query>
    auto with_shape_of(SharedStruct entity, std::int64_t model_cost, const Query& query) const;
    std::int64_t cost_of(const TraceQuery& query) const;

    CollisionMap map_;
    std::vector<CollisionModel> models_;  ///< The first is the world.
    const GameData& data_;
    Work& work_;
    std::int64_t whole_map_cost_;
    float map_squared_diagonal_;
    AreaPortals portals_;
    std::array<Sector, 2 * inner_sectors + 1> sectors_;
    std::array<Link, most_entities> links_;
};

}  // namespace urtext::quake3

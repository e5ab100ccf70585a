// Quake 3's collision. Every answer equals ioquake3's under strict IEEE arithmetic, bit for bit, provided
// that the calling thread rounds to nearest and keeps denormals, as it does by default. Lengths are in game
// units, with z up. A bad map is an error when it is loaded, and no query can fail after that.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "urtext/core/error.hpp"
#include "urtext/core/geometry.hpp"
#include "urtext/quake3/bsp.hpp"

namespace urtext::quake3 {

namespace collision {
struct Data;
}

constexpr Bounds player_box{{-15, -15, -24}, {15, 15, 32}};

/// A move from `start` to `end`. If the two are equal, it tests that position.
/// Any floats are safe to pass, NaN included.
struct TraceQuery {
    Vec3 start{};
    Vec3 end{};
    Bounds box{};  ///< Around the moving point. All zero for a ray.
    std::int32_t mask = contents::solid;
    bool capsule = false;  ///< Move the upright capsule inside the box.
};

struct Trace {
    bool all_solid = false;    ///< The whole move lies inside one brush.
    bool start_solid = false;  ///< It starts inside one.
    float fraction = 1;        ///< How much of the move was made.
    Vec3 end{};                ///< Where it stopped: 1/8 unit short of what it hit.
    Plane plane;               ///< Of what it hit. For a placed model, `dist` is in the model's own space.
    std::int32_t surface_flags = 0;
    std::int32_t contents = 0;
};

/// Where an entity has put its model.
struct Placement {
    Vec3 origin{};
    Vec3 angles{};  ///< Pitch, yaw and roll, in degrees.
};

/// The world, or one of a map's doors, lifts and triggers. It shares ownership of the map's data, so
/// copying one touches a reference count: keep it outside a loop of queries.
class CollisionModel {
public:
    /// The model's bounds in the file, widened by 1.
    Bounds bounds() const;

    Trace trace(const TraceQuery& query) const;
    Trace trace(const TraceQuery& query, const Placement& placement) const;
    /// Answers as many queries as `results` has room for, on `jobs` threads (0: all processors).
    void trace(std::span<const TraceQuery> queries, std::span<Trace> results, unsigned jobs = 0) const;

    /// The contents of all brushes that hold the point, ORed. Patches have no inside.
    std::int32_t contents(const Vec3& point) const;
    std::int32_t contents(const Vec3& point, const Placement& placement) const;

private:
    friend class CollisionMap;
    CollisionModel(std::shared_ptr<const collision::Data> data, std::int32_t index)
        : data_(std::move(data)), index_(index) {}

    std::shared_ptr<const collision::Data> data_;
    std::int32_t index_;
};

/// An entity without a model: `box` around `origin`, never turned, with the contents `body`.
struct EntityBox {
    Bounds box{};
    Vec3 origin{};

    Trace trace(const TraceQuery& query) const;
    std::int32_t contents(const Vec3& point) const;
};

struct CollisionOptions {
    /// Use the plain code that the tuned code is tested against. The answers are the same.
    bool plain = false;
};

/// A map ready for queries. It is constant: copies share it, and any number of threads may query it at once.
class CollisionMap {
public:
    struct Leaf {
        std::int32_t index = 0;
        std::int32_t cluster = 0;  ///< -1 inside solid.
        std::int32_t area = 0;     ///< -1 for none.
    };

    struct BoxLeafs {
        std::size_t count = 0;       ///< How many were listed.
        std::int32_t last_leaf = 0;  ///< The last leaf touched that has a cluster, listed or not; 0 if none.
        std::int32_t last_cluster = 0;  ///< That leaf's.
    };

    struct PatchCounts {
        std::size_t patches = 0;
        std::size_t facets = 0;
        std::size_t planes = 0;
    };

    /// `bsp` must be as parse_bsp returned it, and may go afterwards.
    [[nodiscard]] static Result<CollisionMap> create(const Bsp& bsp, const CollisionOptions& options = {});
    /// parse_bsp() and create() in one step.
    [[nodiscard]] static Result<CollisionMap> load(Bytes file, std::string_view name = {},
                                                   const CollisionOptions& options = {});

    CollisionModel world() const { return {data_, 0}; }
    /// An entity names model 3 as "*3".
    [[nodiscard]] Result<CollisionModel> model(std::int32_t index) const;

    Leaf leaf_at(const Vec3& point) const;
    /// Lists the leafs that the box touches, solid ones too, in the engine's order, until `list` is full.
    BoxLeafs box_leafs(const Bounds& box, std::span<Leaf> list) const;
    /// Whether anything in cluster `to` may be seen from cluster `from`, portals aside. As in the engine, a
    /// `from` that does not exist counts as cluster 0. A `to` that does not exist is never visible.
    bool cluster_visible(std::int32_t from, std::int32_t to) const;

    std::int32_t model_count() const;
    std::int32_t cluster_count() const;
    std::int32_t area_count() const;
    PatchCounts patch_counts() const;
    /// The Bsp's warnings, and one for each patch that some engines would refuse.
    const Warnings& warnings() const&;
    Warnings warnings() const&& { return warnings(); }

private:
    friend collision::Data;
    explicit CollisionMap(std::shared_ptr<const collision::Data> data) : data_(std::move(data)) {}

    std::shared_ptr<const collision::Data> data_;
};

}  // namespace urtext::quake3

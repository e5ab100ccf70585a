// id Tech 4's collision queries. For finite input every answer equals dhewm3's, bit for bit, provided that
// the calling thread rounds to nearest and keeps denormals, as it does by default. Lengths are in game units,
// with z up. Maps and models are constant: copies share them, and any number of threads may query them at
// once. Any floats are safe to pass, and no query can fail.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "urtext/idtech4/declarations.hpp"
#include "urtext/idtech4/trace_model.hpp"

namespace urtext::idtech4 {

namespace clip {
struct Model;
struct Models;
}  // namespace clip

/// Doom 3's player, standing, around the point between the feet.
constexpr Bounds player_box{{-16, -16, 0}, {16, 16, 74}};

/// What is moved or tested.
struct Body {
    const TraceModel* shape = nullptr;  ///< Null for a point.
    Axis axis = identity_axis;
    std::uint32_t mask = contents::solid;  ///< The contents that stop it.
};

/// Where an entity has put its model.
struct Placement {
    Vec3 origin{};
    Axis axis = identity_axis;
};

/// A straight move. It does not notice that it starts in solid. If the ends are equal, it tests that
/// position. A shape that is moved more than 4096 units stays where it is.
struct TraceQuery {
    Vec3 start{};
    Vec3 end{};
    Body body = {};
    Placement placement = {};
};

/// A turn about the line through `pivot`, clockwise as seen from where the unit vector `direction` points. By
/// 0 degrees it tests the position.
struct RotationQuery {
    Vec3 start{};
    Vec3 pivot{};
    Vec3 direction{0, 0, 1};
    float degrees = 0;
    Body body = {};
    Placement placement = {};
};

struct ContentsQuery {
    Vec3 position{};
    Body body = {};
    Placement placement = {};
};

/// All that the body meets on its way to start + direction * depth.
struct ContactsQuery {
    Vec3 start{};
    Vec3 direction{0, 0, -1};
    float depth = 0;
    Body body = {};
    Placement placement = {};
};

enum class HitKind : std::int32_t {
    none,          ///< Also a point's position test, and a move that is too long.
    edge,          ///< An edge of the model and one of the shape. In a position test, an edge and a face.
    model_vertex,  ///< And a face of the shape.
    shape_vertex,  ///< Or the point, and a polygon or a brush.
};

/// As in the engine, a position test's hit and a point's contacts stay in the model's own space.
struct Hit {
    HitKind kind = HitKind::none;
    std::uint32_t contents = 0;
    Vec3 normal{};
    float dist = 0;
    Vec3 point{};
    /// A signed edge or a vertex, or with `names_polygon` a polygon's number: from 0, or in Quake 4 from 1.
    std::int32_t model_feature = 0;
    std::int32_t shape_feature = 0;  ///< A vertex, a face, or an edge counted from 1.
    bool names_polygon = false;
    /// The one that was being tested, among the model's, and its material. Both are -1 for a brush or none.
    std::int32_t polygon = -1;
    std::int32_t material = -1;
    Vec3 local_point{};  ///< Always in the model's own space.
};

struct Trace {
    float fraction = 1;  ///< How much of the move was made.
    Vec3 end{};          ///< Where it stopped: a quarter of a unit short of what it hit.
    Axis end_axis = identity_axis;
    Hit hit;  ///< If the fraction is below 1.
};

struct CollisionOptions {
    /// Use the plain code that the tuned code is tested against. The answers are the same.
    bool plain = false;
};

/// A level's world, one of its doors and lifts, or a model. Copying one touches a reference count: keep it
/// outside a loop of queries.
class CollisionModel {
public:
    /// A shape for others to hit. It has all contents, and the material "_tracemodel".
    explicit CollisionModel(const TraceModel& shape, const CollisionOptions& options = {});

    std::string name() const;
    Bounds bounds() const;
    /// By Hit::material, in lower case. Each lasts as long as the model.
    std::span<const std::string> materials() const&;
    void materials() const&& = delete;
    /// Quake 4: what the hit surface is made of, such as "rock". Empty if its material does not say.
    std::string material_type(const Hit& hit) const;

    Trace trace(const TraceQuery& query) const;
    Trace rotate(const RotationQuery& query) const;
    /// Those of the first brush or polygon that is found, and not of all. For a point the engine ignores the
    /// mask, turns the model the other way, and misses a brush that spans a whole subtree; so does this.
    std::uint32_t contents(const ContentsQuery& query) const;
    /// Fills `room` from its start, and gives the count.
    std::size_t contacts(const ContactsQuery& query, std::span<Hit> room) const;

    // These answer as many queries as there is room for, on `jobs` threads (0: all processors).
    void trace(std::span<const TraceQuery> queries, std::span<Trace> results, unsigned jobs = 0) const;
    void rotate(std::span<const RotationQuery> queries, std::span<Trace> results, unsigned jobs = 0) const;
    void contents(std::span<const ContentsQuery> queries, std::span<std::uint32_t> results,
                  unsigned jobs = 0) const;
    /// `room` is split evenly among the queries.
    void contacts(std::span<const ContactsQuery> queries, std::span<std::uint32_t> counts,
                  std::span<Hit> room, unsigned jobs = 0) const;

private:
    friend class CollisionMap;
    explicit CollisionModel(std::shared_ptr<const clip::Model> model) : model_(std::move(model)) {}

    std::shared_ptr<const clip::Model> model_;
};

/// The models of a .cm, ready for queries.
class CollisionMap {
public:
    /// `cm` must be as it was parsed or built. The declarations give its polygons their contents, and their
    /// dialect says whose rules apply.
    [[nodiscard]] static Result<CollisionMap> create(const Cm& cm, const Declarations& declarations,
                                                     const CollisionOptions& options = {});

    /// The first model.
    CollisionModel world() const;
    [[nodiscard]] Result<CollisionModel> model(std::int32_t index) const;
    /// By an entity's "model" key. Case does not count.
    [[nodiscard]] Result<CollisionModel> model(std::string_view name) const;
    std::int32_t model_count() const;
    /// Materials that are broken, and so count as solid.
    const Warnings& warnings() const&;
    Warnings warnings() const&& { return warnings(); }

private:
    explicit CollisionMap(std::shared_ptr<const clip::Models> models) : models_(std::move(models)) {}

    std::shared_ptr<const clip::Models> models_;
};

}  // namespace urtext::idtech4

// The shapes that id Tech 4 moves through a level, each with the engine's order of vertices, edges and faces.
// Lengths are in game units, with z up. A TraceModel is constant: copies share it, and any number of threads
// may use it. One without any extent acts as a point.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "urtext/idtech4/cm.hpp"

namespace urtext::idtech4 {

namespace clip {
struct Shape;
}

class TraceModel {
public:
    struct Edge {
        std::array<std::int32_t, 2> vertices{};
        Vec3 normal{};
    };

    struct Face {
        std::int32_t edge_count = 0;
        std::array<std::int32_t, 16> edges{};  ///< Counted from 1. A negative edge runs backwards.
        CmPlane plane;
        Bounds bounds;
    };

    static TraceModel box(const Bounds& bounds);
    static TraceModel octahedron(const Bounds& bounds);
    static TraceModel dodecahedron(const Bounds& bounds);
    /// Upright, with 3 to 10 sides.
    [[nodiscard]] static Result<TraceModel> cylinder(const Bounds& bounds, std::int32_t sides);
    /// Upright, with 3 to 15 sides. As in the engine, its tip is at x = y = 0 whatever the bounds.
    [[nodiscard]] static Result<TraceModel> cone(const Bounds& bounds, std::int32_t sides);
    /// Two pyramids on one triangle, along z.
    static TraceModel bone(float length, float width);
    /// Flat, with 3 to 10 corners.
    [[nodiscard]] static Result<TraceModel> polygon(std::span<const Vec3> corners);
    /// By the name of one of the functions above, with its arguments as a list of numbers.
    [[nodiscard]] static Result<TraceModel> named(std::string_view kind, std::span<const float> numbers);

    std::span<const Vec3> vertices() const&;
    /// Edge 1 comes first.
    std::span<const Edge> edges() const&;
    std::span<const Face> faces() const&;
    void vertices() const&& = delete;
    void edges() const&& = delete;
    void faces() const&& = delete;
    Bounds bounds() const;
    Vec3 centre() const;
    bool is_convex() const;

private:
    friend clip::Shape;
    explicit TraceModel(std::shared_ptr<const clip::Shape> shape) : shape_(std::move(shape)) {}

    std::shared_ptr<const clip::Shape> shape_;
};

}  // namespace urtext::idtech4

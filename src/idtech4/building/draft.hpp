#pragma once

#include "idtech4/building/tree.hpp"
#include "idtech4/building/welder.hpp"

namespace urtext::idtech4::building {

/// What building needs to know of a material.
struct Substance {
    std::int32_t name = 0;  ///< Spellings of one name have the same number.
    std::uint32_t contents = 0;
    bool is_double = false;
    bool is_collision = false;

    /// The others only tell the compiler what to do.
    std::uint32_t colliding_contents() const {
        return contents & ~(contents::area_portal | contents::no_csg);
    }
};

struct Polygon {
    Origin origin;
    Range edges;
    Bounds bounds;
};

/// One model while it is built.
struct Draft {
    Draft(const Vec3& corner, std::span<const Substance> all_materials, const DialectRules& rules,
          Allowance& allowance)
        : materials(all_materials), effort(allowance), welder(corner, rules, effort) {}
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    void reserve(std::size_t windings);
    /// Adds its polygon, or two for a material with two sides, unless it is too large or too small.
    void add_winding(Points points, const Origin& origin);
    /// Makes one polygon of neighbours in one plane, wherever that is convex.
    void merge_polygons(bool across_primitives);
    /// Those in a flat or hollow fold, which nothing can hit.
    void find_internal_edges();

    std::span<const std::int32_t> edges_of(const Polygon& polygon) const {
        return polygon.edges.of(polygon_edges);
    }
    const Substance& material_of(const Polygon& polygon) const { return materials[polygon.origin.material]; }

    std::span<const Substance> materials;
    Effort effort;
    Welder welder;
    std::vector<Polygon> polygons;  ///< Those that were merged away stay, but are in no node.
    std::vector<std::int32_t> polygon_edges;
    std::vector<CmBrush> brushes;
    std::vector<Quad> inward_planes;  ///< Of the brushes.
    Tree tree;

private:
    void add_polygon(Points points, const Origin& origin);
};

}  // namespace urtext::idtech4::building

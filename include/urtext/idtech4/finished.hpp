// Models as the engine holds them once it has loaded them: with back sides, tangents, and what shadows need.
// Every number equals dhewm3's, bit for bit. Lengths are in game units, with z up. Any thread may finish a
// model, which must be as a parser returned it; copies of the result share its arrays.
#pragma once

#include <functional>

#include "urtext/idtech4/map.hpp"
#include "urtext/idtech4/material.hpp"
#include "urtext/idtech4/proc.hpp"

namespace urtext::idtech4 {

/// For a name as a model or a map spells it. It is asked once about each, on the calling thread.
using MaterialLookup = std::function<Material(std::string_view name)>;

/// For `unsmoothedTangents`: the one triangle that gives a vertex its normal and its tangents.
struct DominantTriangle {
    std::array<std::uint32_t, 2> others{};
    Vec3 scales{};  ///< Of the two tangents and the normal.
};

/// Its vertices and triangles are counted from the surface's first, as in Surface.
struct FinishedSurface {
    Range silhouette_edges;
    Range mirrored;              ///< For each of the surface's last vertices, the one that it is a copy of.
    Range duplicates;            ///< Pairs of a vertex and the first at its position.
    Range planes;                ///< One for each triangle. With `dominant` there are none.
    Range dominant;              ///< One for each vertex, or none.
    Bounds bounds;               ///< With room for the material's `deform`. Zero without vertices.
    std::int32_t is_closed = 0;  ///< 1 if each silhouette edge has two triangles.
};

struct FinishedModels {
    /// The surfaces of each model: a static model's one, or those of Proc::models. Back sides come last.
    Array<Range> models;
    /// Without the triangles that have two corners in one place.
    Geometry geometry;
    Array<FinishedSurface> surfaces;          ///< For each of the geometry's.
    Array<std::array<Vec3, 2>> tangents;      ///< For each vertex: along s, and along t.
    Array<std::uint32_t> silhouette_indices;  ///< For each index: the first vertex at that position.
    /// Where an edge has one triangle, its second is the number of the surface's triangles.
    Array<SilhouetteEdge> silhouette_edges;
    Array<std::uint32_t> mirrored;
    Array<std::array<std::uint32_t, 2>> duplicates;
    Array<Plane> planes;
    Array<DominantTriangle> dominant;
};

/// These fail only for want of memory.
[[nodiscard]] Result<FinishedModels> finish(const StaticModel& model, const MaterialLookup& materials);
[[nodiscard]] Result<FinishedModels> finish(const Proc& world, const MaterialLookup& materials);

/// Empty if there are no vertices.
std::optional<Bounds> bounds_of(const FinishedModels& finished);

}  // namespace urtext::idtech4

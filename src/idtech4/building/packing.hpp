#pragma once

#include "idtech4/building/draft.hpp"

namespace urtext::idtech4::building {

/// A finished model without what is no longer used, numbered as in a file. Its indices start at 0.
struct PackedModel {
    explicit PackedModel(const Draft& draft);

    std::string name;
    std::int32_t primitive_count = 0;
    std::vector<Vec3> vertices;
    std::vector<CmEdge> edges;
    Tree tree;
    std::vector<CmPolygon> polygons;  ///< With the numbers of Substance::name.
    std::vector<std::int32_t> polygon_edges;
    std::vector<CmBrush> brushes;
    std::vector<CmPlane> brush_planes;
};

/// `materials` are the names that Substance::name counts. Those that no polygon has are left out.
Cm cm_of(std::span<const std::optional<PackedModel>> models, const Names& materials, const DialectRules& rules);

}  // namespace urtext::idtech4::building

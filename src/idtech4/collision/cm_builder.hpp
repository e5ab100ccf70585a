#pragma once

#include "core/array_builder.hpp"
#include "core/vector_math.hpp"
#include "urtext/idtech4/cm.hpp"

namespace urtext::idtech4 {

/// The engine refuses a level with more.
constexpr std::int32_t most_collision_models = 2048;

/// Fills a Cm.
struct CmBuilder {
    /// Its polygons and brushes, which give it its bounds, must be here already.
    void add_model(CmModel model) {
        std::optional<Bounds> all;
        const auto take_in = [&](const auto& items) {
            for (const auto& item : items) {
                if (!all) all = item.bounds;
                include(*all, item.bounds);
            }
        };
        take_in(model.polygons.of(polygons.items()));
        take_in(model.brushes.of(brushes.items()));
        model.bounds = all.value_or(Bounds{});
        models.push_back(model);
    }

    Cm finish(std::int32_t version, std::uint32_t map_crc) {
        return {version,
                map_crc,
                names.finish(),
                materials.finish(),
                models.finish(),
                vertices.finish(),
                edges.finish(),
                nodes.finish(),
                polygons.finish(),
                brushes.finish(),
                polygon_edges.finish(),
                brush_planes.finish(),
                node_members.finish()};
    }

    NamesBuilder names;
    NamesBuilder materials;
    ArrayBuilder<CmModel> models;
    ArrayBuilder<Vec3> vertices;
    ArrayBuilder<CmEdge> edges;
    ArrayBuilder<CmNode> nodes;
    ArrayBuilder<CmPolygon> polygons;
    ArrayBuilder<CmBrush> brushes;
    ArrayBuilder<std::int32_t> polygon_edges;
    ArrayBuilder<CmPlane> brush_planes;
    ArrayBuilder<std::int32_t> node_members;
};

}  // namespace urtext::idtech4

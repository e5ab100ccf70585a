#include "core/columns.hpp"
#include "formats/engine_arrays.hpp"
#include "urtext/formats/records.hpp"

namespace urtext::formats {
namespace {

using quake3::Bsp;

void add_tree_columns(const Bsp& bsp, const ColumnAdder& add) {
    add("planes.normal", bsp.planes, &quake3::Plane::normal);
    add("planes.dist", bsp.planes, &quake3::Plane::dist);
    add("nodes.plane", bsp.nodes, &Bsp::Node::plane);
    add("nodes.children", bsp.nodes, &Bsp::Node::children);
    add("nodes.mins", bsp.nodes, &Bsp::Node::mins);
    add("nodes.maxs", bsp.nodes, &Bsp::Node::maxs);
    add("leafs.cluster", bsp.leafs, &Bsp::Leaf::cluster);
    add("leafs.area", bsp.leafs, &Bsp::Leaf::area);
    add("leafs.mins", bsp.leafs, &Bsp::Leaf::mins);
    add("leafs.maxs", bsp.leafs, &Bsp::Leaf::maxs);
    add("leafs.leaf_surfaces", bsp.leafs, &Bsp::Leaf::leaf_surfaces);
    add("leafs.leaf_brushes", bsp.leafs, &Bsp::Leaf::leaf_brushes);
    add("leaf_surfaces", bsp.leaf_surfaces);
    add("leaf_brushes", bsp.leaf_brushes);
    add("models.bounds", bsp.models, &Bsp::Model::bounds);
    add("models.surfaces", bsp.models, &Bsp::Model::surfaces);
    add("models.brushes", bsp.models, &Bsp::Model::brushes);
    add("brushes.sides", bsp.brushes, &Bsp::Brush::sides);
    add("brushes.shader", bsp.brushes, &Bsp::Brush::shader);
    add("brush_sides.plane", bsp.brush_sides, &Bsp::BrushSide::plane);
    add("brush_sides.shader", bsp.brush_sides, &Bsp::BrushSide::shader);

    Column& visibility = add("visibility", bsp.visibility.rows);
    visibility.stride = std::max(bsp.visibility.row_bytes, 1);
    visibility.count /= visibility.stride;
    visibility.row_shape = {visibility.stride};
}

void add_drawn_columns(const Bsp& bsp, const ColumnAdder& add) {
    add("vertices.position", bsp.vertices, &Bsp::Vertex::position);
    add("vertices.texture", bsp.vertices, &Bsp::Vertex::texture);
    add("vertices.lightmap", bsp.vertices, &Bsp::Vertex::lightmap);
    add("vertices.normal", bsp.vertices, &Bsp::Vertex::normal);
    add("vertices.rgba", bsp.vertices, &Bsp::Vertex::rgba);
    add("indices", bsp.indices);
    add("fogs.brush", bsp.fogs, &Bsp::Fog::brush);
    add("fogs.visible_side", bsp.fogs, &Bsp::Fog::visible_side);
    add("surfaces.shader", bsp.surfaces, &Bsp::Surface::shader);
    add("surfaces.fog", bsp.surfaces, &Bsp::Surface::fog);
    add("surfaces.type", bsp.surfaces, &Bsp::Surface::type);
    add("surfaces.vertices", bsp.surfaces, &Bsp::Surface::vertices);
    add("surfaces.indices", bsp.surfaces, &Bsp::Surface::indices);
    add("surfaces.lightmap", bsp.surfaces, &Bsp::Surface::lightmap);
    add("surfaces.lightmap_rectangle", bsp.surfaces, &Bsp::Surface::lightmap_rectangle);
    add("surfaces.origin", bsp.surfaces, &Bsp::Surface::origin);
    add("surfaces.vectors", bsp.surfaces, &Bsp::Surface::vectors);
    add("surfaces.patch_width", bsp.surfaces, &Bsp::Surface::patch_width);
    add("surfaces.patch_height", bsp.surfaces, &Bsp::Surface::patch_height);
    add("lightmaps", bsp.lightmaps).row_shape = {128, 128, 3};
    add("light_grid.ambient", bsp.light_grid, &Bsp::LightSample::ambient);
    add("light_grid.directed", bsp.light_grid, &Bsp::LightSample::directed);
    add("light_grid.polar", bsp.light_grid, &Bsp::LightSample::polar);
    add("light_grid.azimuth", bsp.light_grid, &Bsp::LightSample::azimuth);
}

}  // namespace

Arrays map_arrays(Bsp map, std::span<const quake3::Entity> entities) {
    const auto bsp = std::make_shared<const Bsp>(std::move(map));
    List shaders;
    for (const Bsp::Shader& shader : bsp->shaders) shaders.emplace_back(shader.name.text());
    List fogs;
    for (const Bsp::Fog& fog : bsp->fogs) fogs.emplace_back(fog.shader.text());
    List keys;
    for (const quake3::Entity& entity : entities) keys.emplace_back(to_record(entity));
    Arrays arrays{Record{Field{"shaders", std::move(shaders)}, Field{"fogs", std::move(fogs)},
                         Field{"entities", std::move(keys)}}};

    const ColumnAdder add(arrays.columns, bsp);
    add("shaders.surface_flags", bsp->shaders, &Bsp::Shader::surface_flags);
    add("shaders.contents", bsp->shaders, &Bsp::Shader::contents);
    add_tree_columns(*bsp, add);
    add_drawn_columns(*bsp, add);
    return arrays;
}

}  // namespace urtext::formats

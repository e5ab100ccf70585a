#include "core/columns.hpp"
#include "formats/engine_arrays.hpp"

namespace urtext::formats {
namespace {

List listed_names(const Names& names) {
    List list;
    for (std::size_t i = 0; i < names.size(); ++i) list.emplace_back(names[i]);
    return list;
}

/// Of a Geometry or an Md5Mesh.
void add_surface_columns(const auto& model, Arrays& arrays, const ColumnAdder& add) {
    arrays.fields.push_back({"materials", listed_names(model.materials)});
    add("surfaces.material", model.surfaces, &idtech4::Surface::material);
    add("surfaces.vertices", model.surfaces, &idtech4::Surface::vertices);
    add("surfaces.indices", model.surfaces, &idtech4::Surface::indices);
    add("indices", model.indices);
}

void add_skeleton_columns(const idtech4::Skeleton& skeleton, Arrays& arrays, const ColumnAdder& add) {
    arrays.fields.push_back({"joints", listed_names(skeleton.names)});
    add("joints.parent", skeleton.parents);
    add("joints.position", skeleton.pose, &idtech4::JointPose::position);
    add("joints.orientation", skeleton.pose, &idtech4::JointPose::orientation);
}

}  // namespace

Arrays geometry_arrays(idtech4::Geometry geometry) {
    const auto kept = std::make_shared<const idtech4::Geometry>(std::move(geometry));
    Arrays arrays;
    const ColumnAdder add(arrays.columns, kept);
    add_surface_columns(*kept, arrays, add);
    add("vertices.position", kept->vertices, &idtech4::Vertex::position);
    add("vertices.st", kept->vertices, &idtech4::Vertex::st);
    add("vertices.normal", kept->vertices, &idtech4::Vertex::normal);
    add("vertices.color", kept->vertices, &idtech4::Vertex::color);
    return arrays;
}

Arrays world_arrays(idtech4::Proc world) {
    const auto kept = std::make_shared<const idtech4::Proc>(std::move(world));
    Arrays arrays = geometry_arrays(kept->geometry);
    arrays.fields.push_back({"names", listed_names(kept->names)});
    const ColumnAdder add(arrays.columns, kept);
    add("models.name", kept->models, &idtech4::ProcModel::name);
    add("models.surfaces", kept->models, &idtech4::ProcModel::surfaces);
    add("shadow_models.name", kept->shadow_models, &idtech4::ShadowModel::name);
    add("shadow_models.vertices", kept->shadow_models, &idtech4::ShadowModel::vertices);
    add("shadow_models.indices", kept->shadow_models, &idtech4::ShadowModel::indices);
    add("shadow_vertices", kept->shadow_vertices);
    add("shadow_indices", kept->shadow_indices);
    return arrays;
}

Arrays finished_arrays(idtech4::FinishedModels finished) {
    using idtech4::FinishedSurface;
    const auto kept = std::make_shared<const idtech4::FinishedModels>(std::move(finished));
    Arrays arrays = geometry_arrays(kept->geometry);
    const ColumnAdder add(arrays.columns, kept);
    add("models.surfaces", kept->models);
    add("surfaces.silhouette_edges", kept->surfaces, &FinishedSurface::silhouette_edges);
    add("surfaces.mirrored", kept->surfaces, &FinishedSurface::mirrored);
    add("surfaces.duplicates", kept->surfaces, &FinishedSurface::duplicates);
    add("surfaces.planes", kept->surfaces, &FinishedSurface::planes);
    add("surfaces.dominant", kept->surfaces, &FinishedSurface::dominant);
    add("surfaces.bounds", kept->surfaces, &FinishedSurface::bounds);
    add("surfaces.is_closed", kept->surfaces, &FinishedSurface::is_closed);
    add("vertices.tangents", kept->tangents);
    add("silhouette_indices", kept->silhouette_indices);
    add("silhouette_edges.triangles", kept->silhouette_edges, &idtech4::SilhouetteEdge::triangles);
    add("silhouette_edges.vertices", kept->silhouette_edges, &idtech4::SilhouetteEdge::vertices);
    add("mirrored", kept->mirrored);
    add("duplicates", kept->duplicates);
    add("planes", kept->planes);
    add("dominant.others", kept->dominant, &idtech4::DominantTriangle::others);
    add("dominant.scales", kept->dominant, &idtech4::DominantTriangle::scales);
    return arrays;
}

Arrays mesh_arrays(idtech4::Md5Mesh mesh) {
    const auto kept = std::make_shared<const idtech4::Md5Mesh>(std::move(mesh));
    Arrays arrays;
    const ColumnAdder add(arrays.columns, kept);
    add_skeleton_columns(kept->skeleton, arrays, add);
    add_surface_columns(*kept, arrays, add);
    add("vertices.st", kept->vertices, &idtech4::Md5Vertex::st);
    add("vertices.weights", kept->vertices, &idtech4::Md5Vertex::weights);
    add("weights.scaled", kept->weights, &idtech4::Md5Weight::scaled);
    add("weights.joint", kept->weights, &idtech4::Md5Weight::joint);
    return arrays;
}

Arrays animation_arrays(idtech4::Md5Anim animation) {
    const auto kept = std::make_shared<const idtech4::Md5Anim>(std::move(animation));
    Arrays arrays{Record{Field{"frame_rate", kept->frame_rate},
                         Field{"components_per_frame", kept->components_per_frame}}};
    const ColumnAdder add(arrays.columns, kept);
    add_skeleton_columns(kept->skeleton, arrays, add);
    add("channels.bits", kept->channels, &idtech4::Md5Channel::bits);
    add("channels.first_component", kept->channels, &idtech4::Md5Channel::first_component);
    add("bounds", kept->bounds);
    add("components", kept->components);
    return arrays;
}

}  // namespace urtext::formats

#include "formats/idtech4/shared.hpp"

namespace urtext::formats {

idtech4::MaterialLookup materials_of(Document& document) {
    const idtech4::Declarations& declarations = declarations_of(document.placed().game);
    require_readable(declarations.warnings());
    return [&declarations, &document,
            known = std::make_shared<std::map<std::string, idtech4::Material>>()](std::string_view name) {
        const auto [entry, is_new] = known->try_emplace(std::string(name));
        if (is_new) entry->second = declarations.material(name, document.warnings);
        return entry->second;
    };
}

Record finished_fields(const idtech4::FinishedModels& finished) {
    using idtech4::Vertex;
    const idtech4::Geometry& geometry = finished.geometry;
    const auto crc_of = [](const auto& items) { return ValueCrc::of(items, std::identity()); };
    return {{"surfaces", geometry.surfaces.size()},
            {"vertices", geometry.vertices.size()},
            {"indices", geometry.indices.size()},
            {"mirrored", finished.mirrored.size()},
            {"dup_pairs", finished.duplicates.size()},
            {"sil_edges", finished.silhouette_edges.size()},
            {"closed", sum_of(finished.surfaces, [](const auto& surface) { return surface.is_closed; })},
            {"dominant", finished.dominant.size()},
            {"xyz_crc", ValueCrc::of(geometry.vertices, &Vertex::position)},
            {"st_crc", ValueCrc::of(geometry.vertices, &Vertex::st)},
            {"normal_crc", ValueCrc::of(geometry.vertices, &Vertex::normal)},
            {"tangent_crc", crc_of(finished.tangents)},
            {"index_crc", crc_of(geometry.indices)},
            {"sil_index_crc", crc_of(finished.silhouette_indices)},
            {"sil_edge_crc", crc_of(finished.silhouette_edges)},
            {"mirrored_crc", crc_of(finished.mirrored)},
            {"dup_crc", crc_of(finished.duplicates)},
            {"plane_crc", crc_of(finished.planes)},
            {"dominant_crc", crc_of(finished.dominant)},
            {"bounds", bounds_list(bounds_of(finished))}};
}

}  // namespace urtext::formats

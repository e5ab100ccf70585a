#include "formats/idtech4_formats.hpp"
#include "formats/reports.hpp"
#include "formats/scenes.hpp"
#include "urtext/idtech4/md5r.hpp"
#include "urtext/idtech4/static_model.hpp"

namespace urtext::formats {
namespace {

Summary summarise_md5mesh(const Target& target) {
    const idtech4::Md5Mesh mesh =
        unwrap(idtech4::parse_md5mesh(target.content.bytes(), target.name, text_options(target)));
    ValueCrc weight_crc;
    std::int64_t weights_used = 0;
    for (const idtech4::Md5Vertex& vertex : mesh.vertices) {
        for (const idtech4::Md5Weight& weight : vertex.weights.of(mesh.weights))
            weight_crc.add(weight.scaled);
        weights_used += vertex.weights.count;
    }
    return {{{"joints", mesh.skeleton.size()},
             {"meshes", mesh.surfaces.size()},
             {"vertices", mesh.vertices.size()},
             {"triangles", mesh.indices.size() / 3},
             {"weights_used", weights_used},
             {"st_crc", ValueCrc::of(mesh.vertices, &idtech4::Md5Vertex::st)},
             {"weight_crc", weight_crc.text()},
             {"bind_pose_bounds", bounds_list(bounds_of(unwrap(skin(mesh, mesh.skeleton.pose))))}}};
}

Summary summarise_md5anim(const Target& target) {
    const idtech4::Md5Anim anim =
        unwrap(idtech4::parse_md5anim(target.content.bytes(), target.name, text_options(target)));
    return {{{"frames", anim.frame_count()},
             {"joints", anim.skeleton.size()},
             {"frame_rate", anim.frame_rate},
             {"components", anim.components_per_frame},
             {"length_ms", anim.length_ms},
             {"component_crc", ValueCrc::of(anim.components, std::identity())},
             {"base_crc", ValueCrc::of(anim.skeleton.pose, std::identity())},
             {"total_delta", to_list(anim.total_delta)}}};
}

Record geometry_fields(const idtech4::Geometry& geometry) {
    std::string materials;
    for (const idtech4::Surface& surface : geometry.surfaces)
        materials.append(&surface == geometry.surfaces.begin() ? "" : "|")
            .append(geometry.materials[surface.material]);
    return {{"surfaces", geometry.surfaces.size()},
            {"vertices", geometry.vertices.size()},
            {"indices", geometry.indices.size()},
            {"xyz_crc", ValueCrc::of(geometry.vertices, &idtech4::Vertex::position)},
            {"index_crc", ValueCrc::of(geometry.indices, std::identity())},
            {"bounds", bounds_list(bounds_of(geometry))},
            {"materials", materials}};
}

template <auto Parse>
Summary summarise_static(const Target& target) {
    idtech4::StaticModel model = unwrap(Parse(target.content.bytes(), target.name, {}));
    return {geometry_fields(model.geometry), std::move(model.warnings)};
}

template <auto Parse>
Summary summarise_packed(const Target& target) {
    const idtech4::Md5r md5r = unwrap(Parse(target.content.bytes(), target.name, text_options(target)));
    Record fields{{"models", md5r.models.size()},
                  {"joints", md5r.skeleton.size()},
                  {"vertex_buffers", md5r.vertex_buffers.size()},
                  {"index_buffers", md5r.index_buffers.size()},
                  {"batches", md5r.batches.size()},
                  {"areas", md5r.areas.count()},
                  {"portals", md5r.areas.portals.size()},
                  {"map_crc", md5r.map_crc}};
    std::ranges::move(geometry_fields(unpack(md5r)), std::back_inserter(fields));
    return {std::move(fields)};
}

// Both start alike, and differ after a command line of any length.
bool is_md5(std::string_view content, std::string_view telling_word) {
    return starts_with_word(content, "MD5Version") &&
           content.substr(0, content.find("oints {")).find(telling_word) != std::string_view::npos;
}

bool is_lwo(std::string_view content) {
    return content.starts_with("FORM") && content.size() >= 12 && content.substr(8).starts_with("LW");
}

}  // namespace

const Format idtech4_md5mesh{"md5mesh",
                             ".md5mesh .md5meshc",
                             [](std::string_view content) { return is_md5(content, "numMeshes"); },
                             summarise_md5mesh,
                             report_md5mesh,
                             nullptr,
                             idtech4_model_scene};
const Format idtech4_md5anim{"md5anim", ".md5anim .md5animc",
                             [](std::string_view content) { return is_md5(content, "numFrames"); },
                             summarise_md5anim, report_md5anim};
const Format idtech4_ase{"ase",
                         ".ase",
                         [](std::string_view content) { return content.starts_with("*3DSMAX_ASCIIEXPORT"); },
                         summarise_static<idtech4::parse_ase>,
                         report_ase,
                         nullptr,
                         idtech4_model_scene};
const Format idtech4_lwo{
    "lwo", ".lwo", is_lwo, summarise_static<idtech4::parse_lwo>, report_lwo, nullptr, idtech4_model_scene};
const Format idtech4_md5r{"md5r",
                          ".md5r .md5rc",
                          [](std::string_view content) { return starts_with_word(content, "MD5RVersion"); },
                          summarise_packed<idtech4::parse_md5r>,
                          report_md5r,
                          nullptr,
                          idtech4_model_scene};
const Format idtech4_md5r_proc{
    "md5rproc",
    ".md5rproc .md5rprocc",
    [](std::string_view content) { return starts_with_word(content, "MD5RProcVersion"); },
    summarise_packed<idtech4::parse_md5r_proc>,
    report_md5r_proc,
    nullptr,
    level_scene};

}  // namespace urtext::formats

#include "formats/idtech4/shared.hpp"
#include "urtext/idtech4/md5camera.hpp"

namespace urtext::formats {
namespace {

struct Md5MeshFile : ModelFile {
    using ModelFile::ModelFile;

    Record summary() override {
        ValueCrc weight_crc;
        std::int64_t weights_used = 0;
        for (const idtech4::Md5Vertex& vertex : mesh.vertices) {
            for (const idtech4::Md5Weight& weight : vertex.weights.of(mesh.weights))
                weight_crc.add(weight.scaled);
            weights_used += vertex.weights.count;
        }
        return {{"joints", mesh.skeleton.size()},
                {"meshes", mesh.surfaces.size()},
                {"vertices", mesh.vertices.size()},
                {"triangles", mesh.indices.size() / 3},
                {"weights_used", weights_used},
                {"st_crc", ValueCrc::of(mesh.vertices, &idtech4::Md5Vertex::st)},
                {"weight_crc", weight_crc.text()},
                {"bind_pose_bounds", bounds_list(bounds_of(unwrap(skin(mesh, mesh.skeleton.pose))))}};
    }

    void report(const ReportOptions& /*options*/, Report& report) override {
        report.record("MODEL")
            .number("joints", mesh.skeleton.size())
            .number("surfaces", mesh.surfaces.size());
        report_skeleton(mesh.skeleton, report);
        report_each(report, "SURFACE", mesh.surfaces, [&](const idtech4::Surface& surface) {
            report.text("material", mesh.materials[surface.material])
                .number("vertices", surface.vertices.count)
                .number("indices", surface.indices.count);
            report_each(report, "VERTEX", surface.vertices.of(mesh.vertices),
                        [&](const idtech4::Md5Vertex& vertex) {
                            report.number("st", vertex.st);
                            for (const auto& [scaled, joint] : vertex.weights.of(mesh.weights))
                                report.record("WEIGHT").number("joint", joint).number("scaled", scaled);
                        });
            report_triangles(surface.indices.of(mesh.indices), report);
        });
    }

    idtech4::Geometry geometry_for(idtech4::StandaloneModel& /*model*/) override {
        return unwrap(skin(mesh, mesh.skeleton.pose));
    }

    std::optional<idtech4::Md5Mesh> skinned_mesh() const override { return mesh; }
    Arrays arrays() override { return mesh_arrays(mesh); }

    const idtech4::Md5Mesh mesh = parsed_text(idtech4::parse_md5mesh, target);
};

struct Md5AnimFile : Document {
    using Document::Document;

    Record summary() override {
        return {{"frames", anim.frame_count()},
                {"joints", anim.skeleton.size()},
                {"frame_rate", anim.frame_rate},
                {"components", anim.components_per_frame},
                {"length_ms", anim.length_ms},
                {"component_crc", ValueCrc::of(anim.components, std::identity())},
                {"base_crc", ValueCrc::of(anim.skeleton.pose, std::identity())},
                {"total_delta", to_list(anim.total_delta)}};
    }

    void report(const ReportOptions& /*options*/, Report& report) override {
        report.record("ANIMATION")
            .number("frameRate", anim.frame_rate)
            .number("length", anim.length_ms)
            .number("totalDelta", anim.total_delta);
        report_skeleton(anim.skeleton, report);
        report_each(report, "CHANNEL", anim.channels, [&](const idtech4::Md5Channel& channel) {
            report.number("bits", channel.bits).number("first", channel.first_component);
        });
        Range components{0, anim.components_per_frame};
        report_each(report, "FRAME", anim.bounds, [&](const Bounds& bounds) {
            report.number("mins", bounds.mins)
                .number("maxs", bounds.maxs)
                .number("components", components.of(anim.components));
            components.first += components.count;
        });
    }

    Arrays arrays() override { return animation_arrays(anim); }

    const idtech4::Md5Anim anim = parsed_text(idtech4::parse_md5anim, target);
};

struct Md5CameraFile : Document {
    using Document::Document;

    Record summary() override {
        return {{"frames", camera.frames.size()},
                {"frame_rate", camera.frame_rate},
                {"cuts", camera.cuts.size()}};
    }

    void report(const ReportOptions& /*options*/, Report& report) override {
        report.record("CAMERA").number("frameRate", camera.frame_rate);
        report_each(report, "CUT", camera.cuts, [&](std::int32_t frame) { report.number("frame", frame); });
        report_each(report, "FRAME", camera.frames, [&](const idtech4::CameraFrame& frame) {
            report.number("position", frame.pose.position)
                .number("orientation", frame.pose.orientation)
                .number("fov", frame.field_of_view);
        });
    }

    std::optional<std::vector<Dependency>> dependencies() override { return std::vector<Dependency>(); }

    const idtech4::Md5Camera camera = parsed_text(idtech4::parse_md5camera, target);
};

// All start alike, and differ after a command line of any length.
bool is_md5(std::string_view content, std::string_view telling_word) {
    return starts_with_word(content, "MD5Version") &&
           content.substr(0, content.find("oints {")).find(telling_word) != std::string_view::npos;
}

}  // namespace

extern const Format idtech4_md5mesh{"md5mesh",
                                    ".md5mesh .md5meshc",
                                    "idtech4",
                                    Category::model,
                                    [](std::string_view content) { return is_md5(content, "numMeshes"); },
                                    open_as<Md5MeshFile>};
extern const Format idtech4_md5anim{
    "md5anim",
    ".md5anim .md5animc",
    "idtech4",
    Category::other,
    [](std::string_view content) { return is_md5(content, "numAnimatedComponents"); },
    open_as<Md5AnimFile>};
extern const Format idtech4_md5camera{"md5camera",
                                      ".md5camera",
                                      "idtech4",
                                      Category::other,
                                      [](std::string_view content) { return is_md5(content, "numCuts"); },
                                      open_as<Md5CameraFile>};

}  // namespace urtext::formats

#include <cmath>

#include <fmt/format.h>

#include "idtech4/static/ase_mesh.hpp"

namespace urtext::idtech4 {
namespace {

struct AseMaterial {
    std::string name;
    TextureCoordinates offset{0, 0};
    TextureCoordinates tiling{1, 1};
    float angle = 0;

    TextureCoordinates transform(const TextureCoordinates& st) const {
        const float u = st[0] * tiling[0] - offset[0];
        const float v = st[1] * tiling[1] + offset[1];
        return {u * std::cos(angle) + v * std::sin(angle), u * -std::sin(angle) + v * std::cos(angle)};
    }
};

struct AseObject {
    AseMesh mesh;
    std::int32_t material = 0;
    std::size_t material_offset = 0;
};

// What follows the game's folder in a path of the artist's machine.
std::optional<std::string> path_in_game(std::string path, std::span<const std::string> game_folders) {
    std::ranges::replace(path, '\\', '/');
    for (const std::string& folder : game_folders) {
        const std::size_t start = path.find('/' + folder + '/');
        if (start == std::string::npos) continue;
        const std::size_t archive = path.find(".pk4/", start);
        return path.substr(archive != std::string::npos ? archive + 5 : start + folder.size() + 2);
    }
    return std::nullopt;
}

class AseParser {
public:
    AseParser(Bytes bytes, std::string_view name, const StaticOptions& options)
        : words_(as_text(bytes)), name_(name), options_(options) {}

    StaticModel parse() {
        for (std::string_view word = words_.next(); !word.empty(); word = words_.next()) {
            if (word == "*3DSMAX_ASCIIEXPORT" || word == "*COMMENT") {
                words_.next_line();
            } else if (word == "*SCENE" || word == "*SHAPEOBJECT" || word == "*CAMERAOBJECT") {
                words_.read_block([](std::string_view) {});
            } else if (word == "*MATERIAL_LIST") {
                read_each("*MATERIAL", &AseParser::parse_material);
            } else if (word == "*GROUP") {
                read_each("*GEOMOBJECT", &AseParser::parse_object);
            } else if (word == "*GEOMOBJECT") {
                parse_object();
            }
        }
        if (words_.was_cut()) warn("the file ends inside a block");
        if (objects_.empty())
            warn("no *GEOMOBJECT, so the model is empty; the file must be plain text, not UTF-16");
        if (!lost_bitmaps_.empty()) {
            warn(fmt::format("{} bitmaps, such as {}, are in no folder named {}, so they give no material",
                             lost_bitmaps_.size(), quote(lost_bitmaps_[0]),
                             fmt::join(options_.game_folders, " or ")));
        }
        return {assemble(), std::move(warnings_)};
    }

private:
    void warn(std::string message) {
        warnings_.push_back({Place{std::string(name_)}, std::move(message), Code::flawed_file});
    }

    void read_each(std::string_view keyword, void (AseParser::*parse_one)()) {
        words_.read_block([&](std::string_view word) {
            if (word == keyword) (this->*parse_one)();
        });
    }

    void parse_material() {
        materials_.emplace_back();
        read_each("*MAP_DIFFUSE", &AseParser::parse_diffuse_map);
    }

    void parse_diffuse_map() {
        AseMaterial& material = materials_.back();
        words_.read_block([&](std::string_view keyword) {
            if (keyword == "*UVW_U_OFFSET") material.offset[0] = words_.next_float();
            if (keyword == "*UVW_V_OFFSET") material.offset[1] = words_.next_float();
            if (keyword == "*UVW_U_TILING") material.tiling[0] = words_.next_float();
            if (keyword == "*UVW_V_TILING") material.tiling[1] = words_.next_float();
            if (keyword == "*UVW_ANGLE") material.angle = words_.next_float();
            if (keyword != "*BITMAP") return;
            std::string_view path = words_.next();
            path.remove_prefix(path.empty() ? 0 : 1);
            path = path.substr(0, path.find('"'));
            const std::optional<std::string> name = path_in_game(std::string(path), options_.game_folders);
            if (!name) lost_bitmaps_.push_back(path);
            material.name = name.value_or("");
        });
    }

    void parse_object() {
        AseObject object{.material_offset = words_.offset()};
        std::array<Vec3, 3> rotation{};
        words_.read_block([&](std::string_view keyword) {
            if (keyword == "*NODE_NAME" || keyword == "*NODE_PARENT") {
                words_.next_line();
            } else if (keyword == "*NODE_TM" || keyword == "*TM_ANIMATION") {
                words_.read_block([&](std::string_view row) {
                    if (row == "*TM_ROW0" || row == "*TM_ROW1" || row == "*TM_ROW2")
                        rotation[row.back() - '0'] = words_.next_vector();
                });
            } else if (keyword == "*MESH") {
                object.mesh = read_ase_mesh(words_, rotation);
            } else if (keyword == "*MESH_ANIMATION") {
                words_.read_block([](std::string_view) {});
            } else if (keyword == "*MATERIAL_REF") {
                object.material = words_.next_integer();
                object.material_offset = words_.offset();
            }
        });
        objects_.push_back(std::move(object));
    }

    Geometry assemble() {
        const AseMaterial none{"_default"};
        Assembler assembler(options_);
        for (AseObject& object : objects_) {
            if (!materials_.empty() && (object.material < 0 || object.material >= std::ssize(materials_))) {
                malformed(words_.place_of(object.material_offset),
                          "*MATERIAL_REF: found {}, expected 0 to {}", object.material,
                          materials_.size() - 1);
            }
            const AseMaterial& material = materials_.empty() ? none : materials_[object.material];
            AseMesh& mesh = object.mesh;
            const bool has_coordinates = !mesh.coordinates.empty();
            const WeldedPoints points(std::move(mesh.positions), std::move(mesh.coordinates));
            for (Vertex& vertex : assembler.add_part(material.name, points, mesh.corners, mesh.has_normals)) {
                if (has_coordinates) vertex.st = material.transform(vertex.st);
            }
        }
        return assembler.finish();
    }

    AseWords words_;
    std::string_view name_;
    const StaticOptions& options_;
    std::vector<AseMaterial> materials_;
    std::vector<AseObject> objects_;
    std::vector<std::string_view> lost_bitmaps_;
    Warnings warnings_;
};

}  // namespace

Result<StaticModel> parse_ase(Bytes bytes, std::string_view name, const StaticOptions& options) {
    return guarded(name, [&] { return AseParser(bytes, name, options).parse(); });
}

}  // namespace urtext::idtech4

#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/portable_math.hpp"
#include "core/vector_math.hpp"
#include "idtech4/arithmetic.hpp"
#include "idtech4/geometry_builder.hpp"
#include "idtech4/static/ase_words.hpp"
#include "idtech4/static/assembler.hpp"

namespace urtext::idtech4 {
namespace {

struct AseMesh {
    std::vector<Vec3> positions;
    std::vector<TextureCoordinates> coordinates;
    std::vector<Corner> corners;
    bool has_normals = false;
};

// The engine's triangles wind the other way.
constexpr std::array<std::size_t, 3> ase_corner_order{0, 2, 1};

// Reads the block after *MESH. `rotation` is the object's, and turns only normals.
// Lists are as long as their entries make them. The counts that precede them only set an upper bound.
class AseMeshReader {
public:
    AseMeshReader(AseWords& words, const std::array<Vec3, 3>& rotation)
        : words_(words), rotation_(rotation) {}

    AseMesh read() {
        words_.read_block([&](std::string_view keyword) {
            if (!read_count(keyword)) read_list(keyword);
        });
        const bool has_coordinates =
            std::ssize(mesh_.corners) == std::int64_t{3} * texture_face_count_ && !mesh_.coordinates.empty();
        for (Corner& corner : mesh_.corners) {
            if (corner.position >= std::ssize(mesh_.positions))
                malformed(words_.place(), "a face has vertex {}, but the mesh ends with {}", corner.position,
                          mesh_.positions.size());
            if (!has_coordinates) corner.coordinates = 0;
            if (has_coordinates && corner.coordinates >= std::ssize(mesh_.coordinates))
                malformed(words_.place(), "a face has texture vertex {}, but the mesh ends with {}",
                          corner.coordinates, mesh_.coordinates.size());
        }
        if (!has_coordinates) mesh_.coordinates.clear();
        return std::move(mesh_);
    }

private:
    bool read_count(std::string_view keyword) {
        const std::array<std::pair<std::string_view, std::int32_t*>, 5> counts{
            {{"*MESH_NUMVERTEX", &vertex_count_},
             {"*MESH_NUMTVERTEX", &texture_vertex_count_},
             {"*MESH_NUMCVERTEX", &color_count_},
             {"*MESH_NUMFACES", &face_count_},
             {"*MESH_NUMTVFACES", &texture_face_count_}}};
        for (const auto& [name, count] : counts) {
            if (keyword != name) continue;
            *count = words_.next_index(INT32_MAX, keyword);
            if (count == &texture_face_count_ && *count != face_count_)
                malformed(words_.place(), "{}: found {}, expected {} like the faces", keyword, *count,
                          face_count_);
            return true;
        }
        return false;
    }

    void read_list(std::string_view keyword) {
        if (keyword == "*MESH_VERTEX_LIST") {
            read_points("*MESH_VERTEX", vertex_count_, mesh_.positions, [&] { return words_.next_vector(); });
        } else if (keyword == "*MESH_TVERTLIST") {
            read_points("*MESH_TVERT", texture_vertex_count_, mesh_.coordinates, [&] {
                const TextureCoordinates coordinates{words_.next_float(), f32(1 - words_.next_double())};
                words_.next();
                return coordinates;
            });
        } else if (keyword == "*MESH_CVERTLIST") {
            read_points("*MESH_VERTCOL", color_count_, colors_, [&] { return words_.next_vector(); });
        } else if (keyword == "*MESH_FACE_LIST") {
            read_faces();
        } else if (keyword == "*MESH_TFACELIST") {
            read_corners("*MESH_TFACE", [&](Corner& corner) {
                corner.coordinates = words_.next_index(
                    texture_vertex_count_ > 0 ? texture_vertex_count_ : INT32_MAX, "texture vertex");
            });
        } else if (keyword == "*MESH_CFACELIST") {
            read_corners("*MESH_CFACE", [&](Corner& corner) {
                const Vec3 color = colors_[words_.next_index(colors_.size(), "colour")] * 255;
                // The engine leaves alpha unset, and then compares it.
                corner.color = {color_byte(color[0]), color_byte(color[1]), color_byte(color[2]), 0};
            });
        } else if (keyword == "*MESH_NORMALS") {
            read_normals();
        }
    }

    void read_points(std::string_view keyword, std::int32_t most, auto& points, const auto& read_point) {
        points.clear();
        words_.read_list(keyword, [&] {
            if (std::ssize(points) == most)
                malformed(words_.place(), "more {} than the {} announced", keyword, most);
            words_.next();
            points.push_back(read_point());
        });
    }

    void read_faces() {
        mesh_.corners.clear();
        words_.read_list("*MESH_FACE", [&] {
            const std::size_t first = mesh_.corners.size();
            if (first / 3 == static_cast<std::size_t>(face_count_))
                malformed(words_.place(), "more *MESH_FACE than the {} announced", face_count_);
            mesh_.corners.resize(first + 3);
            words_.next();
            for (const std::size_t corner : ase_corner_order) {
                words_.next();
                mesh_.corners[first + corner].position = words_.next_index(vertex_count_, "face's vertex");
            }
            words_.next_line();  // If the line ends here, this skips the next one, as the engine does.
        });
    }

    void read_corners(std::string_view keyword, const auto& read_corner) {
        std::size_t face = 0;
        words_.read_list(keyword, [&] {
            if (3 * face == mesh_.corners.size())
                malformed(words_.place(), "more {} than the {} faces", keyword, face);
            words_.next();
            for (const std::size_t corner : ase_corner_order) read_corner(mesh_.corners[3 * face + corner]);
            ++face;
        });
    }

    void read_normals() {
        std::int32_t next_face = 0;
        std::span<Corner> corners;
        words_.read_block([&](std::string_view keyword) {
            mesh_.has_normals = true;
            if (keyword == "*MESH_FACENORMAL") {
                const std::int32_t face = words_.next_index(mesh_.corners.size() / 3, "normal's face");
                if (face != next_face++)
                    malformed(words_.place(), "normal's face: found {}, expected {}", face, next_face - 1);
                corners = std::span(mesh_.corners).subspan(std::size_t{3} * face, 3);
            } else if (keyword == "*MESH_VERTEXNORMAL") {
                const std::int32_t vertex = words_.next_integer();
                const auto corner = std::ranges::find(corners, vertex, &Corner::position);
                if (corner == corners.end())
                    malformed(words_.place(), "normal's vertex: found {}, which its face lacks", vertex);
                const auto [x, y, z] = words_.next_vector();
                corner->normal = normalised(rotation_[0] * x + rotation_[1] * y + rotation_[2] * z);
            }
        });
    }

    AseWords& words_;
    const std::array<Vec3, 3>& rotation_;
    AseMesh mesh_;
    std::vector<Vec3> colors_;
    std::int32_t vertex_count_ = 0;
    std::int32_t texture_vertex_count_ = 0;
    std::int32_t color_count_ = 0;
    std::int32_t face_count_ = 0;
    std::int32_t texture_face_count_ = 0;
};

struct AseMaterial {
    std::string name;
    TextureCoordinates offset{0, 0};
    TextureCoordinates tiling{1, 1};
    float sine = 0;
    float cosine = 1;

    void turn_by(float angle) {
        sine = math::sin(angle);
        cosine = math::cos(angle);
    }

    TextureCoordinates transform(const TextureCoordinates& st) const {
        const float u = st[0] * tiling[0] - offset[0];
        const float v = st[1] * tiling[1] + offset[1];
        return {u * cosine + v * sine, u * -sine + v * cosine};
    }
};

struct AseObject {
    AseMesh mesh;
    std::int32_t material = 0;
    std::size_t material_offset = 0;
};

// What follows the game's folder in a path of the artist's machine.
std::optional<std::string> path_in_game(std::string path, const StaticOptions& options) {
    std::ranges::replace(path, '\\', '/');
    if (options.relative_bitmaps && !path.starts_with('/') && path.find(':') == std::string::npos)
        return path;
    for (const std::string& folder : options.game_folders) {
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
        return assemble();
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
            if (keyword == "*UVW_ANGLE") material.turn_by(words_.next_float());
            if (keyword != "*BITMAP") return;
            std::string_view path = words_.next();
            path.remove_prefix(path.empty() ? 0 : 1);
            path = path.substr(0, path.find('"'));
            const std::optional<std::string> name = path_in_game(std::string(path), options_);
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
                object.mesh = AseMeshReader(words_, rotation).read();
            } else if (keyword == "*MESH_ANIMATION") {
                words_.read_block([](std::string_view) {});
            } else if (keyword == "*MATERIAL_REF") {
                object.material = words_.next_integer();
                object.material_offset = words_.offset();
            }
        });
        objects_.push_back(std::move(object));
    }

    StaticModel assemble() {
        const AseMaterial none{"_default"};
        StaticOptions options = options_;
        options.merges_surfaces = options.merges_surfaces || materials_.empty();
        Assembler assembler(std::move(options));
        for (AseObject& object : objects_) {
            if (!materials_.empty() && (object.material < 0 || object.material >= std::ssize(materials_))) {
                malformed(words_.place_of(object.material_offset),
                          "*MATERIAL_REF: found {}, expected 0 to {}", object.material,
                          materials_.size() - 1);
            }
            const AseMaterial& material = materials_.empty() ? none : materials_[object.material];
            AseMesh& mesh = object.mesh;
            const bool has_coordinates = !mesh.coordinates.empty();
            const WeldedPoints points(std::move(mesh.positions), std::move(mesh.coordinates), options_);
            for (Vertex& vertex : assembler.add_part(material.name, points, mesh.corners, mesh.has_normals)) {
                if (has_coordinates) vertex.st = material.transform(vertex.st);
            }
        }
        return assembler.finish(std::move(warnings_));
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

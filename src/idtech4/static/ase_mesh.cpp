#include "idtech4/static/ase_mesh.hpp"

#include "core/vector_math.hpp"
#include "idtech4/arithmetic.hpp"
#include "idtech4/geometry_builder.hpp"

namespace urtext::idtech4 {
namespace {

// The engine's triangles wind the other way.
constexpr std::array<std::size_t, 3> ase_corner_order{0, 2, 1};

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
            words_.next_line();  // If this one has no more, the engine loses the next.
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

}  // namespace

AseMesh read_ase_mesh(AseWords& words, const std::array<Vec3, 3>& rotation) {
    return AseMeshReader(words, rotation).read();
}

}  // namespace urtext::idtech4

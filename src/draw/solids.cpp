#include "core/failure.hpp"
#include "draw/gl/renderer.hpp"
#include "draw/subjects.hpp"
#include "scene/building.hpp"

namespace urtext::draw {
namespace {

class Solids : public Subject {
public:
    explicit Solids(const scene::Scene& scene) {
        warnings_ = scene.warnings;
        const glm::mat4 to_z_up(glm::mat3({1, 0, 0}, {0, 0, 1}, {0, -1, 0}) / scene::metres_per_inch);
        for (const scene::Mesh& mesh : scene.meshes) {
            std::vector<Piece>& pieces = meshes_.emplace_back();
            for (const scene::Primitive& primitive : mesh.primitives)
                pieces.push_back(piece_of(primitive, scene.materials[primitive.material]));
        }
        for (const scene::Node& node : scene.nodes) {
            if (node.mesh == scene::none) continue;
            const glm::mat4 to_world = to_z_up * to_glm(scene::composed(node.transform));
            placed_.emplace_back(node.mesh, to_world);
            for (const scene::Primitive& primitive : scene.meshes[node.mesh].primitives) {
                for (const Vec3& position : primitive.positions)
                    extent_.add(to_world * glm::vec4(to_glm(position), 1));
            }
        }
    }

    Camera default_camera() const override { return extent_.framed({0, 0, 1}); }

    Result<Drawn> draw(const RenderTarget& target, const Frame& frame) override {
        return guarded({}, [&] {
            renderer_.begin(target, frame.camera);
            const Light light = Light::headlight(frame.camera);
            Drawn drawn;
            for (const bool is_solid : {true, false}) {
                for (const auto& [mesh, to_world] : placed_) {
                    for (const auto& [triangles, state] : meshes_[mesh]) {
                        if (state.writes_depth != is_solid) continue;
                        renderer_.draw(triangles, to_world, state, &light);
                        ++drawn.parts;
                        drawn.triangles += triangles.count();
                    }
                }
            }
            check_gl("drawing");
            return drawn;
        });
    }

private:
    struct Piece {
        Triangles triangles;
        RenderState state;
    };

    static Piece piece_of(const scene::Primitive& primitive, const scene::Material& material) {
        std::vector<RenderVertex> vertices(primitive.positions.size());
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            // Shade by the normal too, so that adjacent faces differ even where they are lit alike.
            const float slant = glm::dot(to_glm(primitive.normals[i]), glm::vec3(0.3f, 0.85f, 0.1f));
            const auto grey = static_cast<std::uint8_t>(std::abs(slant) <= 1 ? 215 + 40 * slant : 215);
            vertices[i] = {primitive.positions[i], {}, {grey, grey, grey, 255}, primitive.normals[i]};
        }
        Piece piece;
        piece.triangles.fill(vertices, std::vector(primitive.indices.rbegin(), primitive.indices.rend()));
        piece.state.tint =
            glm::vec4(glm::sqrt(glm::vec3(std::bit_cast<glm::vec4>(material.color))), material.color[3]);
        if (material.alpha == scene::AlphaMode::blend) {
            piece.state.source = GL_SRC_ALPHA;
            piece.state.destination = GL_ONE_MINUS_SRC_ALPHA;
            piece.state.writes_depth = false;
            piece.state.is_decal = true;
        }
        return piece;
    }

    Renderer renderer_;
    std::vector<std::vector<Piece>> meshes_;
    std::vector<std::pair<std::int32_t, glm::mat4>> placed_;
    Extent extent_;
};

}  // namespace

std::unique_ptr<Subject> show_solids(const scene::Scene& scene) {
    return std::make_unique<Solids>(scene);
}

}  // namespace urtext::draw

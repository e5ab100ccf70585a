// The fixed pipeline that id's engines draw with, and one light.
#pragma once

#include <map>

#include "draw/gl/fixed_program.hpp"
#include "draw/matrices.hpp"

namespace urtext::draw {

struct RenderVertex {
    Vec3 position{};
    std::array<float, 2> coordinates{};
    Rgba color{255, 255, 255, 255};
    Vec3 normal{};
    std::array<float, 2> second_coordinates{};
};

/// Vertex and index buffers of triangles that run clockwise from the front.
class Triangles {
public:
    void fill(std::span<const RenderVertex> vertices, std::span<const std::uint32_t> indices);
    void draw() const;
    std::size_t count() const { return indices_count_ / 3; }

private:
    GlObject layout_{GlKind::vertex_array}, vertices_{GlKind::buffer}, indices_{GlKind::buffer};
    std::size_t indices_count_ = 0;
};

enum class Stencil {
    ignored,
    marks,
    needs_mark,
    /// The triangles enclose shadows. A vertex whose alpha is 0 lies infinitely far from the light.
    counts_shadows,
    needs_no_shadow
};

struct Layer {
    GLuint texture = 0;  ///< 0 for white.
    bool clamps = false;
    bool has_mipmaps = true;
    glm::mat3x2 moved{1};  ///< Of its coordinates.
};

/// What a light makes of a surface besides its colour.
struct Relief {
    Layer normals = {};  ///< Without a texture it is flat.
    Layer specular = {};
    glm::vec3 specular_tint{0};
};

/// The colour is layer * tint * (vertex_scale * the vertex's + vertex_bias), times or plus the second layer.
struct RenderState {
    Layer layer = {};
    std::optional<Layer> second = {};
    bool adds_second = false;
    glm::vec4 tint{1};
    float vertex_scale = 1, vertex_bias = 0;
    glm::vec2 kept_alpha{-HUGE_VALF, HUGE_VALF};  ///< Alpha test: keeps x <= alpha < y.
    GLenum source = GL_ONE, destination = GL_ZERO;
    GLenum depth_test = GL_LEQUAL;
    bool writes_depth = true;
    bool is_decal = false;
    bool is_farthest = false;
    GLenum culled = GL_BACK;  ///< 0 for neither side.
    Stencil stencil = Stencil::ignored;
    std::optional<Relief> relief = {};
};

/// Its colour multiplies that of a RenderState.
struct Light {
    glm::vec3 source{};
    glm::vec3 color{1};
    float ambience = 0;  ///< The share that does not depend on a surface's facing.
    /// Maps a world position to s, t and q in the light's image, and to s in its falloff.
    glm::mat4 projection{{}, {}, {}, {0.5f, 0.5f, 1, 0.5f}};
    Layer image = {};
    GLuint falloff = 0;  ///< 0 for white.
    glm::vec3 eye{};     ///< For highlights.

    /// A light at the eye, for a scene without lights.
    static Light headlight(const Camera& camera) {
        return {.source = to_glm(camera.eye), .ambience = 0.35f, .eye = to_glm(camera.eye)};
    }
};

inline GLenum blend_factor(BlendFactor factor) {
    constexpr std::array<GLenum, 11> factors{GL_ONE,
                                             GL_ZERO,
                                             GL_SRC_COLOR,
                                             GL_ONE_MINUS_SRC_COLOR,
                                             GL_SRC_ALPHA,
                                             GL_ONE_MINUS_SRC_ALPHA,
                                             GL_DST_COLOR,
                                             GL_ONE_MINUS_DST_COLOR,
                                             GL_DST_ALPHA,
                                             GL_ONE_MINUS_DST_ALPHA,
                                             GL_SRC_ALPHA_SATURATE};
    return factors.at(static_cast<std::size_t>(factor));
}

struct Projection {
    glm::mat4 to_clip{1};
    glm::vec4 kept_side{0, 0, 0, 1};  ///< Only what lies in front of this plane of the world is drawn.
    bool mirrors = false;
};

/// Its functions throw a Failure.
class Renderer {
public:
    Renderer();

    /// Uploads the texture on first use, and caches it by its address. 0 unless it is a 2D texture.
    GLuint texture_of(const Texture& texture);

    void begin(const RenderTarget& target, const Camera& camera) {
        begin(target, {world_to_clip(camera, target)});
    }
    void begin(const RenderTarget& target, const Projection& projection);
    const glm::mat4& to_clip() const { return projection_.to_clip; }
    void draw(const Triangles& triangles, const glm::mat4& to_world, const RenderState& state,
              const Light* light = nullptr);

private:
    void bind(GLuint program, TextureUnit role, const Layer& layer);

    GlObject white_;
    std::map<ProgramKind, GlObject> programs_;
    std::map<std::pair<bool, bool>, GlObject> samplers_;
    std::map<const Texture*, GlObject> textures_;
    Projection projection_;
};

/// For a missing image: grey, with a white border.
Texture placeholder_texture(std::uint8_t grey);

}  // namespace urtext::draw

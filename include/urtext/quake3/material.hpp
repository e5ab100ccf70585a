// How a surface is drawn: what the engine calls a shader, with the defaults that it works out filled in.
// Lengths are in game units and times in seconds. Parsing is a pure function, and a Material owns all that it
// holds.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/core/error.hpp"
#include "urtext/core/geometry.hpp"
#include "urtext/image/blend.hpp"
#include "urtext/quake3/dialect.hpp"

namespace urtext::quake3 {

/// base + amplitude * shape(phase + seconds * frequency), with a period of 1.
struct Wave {
    enum class Shape { sine, square, triangle, sawtooth, inverse_sawtooth, noise };

    Shape shape = Shape::sine;
    float base = 0;
    float amplitude = 0;
    float phase = 0;
    float frequency = 0;

    friend bool operator==(const Wave&, const Wave&) = default;
};

/// A tcMod.
struct TextureModifier {
    enum class Kind { turbulence, stretch, scale, scroll, transform, rotate, entity_translate };

    Kind kind = Kind::scale;
    Wave wave = {};                  ///< For turbulence and stretch.
    std::array<float, 6> numbers{};  ///< For the other kinds, as the script gives them.
};

/// A deformVertexes.
struct Deformation {
    enum class Kind { wave, normals, bulge, move, projection_shadow, autosprite, autosprite2, text };

    Kind kind = Kind::wave;
    /// The script's arguments. wave: its length. normals: amplitude and frequency. bulge: width, height and
    /// speed. move: a direction.
    Vec3 numbers{};
    Wave wave = {};
};

struct Stage {
    enum class Source { images, lightmap, white, video };
    enum class AlphaTest { none, above_0, below_128, from_128 };
    /// An rgbGen or alphaGen.
    enum class Generator {
        identity,
        identity_lighting,
        constant,
        wave,
        entity,
        one_minus_entity,
        vertex,
        exact_vertex,
        one_minus_vertex,
        lighting_diffuse,
        lighting_specular,
        portal,
    };
    enum class Coordinates { texture, lightmap, environment, vectors };

    Source source = Source::images;
    std::vector<std::string> images = {};  ///< One, the frames of an animation, or a video's name.
    float frames_per_second = 0;
    bool clamps = false;

    BlendFactor source_factor = BlendFactor::one;
    BlendFactor destination_factor = BlendFactor::zero;
    AlphaTest alpha_test = AlphaTest::none;
    bool needs_equal_depth = false;
    bool writes_depth = true;
    bool is_detail = false;

    Generator color = Generator::identity_lighting;
    Generator alpha = Generator::identity;
    Vec4 constant{};  ///< Red, green, blue and alpha, 1 being full.
    Wave color_wave = {};
    Wave alpha_wave = {};
    float portal_range = 256;

    Coordinates coordinates = Coordinates::texture;
    std::array<Vec3, 2> vectors{};
    std::vector<TextureModifier> modifiers = {};

    bool blends() const {
        return source_factor != BlendFactor::one || destination_factor != BlendFactor::zero;
    }
};

struct Material {
    enum class Origin {
        script,
        image,        ///< Its one stage is to be multiplied by the surface's lightmap or vertex colours.
        placeholder,  ///< It has no stages.
    };
    enum class Sides { front, back, both };

    struct Sky {
        /// Right, back, left, front, up and down. Empty for no box, or for a face that the game lacks.
        std::array<std::string, 6> outer_box = {};
        std::array<std::string, 6> inner_box = {};
        float cloud_height = 512;
    };

    struct Fog {
        Vec3 color{};
        float opaque_depth = 0;
    };

    std::string name;
    Origin origin = Origin::placeholder;
    std::vector<Stage> stages = {};
    std::vector<Deformation> deformations = {};
    std::vector<std::string> surface_parameters = {};  ///< In lower case, such as "nodraw".
    Sides drawn_sides = Sides::front;
    float sort = 3;  ///< Lower ones are drawn first: 1 portals, 2 sky, 3 opaque, 9 blended.
    bool has_polygon_offset = false;
    bool has_mipmaps = true;
    float clamp_seconds = 0;
    std::optional<Sky> sky = {};
    std::optional<Fog> fog = {};
};

/// `body` is a MaterialDefinition's text. Fails where the engine would draw its placeholder, except that
/// missing images are not noticed. Lines in errors count from the start of `body`.
[[nodiscard]] Result<Material> parse_material(std::string_view name, std::string_view body,
                                              Dialect dialect = Dialect::ioquake3);

}  // namespace urtext::quake3

// How id Tech 4 draws a surface, as Declarations::material() gives it. These are plain values, which own all
// that they hold. A colour's 1 is full.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "urtext/idtech4/contents.hpp"
#include "urtext/idtech4/static_model.hpp"
#include "urtext/image/blend.hpp"

namespace urtext::idtech4 {

/// In the order in which they win, where one image has several.
enum class ImageUsage { specular, diffuse, plain, bump, high_quality };

/// One step of an image program. A function takes the results of the steps before it.
struct ImageStep {
    std::string word;           ///< An image's name, or a function's in lower case.
    std::int32_t operands = 0;  ///< 0 for an image.
    std::vector<float> numbers = {};
    std::string cube_faces = {};  ///< For a cube, the endings of its images' names, between spaces.
};

/// An image, or a program that makes one of several, such as "addnormals( a, heightmap( b, 4))".
struct ImageProgram {
    std::string text;  ///< As the engine names the result. Empty if there is no image.
    /// The images that it reads, a cube's six faces included, as they are named. Built-in ones, such as
    /// "_white", are left out.
    std::vector<std::string> sources;
    ImageUsage usage = ImageUsage::plain;
    bool may_shrink = true;             ///< False with `nopicmip`.
    std::vector<ImageStep> steps = {};  ///< Empty for one flat image.
};

enum class Lighting { ambient, bump, diffuse, specular };

enum class VertexColor { ignored, multiplies, inverse_multiplies };

/// A part of an expression. Its operands are earlier terms.
struct Term {
    enum class Kind {
        constant,
        time,
        parameter,  ///< `left` is its number.
        table,      ///< `left` is the place in the table, and `right` the index of its name.
        product,
        quotient,
        remainder,
        sum,
        difference,
        above,
        from,
        below,
        up_to,
        equal,
        unequal,
        both,
        either,
        least,
        most,
    };

    Kind kind = Kind::constant;
    /// The time is then 0, parm0 to parm3, the sound and any table are 1, and other variables 0.
    float at_rest = 0;
    std::int32_t left = 0, right = 0;
};

struct Expressions {
    std::vector<Term> terms;
    std::vector<std::string> tables;
};

struct TextureMove {
    enum class Kind { scroll, scale, centre_scale, shear, rotate };

    Kind kind = Kind::scroll;
    std::array<std::int32_t, 2> terms{};  ///< For s and t, or a rotation's sine and cosine.
};

/// The last two clamp an image whose outermost texels are made black, or transparent.
enum class Wrapping { repeats, clamps, black_border, clear_border };

enum class Coordinates { own, sky, other };

/// An expression is kept as its value at rest, and as the index of its last term, which is -1 if there is
/// none.
struct MaterialStage {
    Lighting lighting = Lighting::ambient;
    ImageProgram image = {};
    BlendFactor source_factor = BlendFactor::one;
    BlendFactor destination_factor = BlendFactor::zero;
    bool has_alpha_test = false;
    std::string video = {};
    std::vector<std::string> programs = {};  ///< Files under "glprogs".
    std::vector<ImageProgram> program_images = {};
    Vec4 color{1, 1, 1, 1};
    float alpha_threshold = 0.5f;
    bool is_active = true;  ///< The value of its `if` expression.
    VertexColor vertex_color = VertexColor::ignored;
    std::array<std::int32_t, 4> color_terms{-1, -1, -1, -1};
    std::int32_t threshold_term = -1, condition_term = -1;
    std::vector<TextureMove> moves = {};  ///< The last acts first.
    Wrapping wrapping = Wrapping::repeats;
    Coordinates coordinates = Coordinates::own;
    bool writes_color = true;
};

enum class Coverage { opaque, perforated, translucent };

enum class LightKind { plain, ambient, fog, blend };

/// What a material changes in a finished model and in the collision that is built from it.
struct SurfaceFacts {
    bool back_sides = false;  ///< It is two-sided and lit, so the engine gives its surfaces reversed copies.
    bool unsmoothed_tangents = false;
    bool deforms = false;
    bool is_collision = false;  ///< A model that has such surfaces collides with those alone.
};

struct Material {
    std::uint32_t contents = contents::solid;
    Coverage coverage = Coverage::translucent;
    bool two_sided = false;
    MaterialFacts facts;
    /// In the engine's order, with the "_flat" and "_white" that a lit material gets for what it lacks.
    std::vector<MaterialStage> stages;
    ImageProgram light_falloff;
    std::string gui;       ///< The file of the GUI that it shows, if it names one.
    std::string particle;  ///< The particle that its surfaces emit.
    LightKind light = LightKind::plain;
    std::vector<std::string> tables;              ///< The tables that its expressions read, each once.
    std::vector<ImageProgram> other_images = {};  ///< Those of keywords that only some dialects have.
    Warnings flaws = {};  ///< Faults that the engine goes on past, such as a stage without an image.
    SurfaceFacts surface = {};
    /// Quake 4: what it is made of, such as "rock", and an image whose colours say so for each spot.
    std::string type = {}, type_image = {};
    Expressions expressions = {};
    bool casts_shadows = false;
    bool shadows_itself = true;
    /// Where the engine shows "_default" only because the game lacks a table: what the material says.
    std::shared_ptr<const Material> as_written = {};
};

}  // namespace urtext::idtech4

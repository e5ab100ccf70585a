// How id Tech 4 draws a surface, as Declarations::material() gives it. These are plain values, which own all
// that they hold. A colour's 1 is full.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "urtext/idtech4/contents.hpp"
#include "urtext/idtech4/static_model.hpp"
#include "urtext/image/blend.hpp"

namespace urtext::idtech4 {

/// In the order in which they win, where one image has several.
enum class ImageUsage { specular, diffuse, plain, bump, high_quality };

/// An image, or a program that makes one of several, such as "addnormals( a, heightmap( b, 4))".
struct ImageProgram {
    std::string text;  ///< As the engine names the result. Empty if there is no image.
    /// The images that it reads, a cube's six faces included, as they are named. Built-in ones, such as
    /// "_white", are left out.
    std::vector<std::string> sources;
    ImageUsage usage = ImageUsage::plain;
    bool may_shrink = true;  ///< False with `nopicmip`.
};

enum class Lighting { ambient, bump, diffuse, specular };

enum class VertexColor { ignored, multiplies, inverse_multiplies };

/// Expressions are kept as their values at rest: the time is 0, parm0 to parm3, the sound and any table are
/// 1, and other variables 0. Those that move a texture are checked but not kept.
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
};

}  // namespace urtext::idtech4

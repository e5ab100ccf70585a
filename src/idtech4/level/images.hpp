// What the image settings make of a level's images.
#pragma once

#include "level/settings.hpp"
#include "urtext/idtech4/level.hpp"

namespace urtext::idtech4 {

/// All that a level does with one image file.
struct ImageUse {
    enum class Form { flat, cube_face, operand };

    /// For each of the program's sources.
    static ImageUse in(const ImageProgram& program, std::string_view source);
    /// As in the engine, the higher quality wins.
    void add(const ImageUse& other);

    std::string name;  ///< As it was asked for, which tells nothing of where its file lies.
    Form form = Form::flat;
    ImageUsage usage = ImageUsage::plain;
    bool may_shrink = true;
};

/// By the folded names of their files.
using ImageUses = std::map<std::string, ImageUse>;

/// The files that may supply it, in order.
std::vector<std::string> image_spellings(const ImageUse& use, level::Precompressed precompressed,
                                         Dialect dialect);

/// Throws a Failure.
Texture precompressed_image(const Blob& content, std::string_view name);

/// Loads those of `level.needs`. One whose precompressed copy is refused gets its source as its file.
void load_images(level::Generation& generation, const ImageUses& uses, const level::LoadSettings& settings,
                 Level& level);

}  // namespace urtext::idtech4

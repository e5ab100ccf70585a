// XNA's fonts, sounds and videos, as parse_asset() gives them. A font's lengths are in pixels. Copies share
// texels and samples, and any thread may read them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "urtext/audio/sound.hpp"
#include "urtext/core/geometry.hpp"
#include "urtext/image/texture.hpp"
#include "urtext/xna/object.hpp"

namespace urtext::xna {

struct SpriteFont {
    struct Glyph {
        char32_t character = 0;
        std::array<std::int32_t, 4> bounds{};    ///< x, y, width and height in the texture.
        std::array<std::int32_t, 4> cropping{};  ///< x and y are its offset in the line.
        Vec3 kerning{};  ///< The space to its left, its width, the space to its right.
    };

    std::shared_ptr<const Texture> texture;
    std::vector<Glyph> glyphs;
    std::int32_t line_spacing = 0;
    float spacing = 0;
    std::optional<char32_t> default_character;
};

struct SoundEffect {
    Sound sound;
    std::uint32_t format_bytes = 0;
    std::int32_t milliseconds = 0;
};

struct Song {
    std::string file;  ///< Beside the asset.
    std::int32_t milliseconds = 0;
};

/// A file of another program's, which an asset holds as it is.
struct EmbeddedFile {
    std::string extension;  ///< Such as ".tbin".
    Blob content;
};

struct Video {
    std::string file;
    std::int32_t milliseconds = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
    float frames_per_second = 0;
    std::int32_t soundtrack = 0;  ///< 0 music, 1 dialogue, 2 both.
};

}  // namespace urtext::xna

// What a file holds, as its engine has it in memory, for code that knows no format. Any number of threads may
// ask at once. A target that is broken, or of a format without such content, is an error.
#pragma once

#include "urtext/core/column.hpp"
#include "urtext/formats/level.hpp"

namespace urtext {

/// In the engine's own units. docs/c-api.md lists each format's.
struct Arrays {
    Record fields = {};  ///< What is no array of numbers, such as names.
    std::vector<Column> columns = {};
    Warnings warnings = {};
};

[[nodiscard]] Result<Arrays> arrays_of(const Target& target);
/// Those of its map or world, which they share with it.
[[nodiscard]] Result<Arrays> arrays_of(const AnyLevel& level);

/// For an id Tech 4 .proc or static model: what the engine makes of it with the game's materials.
[[nodiscard]] Result<Arrays> finished_arrays_of(const Target& target);

/// Of an image in any format, or the first of an XNA asset. Adds to `warnings` what reading it got past.
[[nodiscard]] Result<Texture> texture_of(const Target& target, Warnings& warnings);
/// The images that a level has loaded, by their files' names. They point into `level`.
std::map<std::string, const Texture*> textures_of(const AnyLevel& level);

}  // namespace urtext

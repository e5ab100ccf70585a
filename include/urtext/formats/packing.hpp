// A game's XNB files as files to edit, and back: docs/xna-packing.md. Nothing is written. These do what those
// of urtext/xna/packing.hpp do, with the game's types and assemblies, and with the files beside the target.
#pragma once

#include "urtext/formats/game.hpp"
#include "urtext/xna/packing.hpp"

namespace urtext {

/// Without a `stem`, the files are named after the target.
[[nodiscard]] Result<xna::Unpacked> unpack_target(const Target& target, std::string_view stem = {});

struct PackedTarget : xna::Packed {
    /// The files that the JSON named, by their names in the game or their paths.
    std::vector<std::string> used = {};
};

/// The target is a JSON, a PNG or a WAV. `header` is for one that does not say what it is for.
[[nodiscard]] Result<PackedTarget> pack_target(const Target& target,
                                               xna::Compression compression = xna::Compression::as_before,
                                               const xna::Header& header = {});

}  // namespace urtext

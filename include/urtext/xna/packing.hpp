// An XNB as files that people can edit, and back: docs/xna-packing.md. Nothing is written, and the results
// own their bytes. Any number of threads may call these. A mistake in the JSON is an error with its line and
// key.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "urtext/xna/game_types.hpp"

namespace urtext::xna {

struct UnpackOptions {
    /// The names of the files beside the JSON start with it: "Hero" gives "Hero.png" and "Hero.1.png".
    std::string stem = "asset";
    GameTypes types = {};
};

struct Unpacked {
    struct File {
        std::string name;
        Blob content;
    };

    /// It has all that packing needs, the layout of the game's types included, and names the other files.
    Blob json;
    std::vector<File> files;
    Warnings warnings;
};

/// `name` is for messages.
[[nodiscard]] Result<Unpacked> unpack(const Container& container, std::string_view name = {},
                                      const UnpackOptions& options = {});

enum class Compression {
    as_before,  ///< LZ4 if the asset had that. Otherwise none, which every XNA reads.
    none,
    lz4,  ///< Only MonoGame reads it.
};

struct PackOptions {
    Compression compression = Compression::as_before;
    /// For a source that does not say what it is for.
    Header header = {};
    /// For a JSON that does not describe the game's types itself.
    GameTypes types = {};
};

struct Packed {
    Blob file;
    Warnings warnings;
};

/// Gives a file that the JSON names. The name is relative to the JSON's folder, and never leads out of it.
using FileReader = std::function<Result<Blob>(const std::string& name)>;

/// `source` is a PNG or a WAV if `name` ends so. Otherwise it is JSON, as unpack() or xnbcli wrote it. Other
/// JSON is an error whose detail is Code::unsupported_file.
[[nodiscard]] Result<Packed> pack(const Blob& source, std::string_view name, const FileReader& read_beside,
                                  const PackOptions& options = {});

}  // namespace urtext::xna

// Content as files that other programs open: docs/export.md. Nothing is written: the result owns the bytes.
// Any number of threads may export at once. A target that is broken, or has nothing to export, is an error.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "urtext/formats/scene.hpp"

namespace urtext {

struct ExportOptions {
    /// Such as ".png": only files of that kind, and an error if there are none. If empty, all that it takes
    /// to hold the content.
    std::string extension = {};
    /// Gives a PNG straight alpha where its texture is premultiplied. Otherwise texels are left as they are.
    bool unpremultiply = true;
    SceneOptions scene = {};
    /// What the files' suffixes are to follow, by which a .gltf names the others. By default the target's
    /// name, without its folder and its extension.
    std::string stem = {};
    bool loose = false;  ///< A .gltf with its files in place of a .glb, as with the extension ".gltf".
    bool bakes = true;   ///< See scene::baked().
};

struct ExportedFile {
    /// To follow the target's name without its extension: ".png" for the main one, or ".2.png" for one of
    /// many. It has no slash.
    std::string suffix;
    Blob content;
};

struct Export {
    std::vector<ExportedFile> files;
    Warnings warnings;
    /// Of parts that could not be converted, where others could.
    std::vector<Error> failures = {};
};

[[nodiscard]] Result<Export> export_target(const Target& target, const ExportOptions& options = {});

/// One file of a batch, which `game.open(file)` reads.
struct ExportJob {
    Game game;
    Resolved file;
    std::string name;       ///< Within the output folder.
    std::string stem = {};  ///< What its files' suffixes follow, unless an earlier job has taken those names.
};

struct ExportPlan {
    std::vector<ExportJob> jobs;
    Warnings warnings;            ///< What was skipped, as for a Listing.
    std::vector<Error> failures;  ///< Of folders that could not be mounted, or hold nothing to export.
};

/// Lists the files that `targets` stand for, and names their outputs. A folder on disk is mounted as a game
/// of its own, and its loose PNGs are left out. So are those of a pattern that lie in `output`, as earlier
/// results. Fails if two targets would have one name.
[[nodiscard]] Result<ExportPlan> plan_export(const Game& game, std::span<const Resolved> targets,
                                             const std::filesystem::path& output = {});

}  // namespace urtext

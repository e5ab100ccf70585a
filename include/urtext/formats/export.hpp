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

/// Of the files that match, those whose extension says that they may be exported. A level counts once: its
/// .map stands for its .proc and .cm.
std::vector<FoundFile> exportable_files(const SearchPath& files, std::string_view glob = "*");

[[nodiscard]] Result<Export> export_target(const Target& target, const ExportOptions& options = {});

}  // namespace urtext

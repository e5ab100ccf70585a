// The objects of one XNB file. Any thread may parse one, or read the result, which keeps alive what it shares
// with the file. A fault is an error with its byte offset.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/xna/game_types.hpp"

namespace urtext::xna {

/// What can be told of an XNB file without reading its objects.
struct Outline {
    /// Without assemblies, and XNA's own without their namespace: "ListReader`1[System.Int32]".
    std::vector<std::string> readers;
    std::size_t shared_count = 0;
    std::string root_reader;  ///< Empty if the root is null.
};

[[nodiscard]] Result<Outline> outline_of(const Container& container, std::string_view name = {});

struct Asset {
    Object root;
    ObjectList shared;
    /// Each asset that it names, once. A ContentManager sets their targets.
    std::vector<std::shared_ptr<ExternalReference>> references;
    Warnings warnings;
    /// False if a model's tag could not be read. It may then name more assets.
    bool is_whole = true;
};

struct AssetOptions {
    std::string asset_name = {};  ///< Such as "Models/Car". References are relative to its folder.
    GameTypes types = {};
};

/// Textures, buffers and sounds share the payload's memory. An unknown reader is `ErrorCode::unsupported`.
/// Offsets in errors count as if the file were not compressed. `name` is for messages.
[[nodiscard]] Result<Asset> parse_asset(const Container& container, std::string_view name = {},
                                        const AssetOptions& options = {});

/// The same for a whole file, which may also be a raw effect, a .dds or a .png.
[[nodiscard]] Result<Asset> parse_content_file(const Blob& file, std::string_view name = {},
                                               const AssetOptions& options = {});

}  // namespace urtext::xna

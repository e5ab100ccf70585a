// XNA's content by name. A manager keeps its search path alive, and assets outlive it. An asset that is
// itself missing or broken is an error.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "urtext/files/search_path.hpp"
#include "urtext/xna/asset.hpp"

namespace urtext::xna {

/// Mounts content folders or zip archives; a later one wins. Case is ignored.
[[nodiscard]] Result<SearchPath> mount(const std::vector<SourcePtr>& sources);
/// The same for folders and archives on disk.
[[nodiscard]] Result<SearchPath> mount(std::span<const std::filesystem::path> paths);

/// NAME.xnb, or else NAME.fxb, NAME.dds or NAME.png.
std::optional<FoundFile> find_asset(const SearchPath& files, std::string_view name);

/// Loads assets with all that they refer to, and keeps one instance of each. A reference that is missing,
/// broken or circular is left without a target, with a warning. Threads may share one, and then take turns.
class ContentManager {
public:
    explicit ContentManager(SearchPath files, GameTypes types = {});

    /// `name` has no extension, and may have either slash and any case.
    [[nodiscard]] Result<std::shared_ptr<const Asset>> load_asset(std::string_view name);
    /// The same for an asset that was parsed as `name`, and need not be in the search path. `location` is for
    /// messages.
    [[nodiscard]] Result<std::shared_ptr<const Asset>> link(std::string_view name, Asset asset,
                                                            std::string_view location);

    /// Its root: a Model, Texture, SpriteFont, Effect or any other of object.hpp.
    template <class T>
    [[nodiscard]] Result<std::shared_ptr<const T>> load(std::string_view name) {
        return load_asset(name).and_then([&](const auto& asset) -> Result<std::shared_ptr<const T>> {
            if (auto root = asset->root.template share<T>()) return root;
            return tl::unexpected(Error{ErrorCode::invalid_argument, Place{std::string(name)},
                                        "the asset is not of the type asked for"});
        });
    }

    /// The warnings of all that has been loaded since the last call.
    Warnings take_warnings();

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace urtext::xna

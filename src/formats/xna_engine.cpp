#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "formats/engine.hpp"
#include "urtext/xna/content_manager.hpp"

namespace urtext::formats {
namespace {

namespace fs = std::filesystem;

// It is asked about the folders of all engines that have no archives, so it stops early.
bool is_xna_content(const fs::path& path) {
    std::error_code error;
    std::size_t left = 10'000;
    for (fs::recursive_directory_iterator item(path, fs::directory_options::skip_permission_denied, error);
         !error && item != fs::recursive_directory_iterator() && left > 0; item.increment(error), --left) {
        if (ends_without_case(item->path().native(), ".xnb") ||
            ends_without_case(item->path().native(), ".fxb"))
            return true;
    }
    return ends_without_case(path.native(), ".xap");
}

Result<SearchPath> mount_xna(std::span<const fs::path> paths, const GameOptions& /*options*/) {
    return xna::mount(paths);
}

std::vector<std::string> asset_spellings(const SearchPath& files, std::string_view name) {
    const std::optional<FoundFile> file = xna::find_asset(files, name);
    return file ? std::vector{file->name} : std::vector<std::string>();
}

std::string name_of_asset(const Game& game, std::string_view name) {
    return fs::path(unwrap(game.find(name)).name).replace_extension();
}

AnyLevel load_asset(level::Generation& generation, const GameOptions& options) {
    return unwrap(xna::load_level(generation, options.types));
}

}  // namespace

const Engine xna_engine{"xna", is_xna_content, mount_xna, asset_spellings, name_of_asset, load_asset};

}  // namespace urtext::formats

#include <set>

#include "core/failure.hpp"
#include "files/names.hpp"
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

Result<SearchPath> mount_xna(std::span<const fs::path> paths, const GameOptions& options) {
    return xna::mount(unwrap(open_sources(paths, options.on_use)));
}

std::vector<std::string> asset_spellings(const SearchPath& files, std::string_view name) {
    const std::optional<FoundFile> file = xna::find_asset(files, name);
    return file ? std::vector{file->name} : std::vector<std::string>();
}

std::string name_of_asset(const SearchPath& files, std::string_view name) {
    return fs::path(unwrap(find_in(files, xna_engine, name)).name).replace_extension();
}

AnyLevel load_asset(level::Generation& generation, const GameOptions& options) {
    return unwrap(xna::load_level(generation, options.types));
}

std::vector<Dependency> asset_dependencies(const Game& game, std::string_view name, Warnings& warnings) {
    std::vector<Dependency> needs{
        Dependency{"asset", name_of_asset(game.files(), name), std::string(name), unwrap(game.find(name))}};
    std::set<std::string> seen{fold_name(needs[0].name)};
    for (std::size_t i = 0; i < needs.size(); ++i) {
        const Dependency need = needs[i];
        if (!need.file) continue;
        needs[i].loose_name = need.file->name;
        Result<xna::Asset> asset = read_file(*need.file).and_then([&](const Blob& content) {
            return xna::parse_content_file(content, location(*need.file), {need.name, game.options().types});
        });
        if (!asset && i > 0) {
            warnings.push_back(as_warning(asset.error()));
            needs[i].is_followed = false;
            continue;
        }
        for (const xna::Asset read = unwrap(std::move(asset)); const auto& reference : read.references) {
            if (seen.insert(fold_name(reference->name)).second)
                needs.push_back({"asset", reference->name, "asset " + need.name,
                                 xna::find_asset(game.files(), reference->name)});
        }
    }
    return needs;
}

}  // namespace

const Engine xna_engine{"xna",         is_xna_content, mount_xna,         asset_spellings,
                        name_of_asset, load_asset,     asset_dependencies};

}  // namespace urtext::formats

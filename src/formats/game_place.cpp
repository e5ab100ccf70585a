#include "formats/game_place.hpp"

#include "core/failure.hpp"
#include "files/names.hpp"

namespace urtext::formats {
namespace {

// The folder above "maps" or "models", or else the file's own.
std::filesystem::path game_folder_of(const std::filesystem::path& file) {
    for (std::filesystem::path folder = file.parent_path(); folder.has_relative_path();
         folder = folder.parent_path()) {
        const std::string name = lower_case(folder.filename().native());
        if (name == "maps" || name == "models") return folder.parent_path();
    }
    return file.parent_path();
}

}  // namespace

GamePlace place_on_disk(const Engine& engine, const std::filesystem::path& path, const SearchPath& behind,
                        const GameOptions& options) {
    const std::filesystem::path file = std::filesystem::absolute(path).lexically_normal();
    const std::filesystem::path folder = game_folder_of(file);
    const std::filesystem::path name = file.lexically_relative(folder);
    const std::string stem = fold_name(std::filesystem::path(name).replace_extension().native());

    // The files that were named come first, even if an archive beside them has others of their names.
    std::vector<Mount> sources{
        {.source = folder_source(folder, options.on_use),
         .serves = [stem](std::string_view asked) { return asked == stem || asked.starts_with(stem + '.'); },
         .ignores_case = true}};
    const SearchPath own = unwrap(engine.mount(std::array{folder}, options));
    for (const SearchPath* files : {&own, &behind})
        sources.insert(sources.end(), files->mounts().begin(), files->mounts().end());
    return {SearchPath(std::move(sources)), name.native()};
}

GamePlace place_of(const Engine& engine, const Target& target) {
    if (!target.name_in_game.empty()) return {target.files, target.name_in_game};
    return place_on_disk(engine, target.name, target.files, {.on_use = target.on_use});
}

}  // namespace urtext::formats

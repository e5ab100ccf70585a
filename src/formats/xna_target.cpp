#include "formats/xna_target.hpp"

#include "core/ascii.hpp"
#include "core/unless_broken.hpp"
#include "urtext/xna/content_manager.hpp"

namespace urtext::formats {
namespace {

namespace fs = std::filesystem;

// How many folders its references climb.
std::size_t reach_of_references(const Target& target) {
    const std::optional<xna::Asset> alone =
        unless_broken(xna::parse_content_file(target.content, target.name, {.types = target.types}));
    std::size_t reach = 0;
    for (const auto& reference : alone ? alone->references : decltype(alone->references)())
        reach = std::max<std::size_t>(reach, std::ranges::count(fs::path(reference->name), ".."));
    return reach;
}

// A mounted folder that holds the file, or one named Content. Failing those, one that its references stay
// within, and that is not itself "Models".
fs::path content_root(const Target& target, const fs::path& file) {
    const auto is_named = [](const fs::path& folder, std::string_view name) {
        return equal_without_case(folder.filename().native(), name);
    };
    for (fs::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        std::error_code absent;
        const auto is_mounted = [&](const Mount& source) {
            return fs::equivalent(source.source->name(), folder, absent);
        };
        if (is_named(folder, "Content") || std::ranges::any_of(target.files.mounts(), is_mounted))
            return folder;
    }
    fs::path root = file.parent_path();
    for (std::size_t left =
             std::max<std::size_t>(reach_of_references(target), is_named(root, "Models") ? 1 : 0);
         left > 0; --left)
        root = root.parent_path();
    return root;
}

}  // namespace

std::pair<std::string, SearchPath> place_in_content(const Target& target) {
    const auto asset_name = [](fs::path name) { return name.replace_extension().string(); };
    if (!target.name_in_game.empty()) return {asset_name(target.name_in_game), target.files};
    std::error_code error;
    const fs::path file = fs::absolute(target.name, error).lexically_normal();
    const fs::path root = content_root(target, file);
    std::vector<Mount> sources{{.source = folder_source(root, target.on_use), .ignores_case = true}};
    sources.insert(sources.end(), target.files.mounts().begin(), target.files.mounts().end());
    return {asset_name(file.lexically_relative(root)), SearchPath(std::move(sources))};
}

XnaTarget load_xna_target(const Target& target) {
    auto [name, files] = place_in_content(target);
    xna::ContentManager content(std::move(files), target.types);
    auto asset = unwrap(content.load_file(name, target.content, target.name));
    return {std::move(name), std::move(asset), content, content.take_warnings()};
}

}  // namespace urtext::formats

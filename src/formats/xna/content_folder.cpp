#include "formats/xna/content_folder.hpp"

#include <algorithm>

#include "core/ascii.hpp"
#include "platform/platform.hpp"

namespace urtext::formats {

bool is_named(const std::filesystem::path& folder, std::string_view name) {
    return equal_without_case(platform::to_utf8(folder.filename()), name);
}

std::optional<std::filesystem::path> content_folder(const std::filesystem::path& file, const Game& game) {
    for (std::filesystem::path folder = file.parent_path(); folder.has_relative_path();
         folder = folder.parent_path()) {
        std::error_code absent;
        const auto is_mounted = [&](const Mount& mount) {
            return equivalent(platform::to_path(mount.source->name()), folder, absent);
        };
        if (is_named(folder, "Content") || std::ranges::any_of(game.files().mounts(), is_mounted))
            return folder;
    }
    return std::nullopt;
}

}  // namespace urtext::formats

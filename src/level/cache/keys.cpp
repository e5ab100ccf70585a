#include <fmt/format.h>

#include "files/names.hpp"
#include "files/nested_sources.hpp"
#include "level/cache/level_cache.hpp"

namespace urtext::level {
namespace {

// Each with its length, so that no two lists give the same text.
void add_parts(std::string& key, const auto&... parts) {
    for (const std::string& part : {fmt::to_string(parts)...}) key += fmt::format("{}:{}", part.size(), part);
}

void add_archive(std::string& key, const Archive& archive) {
    std::vector<std::uint32_t> checksums;
    checksums.reserve(archive.members().size());
    std::uint64_t length = 0;
    for (const Archive::Member& member : archive.members()) {
        checksums.push_back(member.crc32);
        length += member.packed_size;
    }
    const Bytes bytes(reinterpret_cast<const std::uint8_t*>(checksums.data()), 4 * checksums.size());
    add_parts(key, checksums.size(), length, fast_hash(bytes)[0]);
}

}  // namespace

CacheKeys cache_keys(const SearchPath& files, std::string_view level, const Options& options) {
    constexpr std::array roles{"singleplayer", "multiplayer", "dedicated"};
    const char* const role = roles.at(static_cast<std::size_t>(options.role));
    std::string pack;
    add_parts(pack, fold_name(level), role, options.entity_filter, options.settings.size());
    for (const auto& [name, value] : options.settings) add_parts(pack, name, value);

    std::string content;
    add_parts(content, fmt::format("{}", fmt::join(options.pure_checksums, " ")));
    for (const Mount& mount : files.mounts()) {
        const Archive* const archive = mount.source->archive();
        const std::string name =
            fold_name(archive ? platform::to_utf8(platform::to_path(mount.source->name()).filename())
                              : game_folder_of(*mount.source));
        add_parts(content, archive ? "archive" : "folder", name);
        if (archive) add_archive(content, *archive);
        if (!archive) add_parts(pack, name);
    }
    const auto path_for = [&](std::string_view key, std::string_view kind) {
        return options.cache.folder /
               fmt::format("{:016x}.{}", fmt::join(fast_hash(as_bytes(key)), ""), kind);
    };
    return {path_for(pack, "pack"), path_for(pack + '/' + content, "manifest"),
            fmt::format("{} ({})", fold_name(level), role)};
}

Hash128 asset_id(const AssetKind& kind, std::string_view name) {
    const std::array sizes{kind.name.size(), kind.settings.size()};
    return fast_hash(std::array{Bytes(reinterpret_cast<const std::uint8_t*>(sizes.data()), sizeof sizes),
                                as_bytes(kind.name), as_bytes(kind.settings), as_bytes(name)});
}

}  // namespace urtext::level

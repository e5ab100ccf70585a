#include <fmt/format.h>
#include <fmt/ranges.h>

#include "files/names.hpp"
#include "files/nested_sources.hpp"
#include "level/cache/level_cache.hpp"
#include "level/settings.hpp"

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

Hash128 hash_of_pair(std::string_view first, std::string_view second) {
    const std::uint64_t size = first.size();
    return fast_hash(std::array{Bytes(reinterpret_cast<const std::uint8_t*>(&size), sizeof size),
                                as_bytes(first), as_bytes(second)});
}

}  // namespace

CacheKeys cache_keys(const SearchPath& files, std::string_view level, const Options& options) {
    constexpr std::array roles{"singleplayer", "multiplayer", "dedicated"};
    LoadDescription load{fold_name(level), roles.at(static_cast<std::size_t>(options.role)),
                         options.entity_filter, settings_text(options.settings),
                         fmt::to_string(fmt::join(options.pure_checksums, " "))};
    std::string key;
    add_parts(key, load.level, load.role, load.entity_filter, load.settings, load.pure_list);
    for (const Mount& mount : files.mounts()) {
        const Archive* const archive = mount.source->archive();
        load.search_path.push_back(
            fold_name(archive ? platform::to_utf8(platform::to_path(mount.source->name()).filename())
                              : game_folder_of(*mount.source)));
        add_parts(key, archive ? "archive" : "folder", load.search_path.back());
        if (archive) add_archive(key, *archive);
    }
    return {cache_path(options.cache.folder, fast_hash(as_bytes(key)), "manifest"), std::move(load),
            read_settings(options.settings).of_host};
}

RecordKey CacheKeys::record_key(const Request& request, const Hash128& source) const {
    const AssetKind& kind = request.owner.kind;
    return {request.id, hash_of_pair(kind.settings, host_settings), source, kind.version};
}

std::optional<Hash128> Request::source_hash(std::optional<Hash128> (SourceFile::*hash_of)()) const {
    std::optional<Hash128> all = std::invoke(hash_of, source);
    for (const std::shared_ptr<SourceFile>& other : other_sources) {
        const std::optional<Hash128> next = all ? std::invoke(hash_of, other) : std::nullopt;
        if (!next) return std::nullopt;
        const std::array both{*all, *next};
        all = fast_hash(Bytes(reinterpret_cast<const std::uint8_t*>(both.data()), sizeof both));
    }
    return all;
}

Hash128 asset_id(const AssetKind& kind, std::string_view name) {
    return hash_of_pair(kind.name, fold_name(name));
}

}  // namespace urtext::level

#include "level/cache/folder.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/limits.hpp"
#include "files/descriptor.hpp"
#include "level/cache/format.hpp"
#include "platform/platform.hpp"

namespace urtext::level {

namespace fs = std::filesystem;

namespace {

// Keys of 64 digits are an earlier release's, whose files must still be evicted.
std::string_view kind_by_name(std::string_view name) {
    const std::size_t digits = name.find_first_not_of("0123456789abcdef");
    const std::string_view extension = digits == 32 || digits == 64 ? name.substr(digits) : "";
    return extension == ".pack" || extension == ".manifest" ? extension.substr(1) : "";
}

// Where files cannot be made without a name, a killed writer leaves its temporary one.
bool is_abandoned(std::string_view name, const platform::FileStatus& status) {
    const auto an_hour_ago = std::chrono::system_clock::now().time_since_epoch() - std::chrono::hours(1);
    return name.starts_with(".urtext-") && std::chrono::nanoseconds(status.modified_ns) < an_hour_ago;
}

std::vector<CacheFile> files_in(const fs::path& folder, bool removes_abandoned) {
    std::error_code error;
    const std::vector<std::string> names = platform::list_folder(folder, error);
    if (error != std::errc::no_such_file_or_directory) check_system(error, folder, "list");
    std::vector<CacheFile> files;
    for (const std::string& name : names) {
        const fs::path path = folder / platform::to_path(name);
        const platform::FileStatus status = platform::status_of(path, error);
        if (!status.is_file) continue;
        if (removes_abandoned && is_abandoned(name, status)) fs::remove(path, error);
        if (const std::string_view kind = kind_by_name(name); !kind.empty())
            files.push_back({path, std::string(kind), status.size, status.modified_ns});
    }
    std::ranges::sort(files, std::greater(), &CacheFile::used_ns);
    return files;
}

void read_description(CacheFile& file) {
    Pack pack;
    Manifest manifest;
    const bool is_pack = file.kind == "pack";
    if ((is_pack ? read_pack(file.path, pack) : read_manifest(file.path, manifest)) != RecordStatus::good)
        return;
    file.load = is_pack ? pack.directory.load : manifest.load;
    file.entries = is_pack ? pack.directory.slots.size() : manifest.entries.size();
}

}  // namespace

fs::path default_cache_folder() {
    const fs::path caches = platform::cache_folder();
    return caches.empty() ? caches : caches / "urtext/levels";
}

fs::path cache_path(const fs::path& folder, const Hash128& key, std::string_view kind) {
    return folder / platform::to_path(fmt::format("{:016x}.{}", fmt::join(key, ""), kind));
}

std::vector<Hash128> keys_in(const fs::path& folder, std::string_view kind) {
    constexpr std::size_t digits = 16;
    std::vector<Hash128> keys;
    std::error_code ignored;
    for (const std::string& name : platform::list_folder(folder, ignored)) {
        if (kind_by_name(name) != kind || name[2 * digits] != '.') continue;
        Hash128& key = keys.emplace_back();
        for (std::size_t i = 0; i < key.size(); ++i)
            std::from_chars(&name[i * digits], &name[(i + 1) * digits], key[i], 16);
    }
    std::ranges::sort(keys);
    return keys;
}

std::vector<CachedRecord> list_records(const fs::path& path) {
    Pack pack;
    read_pack(path, pack);
    std::vector<CachedRecord> records;
    for (const PackDirectory::Slot& slot : pack.directory.slots) {
        const RecordLabel label = label_of(pack.record(slot));
        std::vector<std::string> settings{label.settings, label.host_settings};
        for (const auto& [question, answer] : label.inputs)
            settings.push_back(fmt::format("{}: {}", question, answer));
        std::erase(settings, "");
        records.push_back(
            {label.kind, label.name, fmt::to_string(fmt::join(settings, "; ")), slot.key.source, slot.size});
    }
    std::ranges::sort(records, {}, [](const CachedRecord& one) { return std::tie(one.kind, one.name); });
    return records;
}

Result<std::vector<CacheFile>> list_cache(const fs::path& folder) {
    return guarded(platform::to_utf8(folder), [&] {
        std::vector<CacheFile> files = files_in(folder, false);
        std::ranges::for_each(files, read_description);
        return files;
    });
}

Result<std::vector<CacheFile>> clear_cache(const fs::path& folder) {
    return guarded(platform::to_utf8(folder), [&] {
        std::vector<CacheFile> files = files_in(folder, true);
        for (const CacheFile& file : files) {
            std::error_code error;
            fs::remove(file.path, error);
            check_system(error, file.path, "remove");
        }
        return files;
    });
}

void evict(const fs::path& folder, std::uint64_t most_bytes) {
    std::uint64_t total = 0;
    std::uint64_t packs = 0;
    std::error_code ignored;
    for (const CacheFile& file : files_in(folder, true)) {
        total += file.bytes;
        if (total > most_bytes || (file.kind == "pack" && ++packs > limits::cache_packs))
            fs::remove(file.path, ignored);
    }
}

}  // namespace urtext::level

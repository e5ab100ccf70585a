// Listing, clearing and trimming the cache.
#include <algorithm>

#include <dirent.h>
#include <sys/stat.h>

#include "files/descriptor.hpp"
#include "level/cache_folder.hpp"
#include "level/manifest.hpp"
#include "level/pack.hpp"

namespace urtext::level {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t key_digits = 64;
// Where files cannot be made without a name, a killed writer leaves one that starts so.
constexpr std::string_view staging_prefix = ".urtext-";
constexpr std::int64_t abandoned_after_seconds = 3600;

std::string_view kind_by_name(std::string_view name) {
    if (name.find_first_not_of("0123456789abcdef") != key_digits) return {};
    const std::string_view extension = name.substr(key_digits);
    return extension == ".pack" || extension == ".manifest" ? extension.substr(1) : std::string_view();
}

std::vector<CacheFile> files_in(const fs::path& folder, bool sweeps) {
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.c_str()), closedir);
    if (!listing && errno != ENOENT) fail_system(folder, "list");
    std::vector<CacheFile> files;
    while (const dirent* const item = listing ? readdir(listing.get()) : nullptr) {
        const std::string_view name = item->d_name;
        const fs::path path = folder / name;
        struct stat status{};
        if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) continue;
        if (sweeps && name.starts_with(staging_prefix) &&
            status.st_mtime < time(nullptr) - abandoned_after_seconds)
            unlink(path.c_str());
        if (const std::string_view kind = kind_by_name(name); !kind.empty()) {
            const std::int64_t seconds = std::clamp<std::int64_t>(status.st_atime, 0, UINT32_MAX);
            files.push_back({path, std::string(kind), static_cast<std::uint64_t>(status.st_size),
                             seconds * 1'000'000'000 + status.st_atim.tv_nsec});
        }
    }
    std::ranges::sort(files, std::greater(), &CacheFile::used_ns);
    return files;
}

void read_description(CacheFile& file) {
    const Blob content = map_cache_file(file.path).value_or(Blob());
    const std::string key = file.path.stem();
    if (Manifest manifest;
        file.kind == "manifest" && read_manifest(content, key, manifest) == Verdict::good) {
        file.level = manifest.level;
        file.entries = manifest.entries.size();
    }
    if (Pack pack; file.kind == "pack" && pack.open(content, key) == Verdict::good) {
        file.level = pack.directory().level;
        file.entries = pack.directory().slots.size();
    }
}

}  // namespace

Result<std::vector<CacheFile>> list_cache(const fs::path& folder) {
    return guarded(folder.native(), [&] {
        std::vector<CacheFile> files = files_in(folder, false);
        std::ranges::for_each(files, read_description);
        return files;
    });
}

Result<std::vector<CacheFile>> clear_cache(const fs::path& folder) {
    return guarded(folder.native(), [&] {
        std::vector<CacheFile> files = files_in(folder, true);
        for (const CacheFile& file : files) {
            if (unlink(file.path.c_str()) != 0 && errno != ENOENT) fail_system(file.path, "remove");
        }
        return files;
    });
}

void trim_cache(const fs::path& folder, std::uint64_t most_bytes) {
    std::uint64_t total = 0;
    for (const CacheFile& file : files_in(folder, true)) {
        if (total += file.bytes; total > most_bytes) unlink(file.path.c_str());
    }
}

}  // namespace urtext::level

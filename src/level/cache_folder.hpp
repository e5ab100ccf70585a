// Files of the cache are named KEY.pack and KEY.manifest. They appear by rename and are never changed, so any
// number of processes may share the folder. None is synced: with its checksums, a torn one is only a miss.
#pragma once

#include <optional>

#include "level/cache.hpp"
#include "level/envelope.hpp"
#include "urtext/files/disk.hpp"

namespace urtext::level {

std::filesystem::path cache_path(const std::filesystem::path& folder, std::string_view kind,
                                 std::string_view key);

/// For a manifest, or for a pack's directory.
Label label_of_file(std::string_view kind, std::string_view key);

/// Empty if it cannot be opened. Being mapped, it is aligned.
std::optional<Blob> map_cache_file(const std::filesystem::path& path);

/// Sets the time by which trim_cache() goes, and nothing else.
void mark_as_used(const std::filesystem::path& path);

/// Removes what was used longest ago until the rest fits.
void trim_cache(const std::filesystem::path& folder, std::uint64_t most_bytes);

/// An OutputFile that joins small pieces, and throws a Failure.
class CacheWriter {
public:
    explicit CacheWriter(const std::filesystem::path& path);

    void reserve(std::uint64_t size) const { file_.reserve(size); }
    void write(std::span<const Bytes> pieces);
    void commit();

private:
    void flush();

    OutputFile file_;
    std::vector<std::uint8_t> pending_;
};

}  // namespace urtext::level

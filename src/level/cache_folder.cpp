#include "level/cache_folder.hpp"

#include <algorithm>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "files/descriptor.hpp"

namespace urtext::level {

namespace fs = std::filesystem;

fs::path default_cache_folder() {
    const auto absolute_in = [](const char* variable) {
        const char* const value = std::getenv(variable);
        return value != nullptr && value[0] == '/' ? fs::path(value) : fs::path();
    };
    if (const fs::path cache = absolute_in("XDG_CACHE_HOME"); !cache.empty()) return cache / "urtext/levels";
    const fs::path home = absolute_in("HOME");
    return home.empty() ? home : home / ".cache/urtext/levels";
}

fs::path cache_path(const fs::path& folder, std::string_view kind, std::string_view key) {
    return folder / fmt::format("{}.{}", key, kind);
}

Label label_of_file(std::string_view kind, std::string_view key) {
    return {fast_hash(std::array{as_bytes(kind), as_bytes(key)})};
}

std::optional<Blob> map_cache_file(const fs::path& path) {
    // Only mark_as_used() is to set the time of access. The flag is refused for another user's file.
    constexpr int flags = O_RDONLY | O_CLOEXEC | O_NONBLOCK;
    Descriptor file(open(path.c_str(), flags | O_NOATIME));
    if (file.number() < 0 && errno == EPERM) file = Descriptor(open(path.c_str(), flags));
    struct stat status{};
    if (file.number() < 0 || fstat(file.number(), &status) != 0 || !S_ISREG(status.st_mode))
        return std::nullopt;
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size == 0) return Blob();
    void* const address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
    if (address == MAP_FAILED) return std::nullopt;
    return Blob({static_cast<const std::uint8_t*>(address), size},
                std::shared_ptr<void>(address, [size](void* start) { munmap(start, size); }));
}

void mark_as_used(const fs::path& path) {
    const std::array<timespec, 2> access_only{{{0, UTIME_NOW}, {0, UTIME_OMIT}}};
    utimensat(AT_FDCWD, path.c_str(), access_only.data(), 0);
}

CacheWriter::CacheWriter(const fs::path& path) : file_(unwrap(OutputFile::create(path, true))) {}

void CacheWriter::flush() {
    unwrap(file_.write(pending_));
    pending_.clear();
}

void CacheWriter::write(std::span<const Bytes> pieces) {
    constexpr std::size_t smallest_direct = std::size_t{64} << 10;
    for (const Bytes piece : pieces) {
        if (pending_.size() + piece.size() > smallest_direct) flush();
        if (piece.size() >= smallest_direct) {
            unwrap(file_.write(piece));
        } else {
            pending_.insert(pending_.end(), piece.begin(), piece.end());
        }
    }
}

void CacheWriter::commit() {
    flush();
    unwrap(file_.commit());
}

}  // namespace urtext::level

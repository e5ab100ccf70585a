#include <algorithm>
#include <cstdio>

#include "core/limits.hpp"
#include "core/sizes.hpp"
#include "files/descriptor.hpp"
#include "urtext/files/disk.hpp"

namespace urtext {
namespace {

Blob read_to_end(const platform::File& file, const std::filesystem::path& path, std::size_t expected) {
    std::vector<std::uint8_t> buffer(expected + 1);
    std::size_t filled = 0;
    while (true) {
        if (filled > limits::buffered_bytes) {
            fail(ErrorCode::limit, {}, "the input is larger than {} bytes", limits::buffered_bytes);
        }
        if (filled == buffer.size())
            buffer.resize(to_size(std::min(std::uint64_t{2} * filled + 4096, limits::buffered_bytes + 1)));
        std::error_code error;
        const std::size_t count = file.read(std::span(buffer).subspan(filled), error);
        check_system(error, path, "read");
        if (count == 0) break;
        filled += count;
    }
    buffer.resize(filled);
    return Blob(std::move(buffer));
}

}  // namespace

Blob read_or_map(const std::filesystem::path& path, std::size_t smallest_mapped) {
    std::error_code error;
    const platform::File file(path, platform::File::Mode::read, error);
    const platform::FileStatus status = error ? platform::FileStatus() : file.status(error);
    check_system(error, path, "open");
    const std::size_t size = status.is_file ? to_size(status.size) : 0;
    // An inherited descriptor may already be past the start.
    if (size < smallest_mapped || (platform::descriptor_named(path) && file.seek(0, SEEK_CUR) != 0))
        return read_to_end(file, path, size);
    const std::shared_ptr<const void> mapping = file.map(size, error);
    check_system(error, path, "map");
    return {{static_cast<const std::uint8_t*>(mapping.get()), size}, mapping};
}

Result<Blob> read_file(const std::filesystem::path& path) {
    // Below this size a copy is cheaper than a mapping's page faults.
    constexpr std::size_t smallest_mapped = std::size_t{256} << 10;
    return guarded(platform::to_utf8(path), [&] { return read_or_map(path, smallest_mapped); });
}

}  // namespace urtext

#include <algorithm>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "core/limits.hpp"
#include "files/descriptor.hpp"
#include "urtext/files/disk.hpp"

namespace urtext {
namespace {

// Below this size a copy is cheaper than a mapping's page faults.
constexpr std::size_t smallest_mapped = std::size_t{256} << 10;

Blob read_to_end(const Descriptor& file, const std::filesystem::path& path, std::size_t expected) {
    std::vector<std::uint8_t> buffer(expected + 1);
    std::size_t filled = 0;
    while (true) {
        if (filled > limits::buffered_bytes) {
            fail(ErrorCode::limit, {}, "the input is larger than {} bytes", limits::buffered_bytes);
        }
        if (filled == buffer.size()) buffer.resize(std::min(2 * filled + 4096, limits::buffered_bytes + 1));
        const ssize_t count = read(file.number(), &buffer[filled], buffer.size() - filled);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) fail_system(path, "read");
        filled += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    }
    buffer.resize(filled);
    return Blob(std::move(buffer));
}

}  // namespace

Result<Blob> read_file(const std::filesystem::path& path) {
    return guarded(path.native(), [&] {
        const std::optional<int> inherited = descriptor_named(path);
        const Descriptor file(inherited ? fcntl(*inherited, F_DUPFD_CLOEXEC, 0)
                                        : open(path.c_str(), O_RDONLY | O_CLOEXEC));
        struct stat status{};
        if (file.number() < 0 || fstat(file.number(), &status) != 0) fail_system(path, "open");
        const std::size_t size = S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
        if (size < smallest_mapped || (inherited && lseek(*inherited, 0, SEEK_CUR) != 0))
            return read_to_end(file, path, size);

        void* address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
        if (address == MAP_FAILED) fail_system(path, "map");
        std::shared_ptr<void> mapping(address, [size](void* start) { munmap(start, size); });
        return Blob({static_cast<const std::uint8_t*>(address), size}, std::move(mapping));
    });
}

}  // namespace urtext

#include "urtext/files/detail/stamp.hpp"

#include <algorithm>

#include <sys/stat.h>

namespace urtext::detail {

std::optional<SeenStamp> stamp_of(const char* path) {
    const auto nanoseconds = [](const timespec& time) {
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 +
                                         time.tv_nsec);
    };
    const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
    struct stat status{};
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    const Stamp stamp{static_cast<std::uint64_t>(status.st_size), status.st_ino, nanoseconds(status.st_mtim),
                      nanoseconds(status.st_ctim)};
    return SeenStamp{stamp, now - std::chrono::nanoseconds(std::max<std::int64_t>(stamp.changed_ns, 0))};
}

}  // namespace urtext::detail

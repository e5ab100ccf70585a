#pragma once

#include <cerrno>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>

#include <unistd.h>

#include "core/failure.hpp"
#include "urtext/core/bytes.hpp"

namespace urtext {

/// Reports why the system could not `action` the file.
[[noreturn]] inline void fail_system(const std::filesystem::path& path, std::string_view action,
                                     int code = errno) {
    fail(code == ENOENT ? ErrorCode::not_found : ErrorCode::io, {path.string()}, "cannot {}: {}", action,
         std::generic_category().message(code));
}

/// `path` is for messages.
inline void write_all(int descriptor, Bytes bytes, const std::filesystem::path& path) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) fail_system(path, "write");
        if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
}

/// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (number_ >= 0) close(number_);
    }

    int number() const { return number_; }

private:
    int number_ = -1;
};

}  // namespace urtext

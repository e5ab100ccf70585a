#pragma once

#include <cerrno>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>

#include <unistd.h>

#include "core/failure.hpp"
#include "urtext/core/bytes.hpp"
#include "urtext/core/text.hpp"

namespace urtext {

/// Reports why the system could not `action` the file. A lack of memory is not the file's fault, and must not
/// be passed over as a broken file is.
[[noreturn]] inline void fail_system(const std::filesystem::path& path, std::string_view action,
                                     int code = errno) {
    if (code == ENOMEM) fail(ErrorCode::limit, Code::out_of_memory, {path.string()}, "out of memory");
    fail(code == ENOENT ? ErrorCode::not_found : ErrorCode::io, {path.string()}, "cannot {}: {}", action,
         std::generic_category().message(code));
}

/// The number in a name such as /dev/stdout or /dev/fd/3. Opened by that name, a file would start at another
/// offset, and a socket or another user's pipe would be refused.
inline std::optional<int> descriptor_named(const std::filesystem::path& path) {
    const std::string& name = path.native();
    if (name == "/dev/stdin") return STDIN_FILENO;
    if (name == "/dev/stdout") return STDOUT_FILENO;
    if (name == "/dev/stderr") return STDERR_FILENO;
    if (!name.starts_with("/dev/fd/") && !name.starts_with("/proc/self/fd/")) return std::nullopt;
    return parse_word(path.filename().native());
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

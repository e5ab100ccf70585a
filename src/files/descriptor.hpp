#pragma once

#include <cerrno>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>

#include <unistd.h>

#include "core/failure.hpp"

namespace urtext {

/// Reports why the system could not `action` the file.
[[noreturn]] inline void fail_system(const std::filesystem::path& path, std::string_view action,
                                     int code = errno) {
    fail(code == ENOENT ? ErrorCode::not_found : ErrorCode::io, {path.string()}, "cannot {}: {}", action,
         std::generic_category().message(code));
}

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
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
    int number_;
};

}  // namespace urtext

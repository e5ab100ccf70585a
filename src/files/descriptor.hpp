// Turns the platform layer's errors into a Failure.
#pragma once

#include "core/failure.hpp"
#include "platform/platform.hpp"
#include "urtext/core/bytes.hpp"

namespace urtext {

/// Reports why the system could not `action` the file; `code` is an errno value. A lack of memory is not the
/// file's fault, and must not be skipped as a broken file is.
[[noreturn]] inline void fail_system(const std::filesystem::path& path, std::string_view action, int code) {
    const Place place{platform::to_utf8(path)};
    if (std::errc{code} == std::errc::not_enough_memory)
        fail(ErrorCode::limit, Code::out_of_memory, place, "out of memory");
    fail(std::errc{code} == std::errc::no_such_file_or_directory ? ErrorCode::not_found : ErrorCode::io,
         place, "cannot {}: {}", action, std::generic_category().message(code));
}

inline void check_system(std::error_code error, const std::filesystem::path& path, std::string_view action) {
    if (error) fail_system(path, action, error.default_error_condition().value());
}

/// read_file(), which maps a regular file of at least `smallest_mapped` bytes, with a Failure for an error.
Blob read_or_map(const std::filesystem::path& path, std::size_t smallest_mapped);

}  // namespace urtext

// Inside the library an error travels as an exception, so that format code reads like the layout it parses.
// Every public entry point turns it into a Result with guarded().
#pragma once

#include <exception>
#include <new>
#include <type_traits>
#include <utility>

#include <fmt/format.h>

#include "urtext/core/error.hpp"

namespace urtext {

class Failure : public std::exception {
public:
    explicit Failure(Error error) : error_(std::move(error)) {}

    const char* what() const noexcept override { return error_.message.c_str(); }
    Error& error() { return error_; }

private:
    Error error_;
};

// These two are compiled once, and not at each of their hundreds of uses.
[[noreturn]] void throw_failure(ErrorCode code, Place& place, fmt::string_view format, fmt::format_args args);
/// For a handler: the Failure or lack of memory that was caught, attributed to `file` if it names none.
/// Anything else is thrown again.
tl::unexpected<Error> caught_error(std::string_view file);

/// fmt 9 has only the conversion, which fmt 12 deprecates.
fmt::string_view text_of_format(const auto& format) {
#if FMT_VERSION >= 110000
    return format.get();
#else
    return format;
#endif
}

template <class... Args>
[[noreturn]] void fail(ErrorCode code, Place place, fmt::format_string<Args...> format, Args&&... args) {
    throw_failure(code, place, text_of_format(format), fmt::make_format_args(args...));
}

template <class... Args>
[[noreturn]] void malformed(Place place, fmt::format_string<Args...> format, Args&&... args) {
    throw_failure(ErrorCode::malformed, place, text_of_format(format), fmt::make_format_args(args...));
}

inline Place at_byte(std::uint64_t offset) {
    return {.offset = offset};
}

inline Place at_line(std::uint64_t line) {
    return {.line = line};
}

/// The inverse of guarded(), for calling a public function from inside the library.
template <class T>
T unwrap(Result<T> result) {
    if (!result) throw Failure(std::move(result.error()));
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// For a fault that has a code of its own.
template <class... Args>
[[noreturn]] void fail(ErrorCode code, Code detail, Place place, fmt::format_string<Args...> format,
                       Args&&... args) {
    throw Failure({code, std::move(place), fmt::format(format, std::forward<Args>(args)...), detail});
}

/// Whether the system failed or the caller cancelled. That says nothing of a file's content, so no work may
/// go on as if the file were broken or absent.
inline bool is_fatal(const Error& error) {
    return error.code == ErrorCode::io || error.code == ErrorCode::cancelled ||
           error.detail == Code::out_of_memory;
}

/// For a fault that loading goes on past. Without a `code`, the error chooses one. A failure of the system is
/// always Code::unreadable, and a lack of memory is thrown again.
Warning as_warning(const Error& error, Code code = Code::none, std::string_view name = {},
                   std::string_view consequence = {});

/// Throws the first warning that is a failure of the system, for a result that would be wrong without that
/// file.
void require_readable(const Warnings& warnings);

/// Runs `work`. An error that does not name a file yet is attributed to `file`.
template <class Work>
Result<std::invoke_result_t<Work>> guarded(std::string_view file, Work&& work) {
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            std::forward<Work>(work)();
            return {};
        } else {
            return std::forward<Work>(work)();
        }
    } catch (const std::exception&) {
        return caught_error(file);
    }
}

}  // namespace urtext

// Inside the library an error travels as an exception, so that format code reads like the layout it parses.
// Every public entry point turns it into a Result with guarded().
#pragma once

#include <exception>
#include <new>
#include <type_traits>
#include <utility>

#include <fmt/core.h>

#include "urtext/core/error.hpp"

namespace urtext {

constexpr std::string_view out_of_memory = "out of memory";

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

template <class... Args>
[[noreturn]] void fail(ErrorCode code, Place place, fmt::format_string<Args...> format, Args&&... args) {
    throw_failure(code, place, format, fmt::make_format_args(args...));
}

template <class... Args>
[[noreturn]] void malformed(Place place, fmt::format_string<Args...> format, Args&&... args) {
    throw_failure(ErrorCode::malformed, place, format, fmt::make_format_args(args...));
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

/// For a fault that loading goes on past. A lack of memory says nothing of the file, and is thrown again.
inline Warning as_warning(const Error& error, std::string_view consequence = {}) {
    if (error.message == out_of_memory) throw std::bad_alloc();
    return {error.place, error.message + std::string(consequence)};
}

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

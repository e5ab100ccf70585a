// Shorthands for a Result in a test.
#pragma once

#include <stdexcept>
#include <string>

#include "urtext/core/error.hpp"

namespace urtext::testing {

/// Fails the test with the error's text if there is no value.
template <class T>
T value_of(Result<T> result) {
    if (!result) throw std::runtime_error(describe(result.error()));
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "(no error)" : describe(result.error());
}

inline std::string text_of(const Warnings& warnings) {
    std::string text;
    for (const Warning& warning : warnings) text += describe(warning) + '\n';
    return text;
}

}  // namespace urtext::testing

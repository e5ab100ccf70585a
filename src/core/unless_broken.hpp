#pragma once

#include <optional>

#include "core/failure.hpp"

namespace urtext {

/// For what the caller can do without. A lack of memory says nothing of it, and is thrown again.
template <class T>
std::optional<T> unless_broken(Result<T> result) {
    if (result) return std::move(*result);
    if (result.error().detail == Code::out_of_memory) throw std::bad_alloc();
    return std::nullopt;
}

}  // namespace urtext

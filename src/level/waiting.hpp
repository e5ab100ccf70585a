#pragma once

#include "core/failure.hpp"
#include "urtext/level/generation.hpp"

namespace urtext::level {

/// Whether a level may go on without an asset that failed so. The other failures say nothing of its file.
inline bool is_survivable(const Error& error) {
    return error.code != ErrorCode::cancelled && error.message != out_of_memory;
}

/// For an asset that a level can go without: null, with a warning, if it is broken. Throws a Failure.
template <class T>
std::shared_ptr<const T> get_or_warn(Generation& generation, Pending<T> pending, Warnings& warnings) {
    Result<std::shared_ptr<const T>> asset = generation.get(pending);
    if (asset || !is_survivable(asset.error())) return unwrap(std::move(asset));
    warnings.push_back(as_warning(asset.error()));
    return nullptr;
}

}  // namespace urtext::level

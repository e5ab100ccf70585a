#pragma once

#include "core/failure.hpp"
#include "urtext/level/generation.hpp"

namespace urtext::level {

/// For an asset that a level can go without: null, with a warning, if it is broken. Throws a Failure.
template <class T>
std::shared_ptr<const T> get_or_warn(Generation& generation, Pending<T> pending, Warnings& warnings) {
    Result<std::shared_ptr<const T>> asset = generation.get(pending);
    if (asset || is_fatal(asset.error())) return unwrap(std::move(asset));
    warnings.push_back(as_warning(asset.error()));
    return nullptr;
}

}  // namespace urtext::level

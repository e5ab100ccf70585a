#pragma once

#include "urtext/idtech4/pk4.hpp"

namespace urtext::idtech4 {

/// Turns the order of search into that of a pure server's client.
std::vector<Source> restrict_to_pure(std::vector<Source> sources, std::span<const std::int32_t> checksums,
                                     Dialect dialect, Warnings& warnings);

}  // namespace urtext::idtech4

// XXH3 with 128 bits: against accidents, and no proof against forgery.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "urtext/core/bytes.hpp"

namespace urtext {

using Hash128 = std::array<std::uint64_t, 2>;

Hash128 fast_hash(Bytes bytes);
/// The hash of the pieces, concatenated.
Hash128 fast_hash(std::span<const Bytes> pieces);

}  // namespace urtext

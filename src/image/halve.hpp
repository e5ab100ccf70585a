#pragma once

#include "urtext/image/texture.hpp"

namespace urtext {

/// Through its own mipmaps if it has any. Throws a Failure.
Texture halved_once(const Texture& texture);

/// With its sides halved until none exceeds `longest_side`, through its own mipmaps as far as they go. Throws
/// a Failure.
Texture halved_to_fit(Texture texture, std::int32_t longest_side);

}  // namespace urtext

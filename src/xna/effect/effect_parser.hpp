#pragma once

#include "core/reader.hpp"
#include "urtext/xna/effect.hpp"

namespace urtext::xna {

/// `code` lies within `owner`. Throws a Failure.
Effect read_effect(Reader code, const Blob& owner);

}  // namespace urtext::xna

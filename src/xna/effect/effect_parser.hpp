#pragma once

#include "core/reader.hpp"
#include "urtext/xna/monogame_effect.hpp"

namespace urtext::xna {

// `code` lies within `owner`. These two throw a Failure.
Effect read_effect(Reader code, const Blob& owner);
MonoGameEffect read_monogame_effect(Reader code, const Blob& owner);

bool has_effect_signature(Bytes bytes);
bool has_monogame_signature(Bytes bytes);

/// Empty unless a pass may set this state: 0 to 102, 146, 147, 160 and 178.
std::optional<StateId> pass_state(std::uint32_t id);

}  // namespace urtext::xna

#pragma once

#include "xna/content/type_table.hpp"

namespace urtext::xna {

/// The game's types that the listed readers lead to, so that a schema of them stands alone. With
/// `given_only`, those that the user did not describe are `extern`. Throws a Failure.
KnownTypes used_types(TypeTable& types, bool given_only);

}  // namespace urtext::xna

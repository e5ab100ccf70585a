#pragma once

#include "xna/content/type_table.hpp"

namespace urtext::xna {

/// The number of a reader for it. If none is listed, one is added under the name that XNA's pipeline would
/// give it, with the readers of its elements. Throws a Failure for a game's own type, whose assembly is not
/// known.
std::size_t needed_reader(TypeTable& types, const TypeLayout& layout, const Header& header);

}  // namespace urtext::xna

// Types that many games have, and that need no schema.
#pragma once

#include "xna/content/payload.hpp"
#include "xna/content/schema.hpp"

namespace urtext::xna {

/// The Skinned Model sample's under its own names, and Terraria's font.
const std::shared_ptr<const KnownTypes>& usual_types();

/// The sample's three types under the names that these readers have for them. Null if they have none.
std::shared_ptr<const KnownTypes> renamed_skinning_types(std::span<const ListedReader> readers);

/// The built-in type that a library's own reader reads, or nothing.
std::string_view type_of_usual_reader(std::string_view reader);

}  // namespace urtext::xna

#pragma once

#include <cstdint>
#include <string_view>

namespace urtext::idtech4 {

/// The bits of a brush's list such as "solid,opaque". Case does not count, and unknown names are ignored.
std::uint32_t contents_named(std::string_view list);

/// The bit that a material's keyword of this name sets in Quake 4 alone, or 0.
std::uint32_t quake4_contents_named(std::string_view name);

}  // namespace urtext::idtech4

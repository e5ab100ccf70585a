#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace urtext::idtech4 {

/// The bits of a brush's list such as "solid,opaque". Case does not count, and unknown names are ignored.
std::uint32_t contents_named(std::string_view list);

/// The same the other way, in the order of the bits. Those without a name are left out.
std::string names_of_contents(std::uint32_t bits, bool with_quake4);

/// The bit that a material's keyword of this name sets in Quake 4 alone, or 0.
std::uint32_t quake4_contents_named(std::string_view name);

}  // namespace urtext::idtech4

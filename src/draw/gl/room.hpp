#pragma once

#include <new>

#include "platform/platform.hpp"

namespace urtext::draw {

/// In MiB. Mesa 22 maps about 270, most of it LLVM's code.
constexpr std::size_t to_load_a_driver = 300;

/// Throws std::bad_alloc unless the process could take so much more memory. A driver that runs out of it may
/// crash, leave things undrawn or blame something else, so it is given no chance to.
inline void require_room(std::size_t mebibytes) {
    if (!platform::has_room(mebibytes << 20)) throw std::bad_alloc();
}

/// Blames memory if it is short, and otherwise says what to install.
[[noreturn]] void refuse_context(std::string_view why);

}  // namespace urtext::draw

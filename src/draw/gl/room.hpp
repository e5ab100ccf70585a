#pragma once

#include <cstddef>

namespace urtext::draw {

/// Throws std::bad_alloc unless the process could take so much more memory. A driver that runs out of it may
/// crash, leave things undrawn or blame something else, so it is given no chance to.
void require_room(std::size_t mebibytes);

}  // namespace urtext::draw

#pragma once

#include <string>

namespace urtext::bench {

/// An LWO of smooth, textured hills, with 100 points to a row. The corpus has no LWO.
std::string lwo_terrain(int rows);

}  // namespace urtext::bench

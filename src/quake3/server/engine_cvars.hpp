#pragma once

#include "quake3/server/cvars.hpp"
#include "urtext/files/search_path.hpp"

namespace urtext::quake3 {

/// Those of a dedicated server, but for the ones about its sockets, its paths and its machine.
void declare_engine_cvars(Cvars& cvars, const SearchPath& game);

}  // namespace urtext::quake3

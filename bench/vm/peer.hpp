#pragma once

#include <string>
#include <vector>

#include "urtext/core/bytes.hpp"
#include "urtext/quake3/vm.hpp"

namespace urtext::bench {

/// Runs `commands` in Debian's ioq3ded with this game module, and gives the file `report` that the module
/// writes.
std::string report_of_peer(Bytes module, quake3::VmKind kind, std::vector<std::string> commands,
                           std::string_view report);

}  // namespace urtext::bench

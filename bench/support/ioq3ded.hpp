#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace urtext::bench {

/// The command line of Debian's ioquake3 server with networking off and no master servers. It plays the mod
/// in `home`/peer, runs `commands` and quits.
std::vector<std::string> ioq3ded_command(const std::filesystem::path& home,
                                         const std::vector<std::string>& commands);

}  // namespace urtext::bench

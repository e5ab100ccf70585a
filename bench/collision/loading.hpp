#pragma once

namespace urtext::bench {

/// Prints the load time and memory of the recorded maps and of OpenArena's largest.
void report_loading();

}  // namespace urtext::bench

// The library's results with the fields of the command's --json. These are pure functions.
#pragma once

#include "urtext/formats/level.hpp"

namespace urtext {

Record to_record(const FoundFile& file);
Record to_record(const Origin& origin);
Record to_record(const Dependency& need);
/// With the fields that a finding has too.
Record to_record(const Warning& warning);
/// Of keys that differ at most in case, the first counts.
Record to_record(const Keys& keys);

/// The first fields of `load --json`. It hashes all the level's assets.
Record to_record(const LoadedLevel& level, double ready_ms);
Record to_record(const level::Explanation& explanation);
Record to_record(const level::Counters& counters);
/// The same without "kinds", as a record for each topic.
Record counter_groups(const level::Counters& counters);

}  // namespace urtext

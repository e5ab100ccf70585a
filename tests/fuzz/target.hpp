// Each parser of our own, and both VMs, as a function of any bytes. libFuzzer and the seeded sweep run the
// same ones. A fault is a crash, a sanitizer's report or an exception.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "urtext/core/bytes.hpp"

namespace urtext::testing {

struct FuzzTarget {
    std::string name;
    std::vector<std::string> seeds;  ///< Files of our own making. The first is accepted.
    /// Uses whatever loads, and gives whether it did.
    std::function<bool(const Blob&)> run;
};

using FuzzTargets = std::vector<FuzzTarget>;

void add_common_targets(FuzzTargets& targets);
void add_level_targets(FuzzTargets& targets);
void add_quake3_targets(FuzzTargets& targets);
void add_quake3_model_targets(FuzzTargets& targets);
void add_server_targets(FuzzTargets& targets);
void add_idtech4_targets(FuzzTargets& targets);
void add_clip_targets(FuzzTargets& targets);
void add_xna_targets(FuzzTargets& targets);
void add_factorio_targets(FuzzTargets& targets);

inline FuzzTargets fuzz_targets() {
    FuzzTargets targets;
    for (const auto add :
         {add_common_targets, add_level_targets, add_quake3_targets, add_quake3_model_targets,
          add_server_targets, add_idtech4_targets, add_clip_targets, add_xna_targets, add_factorio_targets})
        add(targets);
    return targets;
}

inline void insist(bool holds, const char* rule) {
    if (!holds) throw std::logic_error(rule);
}

/// For a call that may fail, but must return.
inline void survive(const auto& /*result*/) {}

}  // namespace urtext::testing

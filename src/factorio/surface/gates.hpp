// What `--explain` and `--trace` both say of an edge.
#pragma once

#include "factorio/surface/generator.hpp"
#include "urtext/factorio/trace.hpp"

namespace urtext::factorio {

/// The cliffiness, and then what it would be with each operand of its `min` in that one's place. The `min` is
/// looked for through operations that have one operand that varies, as in `(min(a, b) >= 1) * 10`.
std::vector<NodeId> gate_fields(Compiler& compiler, std::vector<CliffinessGate>& gates);

/// For an edge that crosses no level.
EdgeFate why_uncrossed(const CliffRule& rule, const CornerValues& elevation, std::size_t edge);

}  // namespace urtext::factorio

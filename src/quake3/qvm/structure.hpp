#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "urtext/quake3/qvm.hpp"

namespace urtext::quake3 {

struct Procedure {
    std::int32_t first = 0;  ///< Its ENTER.
    std::int32_t end = 0;
    std::int32_t frame_size = 0;
    bool has_computed_jump = false;
};

/// What verifying a module has shown.
struct Structure {
    static constexpr int deepest_operand_stack = 255;

    std::vector<Procedure> procedures;
    /// For each instruction: the words on the operand stack before it.
    std::vector<std::uint8_t> depths;
    /// For each instruction: the last one that branches or jumps directly to it, or -1.
    std::vector<std::int32_t> last_jumpers;

    /// Where the branch or jump at `number` goes, unless that is computed.
    std::optional<std::int32_t> direct_target(const Qvm& module, const Procedure& procedure,
                                              std::int32_t number) const;
};

/// Throws a Failure that names the instruction.
Structure analyse(const Qvm& module);

}  // namespace urtext::quake3

#pragma once

#include <cstdint>
#include <vector>

#include "urtext/quake3/qvm.hpp"

namespace urtext::quake3 {

/// Where the parts of a module lie in its file.
struct FileLayout {
    std::uint32_t code_offset = 0;
    std::uint32_t data_offset = 0;
    std::uint32_t size = 0;

    friend bool operator==(const FileLayout&, const FileLayout&) = default;
};

/// As the original assembler does it: one part after the other, the code padded to a whole word.
FileLayout usual_layout(const Qvm& module);

/// Gaps are zero. Throws a Failure if a part does not fit.
std::vector<std::uint8_t> write_qvm(const Qvm& module, const FileLayout& layout);

}  // namespace urtext::quake3

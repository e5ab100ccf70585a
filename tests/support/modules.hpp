// Game modules for tests.
#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "support/results.hpp"
#include "urtext/quake3/vm.hpp"

namespace urtext::testing {

inline constexpr std::array both_vms{quake3::VmKind::jit, quake3::VmKind::interpreter};

inline std::string assembled(std::string_view text) {
    return std::string(as_text(value_of(quake3::assemble(text)).file));
}

inline quake3::Qvm module_of(std::string_view text) {
    return value_of(quake3::parse_qvm(as_bytes(assembled(text))));
}

}  // namespace urtext::testing

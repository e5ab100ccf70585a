#pragma once

#include <span>
#include <string>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace urtext {

/// The end of a finding on which programs disagree: "; doom3 and dhewm3 refuse it". Empty for none.
inline std::string refusal_by(std::span<const std::string_view> dialects) {
    if (dialects.empty()) return {};
    if (dialects.size() == 1) return fmt::format("; {} refuses it", dialects[0]);
    return fmt::format("; {} and {} refuse it", fmt::join(dialects.first(dialects.size() - 1), ", "),
                       dialects.back());
}

}  // namespace urtext

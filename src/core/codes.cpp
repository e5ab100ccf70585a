#include "urtext/core/codes.hpp"

#include <array>

namespace urtext {

std::string_view check::name_of(Kind kind) {
    constexpr std::array names{"broken", "unread", "missing",   "hidden",  "letter-case",
                               "stale",  "limit",  "pure-list", "position"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view check::name_of(Severity severity) {
    return std::array{"note", "warning", "error"}.at(static_cast<std::size_t>(severity));
}

std::span<const CodeInfo> all_codes() {
#define URTEXT_INFO(code, kind, severity, advice) \
    CodeInfo{#code, check::Kind::kind, check::Severity::severity, advice},
    static constexpr std::array table{URTEXT_CODES(URTEXT_INFO)};
    return table;
}

// A code from a damaged cache may be any number.
const CodeInfo& info_of(Code code) {
    const auto index = static_cast<std::size_t>(code);
    return all_codes()[index < all_codes().size() ? index : 0];
}

}  // namespace urtext

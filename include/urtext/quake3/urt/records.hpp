// What the game makes of one text, with the fields of `urtext urt ... --json`. These are pure functions.
// Input whose outcome is not known is `unsupported`.
#pragma once

#include "urtext/quake3/urt/persistence.hpp"
#include "urtext/report/record.hpp"

namespace urtext::quake3::urt {

/// Looks the keys up in turn.
[[nodiscard]] Result<std::vector<Record>> userinfo_records(const std::string& info,
                                                           std::span<const std::string> keys);
[[nodiscard]] Result<Record> scan_record(std::string_view input, std::string_view format);

struct SessionTexts {
    std::string session;                   ///< The cvar sessionN.
    std::string ignore = {};               ///< The cvar sessIgnoreN.
    std::array<std::int32_t, 4> before{};  ///< The client's old integers 2 to 5.
    std::array<std::int32_t, 4> stack_words{};
    bool team_conditions = false;  ///< Both of those in SessionInputs hold.
};

/// Restores a session and writes it again. Its last field is "problem" if the scan stopped early.
[[nodiscard]] Result<Record> session_record(const SessionTexts& texts);

}  // namespace urtext::quake3::urt

// What a game module asked of its host, as a plain value that outlives the module. Any thread may call these,
// with any number or name.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "urtext/report/record.hpp"

namespace urtext::quake3 {

/// A game module's request to its host, as it looked once it had been carried out.
struct SystemCall {
    std::int32_t number = 0;
    std::string_view name;  ///< Static text; empty if the number is unknown.
    /// Pointers are replaced by the text, vector or entity number that they point to, and an output buffer by
    /// the text that it received.
    List arguments;
    std::int64_t result = 0;
    /// Only a ProcedureOutcome has these two: the file of the call's handle, and the bytes that were read or
    /// written.
    std::string file = {};
    std::optional<std::string> data = {};
};

/// Such as: CvarInteger("g_gametype") = 4
std::string describe(const SystemCall& call);

Record to_record(const SystemCall& call);

/// The number of the call with that name, compared without case.
std::optional<std::int32_t> system_call_number(std::string_view name);

}  // namespace urtext::quake3

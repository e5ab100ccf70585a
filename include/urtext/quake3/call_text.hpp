// Procedure calls as people write them, on the command line or in a file of cases: docs/game-modules.md.
// These are pure functions, whose results own all that they hold.
#pragma once

#include <functional>

#include "urtext/quake3/procedure_call.hpp"

namespace urtext::quake3 {

/// A call whose names and numbers have not been read yet. Of two entries for one thing, the later counts.
struct CallText {
    using Pairs = std::vector<std::pair<std::string, std::string>>;

    std::string procedure;
    std::vector<std::string> arguments = {};
    std::string stack = {};
    Pairs words = {}, bytes = {}, results = {}, cvars = {}, userinfos = {};
    std::vector<std::pair<std::string, Blob>> files = {};
    bool pads_text = true;
};

/// What is wrong in it is an invalid_argument.
[[nodiscard]] Result<ProcedureCall> parse_call(const CallText& text, const Qvm& module,
                                               const Symbols& symbols);

struct CallCase {
    std::string name;  ///< By default its line's number.
    std::uint64_t line = 0;
    CallText call;
};

/// Each line of `text` is a JSON object. A line that is none is an error with its number. `read` gives the
/// content of a file that a case names by its path. `name` is for messages.
[[nodiscard]] Result<std::vector<CallCase>> parse_cases(
    std::string_view text, const std::function<Result<Blob>(const std::string& path)>& read,
    std::string_view name = {});

/// `call`, with what it lacks taken from `defaults`.
CallText with_defaults(const CallText& call, CallText defaults);

}  // namespace urtext::quake3

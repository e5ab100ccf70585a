#pragma once

#include <span>

#include "quake3/script/lexer.hpp"

namespace urtext::quake3::script {

/// The engine computes each step both ways, and takes one of them at the end.
struct Number {
    std::int64_t integer = 0;
    float real = 0;
};

/// Ends the reading of one token. The script can be read on.
struct Fault {
    std::string message;
    Gravity gravity = Gravity::error;
};

/// The tokens' macros have been expanded. Throws a Fault.
Number evaluate(std::span<const Token> tokens, bool wants_integer,
                const std::function<bool(const std::string&)>& is_defined);

}  // namespace urtext::quake3::script

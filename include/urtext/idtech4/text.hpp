// What id Tech 4's text formats share. These are plain values.
#pragma once

#include <string_view>

#include "urtext/core/keys.hpp"

namespace urtext::idtech4 {

/// Later releases may add dialects.
enum class Dialect { doom3, quake4, dhewm3, prey, rbdoom, darkmod };

struct TextOptions {
    /// The bytes are Quake 4's compiled tokens, as in a ".procc" file. Errors then give a byte offset.
    bool compiled = false;
    /// Read one byte at a time. The results are the same; this is for tests and comparisons.
    bool plain = false;
};

/// Whether a file of this name holds compiled tokens: ".procc" does, and ".proc" does not.
bool is_compiled_name(std::string_view name);

}  // namespace urtext::idtech4

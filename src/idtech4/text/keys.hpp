#pragma once

#include "idtech4/text/lexer.hpp"
#include "urtext/core/geometry.hpp"
#include "urtext/idtech4/text.hpp"

namespace urtext::idtech4 {

enum class Repeat { replaces, is_dropped };

/// Makes Keys of pairs in which a key may occur several times. An empty key is dropped.
Keys to_keys(std::vector<KeyValue> pairs, Repeat repeat);

/// Pairs of strings in braces.
Keys read_keys(Lexer& lexer);

/// Three numbers as scanf reads them. Those that are missing are 0.
Vec3 vector_in(std::string_view value);

}  // namespace urtext::idtech4

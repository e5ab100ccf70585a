// The words that each dialect knows in the body of a declaration.
#pragma once

#include <span>

#include "idtech4/dialect_set.hpp"

namespace urtext::idtech4 {

/// Where a word stands.
enum class Scope {
    material,
    stage,
    sampling,  ///< Before the image of a program's unit.
    blend,
    deform,
    texgen,
    term,
    image,  ///< A function of an image program.
    sound,
    model,
    animation,
    frame,
};

struct Keywords {
    Scope scope;
    DialectSet dialects;
    std::string_view words;  ///< Between spaces.
    /// e: an expression; p: one to four of them; i: an image; f: a number; F: one if the line goes on; n:
    /// one, or three in brackets; v: four in brackets; w: a word; W: one on this line; J: a joint on this
    /// line; o: a word if the line has one; l: the rest of the line; r: the same, but not a brace; b: a
    /// block. A comma stands for itself.
    std::string_view arguments = {};
};

/// Null if the dialect does not know it. Case counts in models, and elsewhere `word` must be in lower case.
const Keywords* find_keyword(Scope scope, std::string_view word, Dialect dialect);
/// The rows that have the word, in any scope.
std::span<const Keywords* const> rows_with(std::string_view word);
DialectSet dialects_knowing(Scope scope, std::string_view word);

/// Whether `word` is one of those between the spaces of `list`.
bool is_listed(std::string_view list, std::string_view word);

}  // namespace urtext::idtech4

#pragma once

#include "core/typed_text.hpp"
#include "idtech4/text/lexer.hpp"
#include "urtext/idtech4/declarations.hpp"

namespace urtext::idtech4 {

/// Calls `parse` with a lexer at the opening brace. An error is attributed to the declaration's file.
auto parse_body(const Declaration& declaration, const auto& parse, Syntax tokens = syntax::declarations) {
    return guarded(location(*declaration.file), [&] {
        Lexer lexer(declaration.body.bytes(), tokens, {}, declaration.body_line);
        return parse(lexer);
    });
}

/// Finds a declaration, or throws a Failure.
inline const Declaration& required(const Declarations& declarations, DeclarationType type,
                                   std::string_view name, Place place = {}) {
    const Declaration* declaration = declarations.find(type, name);
    if (!declaration)
        fail(ErrorCode::not_found, std::move(place), "no {} is named {}", name_of(type), quote(name));
    return *declaration;
}

}  // namespace urtext::idtech4

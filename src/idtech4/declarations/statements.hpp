#pragma once

#include "idtech4/declarations/keywords.hpp"
#include "idtech4/text/lexer.hpp"
#include "urtext/idtech4/declarations.hpp"

namespace urtext::idtech4 {

/// Reads the statements of a declaration's body, and notes what the engine has against them. Reading goes on
/// where the engine gives up, so that the content can still be exported.
class Statements {
public:
    /// `consequence` ends the message of a refusal.
    Statements(Lexer& body, const Declaration& declaration, Dialect own_dialect, std::string consequence)
        : lexer(body),
          dialect(own_dialect),
          declaration_(declaration),
          consequence_(std::move(consequence)) {}

    /// Reads a word, and returns it in lower case.
    std::string read_keyword(std::string_view field);
    const Keywords* find(Scope scope, std::string_view word) const {
        return find_keyword(scope, word, dialect);
    }
    /// Says that the dialect lacks `word`, which was just read.
    std::string unknown(Scope scope, std::string_view word, std::string_view field);
    /// Takes the forms of Keywords::arguments, but for a material's own.
    void skip(std::string_view form);

    /// A fault that the engine goes on past.
    void flaw(std::string message, Code code = Code::flawed_definition, const std::string& name = {});
    /// A fault for which it gives up the declaration. It would not see a second one.
    void refuse(const std::string& message, Code code = Code::broken_definition,
                const std::string& name = {});
    bool is_refused() const { return is_refused_; }

    Lexer& lexer;
    const Dialect dialect;
    Warnings warnings;

private:
    void skip_number();

    const Declaration& declaration_;
    std::string consequence_;
    bool is_refused_ = false;
};

/// Skips the rest of the line, but not a brace.
void skip_to_brace(Lexer& lexer);

}  // namespace urtext::idtech4

#include "idtech4/declarations/statements.hpp"

#include "core/ascii.hpp"
#include "core/typed_text.hpp"

namespace urtext::idtech4 {

std::string Statements::read_keyword(std::string_view field) {
    return lower_case(lexer.read_word(field));
}

std::string Statements::unknown(Scope scope, std::string_view word, std::string_view field) {
    return fmt::format("{}: found {}, expected one that the engine knows{}", field, quote(lexer.text()),
                       refusal_by_all_but(dialects_knowing(scope, word)));
}

// The engine takes any word in its place, as 0.
void Statements::skip_number() {
    if (lexer.read_word("argument") == "-") lexer.read_word("argument");
    if (!lexer.is_number()) flaw(fmt::format("argument: found {}, expected a number", quote(lexer.text())));
}

void Statements::skip(std::string_view form) {
    for (const char argument : form) {
        switch (argument) {
            case 'f': skip_number(); break;
            case 'F':
                if (!lexer.next_on_line()) break;
                lexer.unread();
                skip_number();
                break;
            case 'v': lexer.read_vector<4>("argument"); break;
            case 'w': lexer.read_word("argument"); break;
            case 'o': lexer.next_on_line(); break;
            case 'l': lexer.skip_line(); break;
            case 'r': skip_to_brace(lexer); break;
            case ',': lexer.expect(",", "arguments"); break;
            case 'n':
                if (lexer.accept('(')) {
                    skip("fff");
                    lexer.expect(')', "colour");
                } else {
                    skip_number();
                }
                break;
            case 'b':
                lexer.expect('{', "block");
                lexer.skip_block();
                break;
            default:
                if (!lexer.next_on_line()) refuse("the line ends before the keyword's argument");
        }
    }
}

void Statements::flaw(std::string message, Code code, const std::string& name) {
    if (is_refused_) return;
    warnings.push_back({Place{location(*declaration_.file), {}, lexer.place().line}, std::move(message), code,
                        name.empty() ? declaration_.name : name});
}

void Statements::refuse(const std::string& message, Code code, const std::string& name) {
    flaw(message + consequence_, code, name);
    is_refused_ = true;
}

void skip_to_brace(Lexer& lexer) {
    while (lexer.next_on_line()) {
        if (lexer.text() == "{" || lexer.text() == "}") return lexer.unread();
    }
}

}  // namespace urtext::idtech4

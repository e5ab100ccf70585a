#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "idtech4/declarations/body.hpp"
#include "idtech4/declarations/statements.hpp"

namespace urtext::idtech4 {
namespace {

Skin read_skin(Statements& body) {
    Lexer& lexer = body.lexer;
    Skin skin;
    lexer.expect('{', "skin");
    while (!lexer.accept('}')) {
        std::string from(lexer.read_word("skin's material"));
        if (lexer.accept('}')) {
            body.flaw(fmt::format("nothing follows {}, so a replacement is missing", quote(from)));
            break;
        }
        std::string to(lexer.read_word("skin's replacement"));
        if (equal_without_case(from, "model")) {
            skin.models.push_back(std::move(to));
        } else {
            skin.replacements.push_back({std::move(from), std::move(to)});
        }
    }
    skin.warnings = std::move(body.warnings);
    return skin;
}

void read_sound_class(Statements& body) {
    const std::int32_t classes = rules_of(body.dialect).sound_classes;
    const bool is_negative = body.lexer.accept("-");
    const std::string_view word = body.lexer.read_word("soundClass");
    if (is_negative || leading_integer(word) >= classes)
        body.refuse(fmt::format("soundClass: expected a number from 0 to {}", classes - 1));
}

// Volumes, distances and flags are checked, but not kept.
SoundShader read_sound_shader(Statements& body) {
    Lexer& lexer = body.lexer;
    SoundShader sound;
    lexer.expect('{', "sound");
    while (!lexer.accept('}')) {
        std::string word = body.read_keyword("sound's keyword");
        const auto has = [&](std::string_view part) { return word.find(part) != std::string::npos; };
        const bool is_sample = has(".wav") || has(".ogg");
        // Prey's is followed by the number of a channel.
        if (word.starts_with("subtitle") && !is_sample && !has("/")) word = "subtitle";
        if (word == "altsound") {
            sound.alternative = lexer.read_word("altSound");
        } else if (word == "leadin") {
            sound.samples.push_back(sound.lead_ins.emplace_back(lexer.read_word("leadin")));
        } else if (word == "soundclass") {
            read_sound_class(body);
        } else if (word == "shakes") {
            if (lexer.next() && !lexer.is_number()) lexer.unread();
        } else if (const Keywords* const row = body.find(Scope::sound, word)) {
            body.skip(row->arguments);
        } else if (is_sample || rules_of(body.dialect).bare_samples) {
            sound.samples.emplace_back(lexer.text());
        } else {
            body.refuse(body.unknown(Scope::sound, word, "sound's keyword"));
        }
    }
    sound.warnings = std::move(body.warnings);
    return sound;
}

}  // namespace

Result<Skin> Declarations::skin(std::string_view name) const {
    return guarded({}, [&] {
        const Declaration& declaration = required(*this, DeclarationType::skin, name);
        const auto read = [&](Lexer& lexer) {
            Statements body(lexer, declaration, dialect(), {});
            return read_skin(body);
        };
        return unwrap(
            parse_body(declaration, read,
                       rules_of(dialect()).plain_skin_names ? syntax::plain_names : syntax::declarations));
    });
}

Result<SoundShader> Declarations::sound(std::string_view name) const {
    return guarded({}, [&] {
        const Declaration& declaration = required(*this, DeclarationType::sound, name);
        return unwrap(parse_body(declaration, [&](Lexer& lexer) {
            Statements body(lexer, declaration, dialect(),
                            fmt::format("; the engine plays its default sound for {}", declaration.name));
            return read_sound_shader(body);
        }));
    });
}

}  // namespace urtext::idtech4

#include "core/ascii.hpp"
#include "idtech4/declarations/body.hpp"

namespace urtext::idtech4 {
namespace {

Skin read_skin(Lexer& lexer) {
    Skin skin;
    lexer.expect('{', "skin");
    while (!lexer.accept('}')) {
        std::string from(lexer.read_word("skin's material"));
        std::string to(lexer.read_word("skin's replacement"));
        if (equal_without_case(from, "model")) {
            skin.models.push_back(std::move(to));
        } else {
            skin.replacements.push_back({std::move(from), std::move(to)});
        }
    }
    return skin;
}

// Volumes, distances and flags are skipped.
SoundShader read_sound_shader(Lexer& lexer, Dialect dialect) {
    SoundShader sound;
    lexer.expect('{', "sound");
    while (!lexer.accept('}')) {
        const std::string word = lower_case(lexer.read_word("sound's keyword"));
        const auto has = [&](std::string_view part) { return word.find(part) != std::string::npos; };
        if (word == "description") {
            lexer.next_on_line();
        } else if (word == "altsound") {
            sound.alternative = lexer.read_word("altSound");
        } else if (word == "leadin") {
            sound.samples.push_back(sound.lead_ins.emplace_back(lexer.read_word("leadin")));
        } else if (has(".wav") || has(".ogg") || (rules_of(dialect).bare_samples && has("/"))) {
            sound.samples.emplace_back(lexer.text());
        }
    }
    return sound;
}

}  // namespace

Result<Skin> Declarations::skin(std::string_view name) const {
    return guarded(
        {}, [&] { return unwrap(parse_body(required(*this, DeclarationType::skin, name), read_skin)); });
}

Result<SoundShader> Declarations::sound(std::string_view name) const {
    return guarded({}, [&] {
        return unwrap(parse_body(required(*this, DeclarationType::sound, name),
                                 [&](Lexer& lexer) { return read_sound_shader(lexer, dialect()); }));
    });
}

}  // namespace urtext::idtech4

#include "urtext/quake3/entities.hpp"

#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "quake3/tokens.hpp"

namespace urtext::quake3 {
namespace {

// The game looks at a token's first byte only, quoted or not.
Entity parse_entity(Tokens& tokens) {
    const Place opened = at_line(tokens.line());
    const auto next = [&] {
        const auto token = tokens.next();
        if (!token) malformed(opened, "entities: EOF without closing brace");
        return *token;
    };
    Entity entity;
    for (std::string_view key = next(); !key.starts_with('}'); key = next()) {
        const std::string_view value = next();
        if (value.starts_with('}')) {
            malformed(at_line(tokens.line()), "entities: closing brace without data, expected a value for {}",
                      quote(key));
        }
        entity.pairs.push_back({std::string(key), std::string(value)});
    }
    return entity;
}

}  // namespace

Result<std::vector<Entity>> parse_entities(std::string_view text, std::string_view name) {
    return guarded(name, [&] {
        std::vector<Entity> entities;
        Tokens tokens(text);
        while (const auto token = tokens.next()) {
            if (!token->starts_with('{')) {
                malformed(at_line(tokens.line()), "entities: found {} when expecting {{", quote(*token));
            }
            entities.push_back(parse_entity(tokens));
        }
        return entities;
    });
}

}  // namespace urtext::quake3

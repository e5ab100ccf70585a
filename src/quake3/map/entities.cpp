#include "urtext/quake3/entities.hpp"

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "quake3/tokens.hpp"
#include "urtext/core/text.hpp"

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
        entity.pairs.emplace_back(key, value);
    }
    return entity;
}

}  // namespace

std::optional<std::string_view> Entity::find(std::string_view key) const {
    for (const auto& [name, value] : pairs) {
        if (equal_without_case(name, key)) return value;
    }
    return std::nullopt;
}

std::optional<Vec3> Entity::find_vector(std::string_view key) const {
    const std::vector<std::string_view> words = split_words(find(key).value_or(""));
    Vec3 vector{};
    if (words.size() != vector.size()) return std::nullopt;
    for (std::size_t axis = 0; axis < vector.size(); ++axis) {
        const auto number = parse_float(words[axis]);
        if (!number) return std::nullopt;
        vector[axis] = *number;
    }
    return vector;
}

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

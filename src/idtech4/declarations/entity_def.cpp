#include <set>

#include "core/array_builder.hpp"
#include "core/ascii.hpp"
#include "core/limits.hpp"
#include "idtech4/declarations/body.hpp"
#include "idtech4/declarations/statements.hpp"
#include "idtech4/text/keys.hpp"

namespace urtext::idtech4 {
namespace {

// Depth first, so that of two values the one that is listed earlier stands.
void gather_keys(const Declarations& declarations, const Declaration& definition,
                 std::set<const Declaration*>& seen, std::vector<KeyValue>& pairs) {
    if (!seen.insert(&definition).second) return;
    const Place place{location(*definition.file), {}, definition.line};
    if (seen.size() > limits::declaration_depth)
        fail(ErrorCode::limit, place, "an entityDef inherits from more than {} others",
             limits::declaration_depth);
    std::vector<std::string> parents;
    for (KeyValue& pair : unwrap(parse_body(definition, read_keys)).pairs) {
        if (starts_without_case(pair.key, "inherit")) {
            parents.push_back(std::move(pair.value));
        } else {
            pairs.push_back(std::move(pair));
        }
    }
    // The engine goes on without a parent that it cannot find.
    for (const std::string& name : parents) {
        if (const Declaration* parent = declarations.find(DeclarationType::entity_def, name))
            gather_keys(declarations, *parent, seen, pairs);
    }
}

Warnings flaws_among_keys(Statements& body, const Declarations& declarations) {
    Lexer& lexer = body.lexer;
    TextMap<std::string> values;
    lexer.expect('{', "keys");
    while (!lexer.accept('}')) {
        const std::string key(lexer.read_string("key"));
        const std::string value(lexer.read_word("value"));
        const auto [earlier, is_new] = values.try_emplace(lower_case(key), value);
        if (!is_new && earlier->second != value && !starts_without_case(key, "editor_"))
            body.flaw(fmt::format("the key {} is set twice, and its value {} is lost", quote(key),
                                  quote(std::exchange(earlier->second, value))));
        if (starts_without_case(key, "inherit") && !declarations.find(DeclarationType::entity_def, value))
            body.flaw(
                fmt::format("the game lacks the entityDef {}, which this one inherits from", quote(value)),
                Code::missing_dependency, value);
    }
    return std::move(body.warnings);
}

}  // namespace

Result<Keys> Declarations::entity_def(std::string_view name) const {
    return guarded({}, [&] {
        const Declaration& definition = required(*this, DeclarationType::entity_def, name);
        std::vector<KeyValue> pairs{{"classname", definition.name}};
        std::set<const Declaration*> seen;
        gather_keys(*this, definition, seen, pairs);
        return to_keys(std::move(pairs), Repeat::is_dropped);
    });
}

Result<Warnings> Declarations::entity_def_flaws(std::string_view name) const {
    return guarded({}, [&] {
        const Declaration& definition = required(*this, DeclarationType::entity_def, name);
        return unwrap(parse_body(definition, [&](Lexer& lexer) {
            Statements body(lexer, definition, dialect(), {});
            return flaws_among_keys(body, *this);
        }));
    });
}

Result<Keys> Declarations::spawn_keys(const Keys& entity) const {
    return entity_def(entity.find("classname").value_or("")).map([&](Keys defaults) {
        defaults.pairs.insert(defaults.pairs.begin(), entity.pairs.begin(), entity.pairs.end());
        return to_keys(std::move(defaults.pairs), Repeat::is_dropped);
    });
}

}  // namespace urtext::idtech4

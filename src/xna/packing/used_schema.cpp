#include "xna/packing/used_schema.hpp"

#include "core/failure.hpp"

namespace urtext::xna {

KnownTypes used_types(TypeTable& types, bool given_only) {
    using Origin = GameType::Origin;
    KnownTypes used;
    std::vector<const TypeName*> pending;
    std::set<const GameType*> reflected;
    for (std::size_t number = 1; number <= types.list().readers.size(); ++number) {
        const TypeLayout* const layout = types.of_reader(number);
        if (layout == nullptr) continue;
        pending.push_back(&layout->type);
        if (layout->kind == TypeLayout::Kind::structure) reflected.insert(layout->own);
        const TypeName& reader = types.list().readers[number - 1].name;
        if (types.scope().type_read_by(reader) != nullptr && layout->own != nullptr &&
            is_schema_word(reader.name))
            used.readers.emplace(reader.name, layout->type.name);
    }
    while (!pending.empty()) {
        const TypeName& name = *pending.back();
        pending.pop_back();
        for (const TypeName& argument : name.arguments) pending.push_back(&argument);
        const GameType* const own = types.scope().find(name);
        if (own == nullptr) continue;
        if (!is_schema_word(name.name))
            fail(ErrorCode::unsupported, {}, "a schema cannot spell the type {}", name.name);
        const auto [entry, is_new] = used.types.try_emplace(key_of(name.name, own->parameters.size()));
        if (!is_new) continue;
        GameType& copy = entry->second = *own;
        copy.lack.clear();
        if (reflected.contains(own)) copy.origin = Origin::given;
        if (given_only && own->origin != Origin::given && own->integer_type.empty())
            copy.origin = Origin::external;
        if (copy.origin == Origin::external) continue;
        if (own->base) pending.push_back(&*own->base);
        for (const SchemaMember& member : own->members) pending.push_back(&member.type);
    }
    return used;
}

}  // namespace urtext::xna

#include "urtext/xna/game_types.hpp"

#include "core/failure.hpp"
#include "xna/content/usual_types.hpp"
#include "xna/dotnet/reflection.hpp"

namespace urtext::xna {

const std::shared_ptr<const GameTypes::Known>& known_of(const GameTypes& types) {
    return types.known_ ? types.known_ : usual_types();
}

Result<void> GameTypes::add_schema(std::string_view text, std::string_view name) {
    return guarded(name, [&] {
        Known known = *known_of(*this);
        parse_schema(text, known);
        known_ = std::make_shared<const Known>(std::move(known));
    });
}

Result<void> GameTypes::add_assemblies(std::span<const TypeSource> files) {
    return guarded({}, [&] {
        std::vector<Assembly> assemblies;
        for (const TypeSource& file : files)
            assemblies.push_back(unwrap(parse_assembly(file.content, file.name)));
        Known known = *known_of(*this);
        Known found = reflected_types(assemblies);
        for (auto& [key, type] : found.types) {
            const auto [entry, is_new] = known.types.try_emplace(key, type);
            if (!is_new && type.origin <= entry->second.origin) entry->second = std::move(type);
        }
        known.readers.merge(found.readers);
        known_ = std::make_shared<const Known>(std::move(known));
    });
}

Result<void> GameTypes::add_all(std::span<const TypeSource> files) {
    return guarded({}, [&] {
        const auto is_program = [](const TypeSource& file) { return file.content.text().starts_with("MZ"); };
        std::vector<TypeSource> programs;
        std::ranges::copy_if(files, std::back_inserter(programs), is_program);
        GameTypes all = *this;
        if (!programs.empty()) unwrap(all.add_assemblies(programs));
        for (const TypeSource& file : files) {
            if (!is_program(file)) unwrap(all.add_schema(file.content.text(), file.name));
        }
        *this = std::move(all);
    });
}

void GameTypes::add_reader(std::string_view reader, TypeReader read, std::string_view value_type) {
    Known known = *known_of(*this);
    const std::string type = shortened(value_type.empty() ? reader : value_type);
    known.readers[std::string(reader)] = type;
    known.types[type] = {.is_value = !value_type.empty(), .read = std::move(read)};
    known_ = std::make_shared<const Known>(std::move(known));
}

GameTypes with_further_types(GameTypes types, FurtherTypes find) {
    further_of(types) = std::make_shared<const GameTypes::Further>(GameTypes::Further{std::move(find)});
    return types;
}

std::string GameTypes::schema() const {
    Known added = *known_of(*this);
    std::erase_if(added.types,
                  [](const auto& entry) { return entry.second.origin == GameType::Origin::assumed; });
    return schema_text(added);
}

}  // namespace urtext::xna

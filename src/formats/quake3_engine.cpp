#include <fmt/core.h>

#include "core/failure.hpp"
#include "files/names.hpp"
#include "formats/engine.hpp"
#include "formats/needs.hpp"
#include "urtext/quake3/material_index.hpp"
#include "urtext/quake3/pk3.hpp"

namespace urtext::formats {
namespace {

bool holds_pk3(const std::filesystem::path& path) {
    return holds_file(path, ".pk3");
}

std::vector<std::string> level_spellings(const SearchPath& /*files*/, std::string_view name) {
    return {fmt::format("maps/{}.bsp", name), fmt::format("{}.bsp", name), fmt::format("maps/{}", name)};
}

Result<SearchPath> mount(std::span<const std::filesystem::path> paths, const GameOptions& options) {
    return quake3::mount(unwrap(open_sources(paths, options.on_use)), {options.pure_checksums});
}

std::string why_hidden(const quake3::MaterialDefinition& definition,
                       const quake3::MaterialDefinition& first) {
    if (!definition.loaded) return "its script is hidden by another of that name";
    if (&definition == &first) return {};
    if (location(definition.script) == location(first.script)) return "the first definition in a script wins";
    return "among scripts of different names, the last in the search order wins";
}

std::vector<Supplier> materials(const SearchPath& files, std::string_view name, Warnings& warnings) {
    const quake3::MaterialIndex index(files);
    std::vector<Supplier> suppliers;
    const std::span<const quake3::MaterialDefinition> definitions = index.find_all(name);
    for (const quake3::MaterialDefinition& definition : definitions) {
        const std::string reason = why_hidden(definition, definitions.front());
        suppliers.push_back({"material", definition.script, definition.line, !reason.empty(), reason});
    }
    warnings.insert(warnings.end(), index.warnings().begin(), index.warnings().end());
    return suppliers;
}

Record summary(const SearchPath& files) {
    const quake3::PakList paks = quake3::loaded_paks(files);
    return {{"sv_paks", paks.checksums}, {"sv_pakNames", paks.names}};
}

std::string name_of_map(const SearchPath& files, std::string_view name) {
    return unwrap(find_in(files, quake3_engine, name)).name;
}

AnyLevel load_map(level::Generation& generation, const GameOptions& /*options*/) {
    return unwrap(quake3::load_level(generation));
}

std::vector<Dependency> map_dependencies(const Game& game, std::string_view level, Warnings& warnings) {
    const FoundFile map = unwrap(game.find(level));
    const quake3::Bsp bsp = unwrap(quake3::parse_bsp(unwrap(read_file(map)).bytes(), location(map)));
    std::string asked(level);
    for (const std::string& spelling : level_spellings(game.files(), level)) {
        if (fold_name(spelling) == fold_name(map.name)) asked = spelling;
    }
    return quake3_needs(game.files(), quake3::MaterialIndex(game.files()), map, bsp, warnings, asked);
}

}  // namespace

const Engine quake3_engine{"quake3", holds_pk3,        mount,     level_spellings, name_of_map,
                           load_map, map_dependencies, materials, summary};

}  // namespace urtext::formats

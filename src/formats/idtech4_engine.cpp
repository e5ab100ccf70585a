#include "core/failure.hpp"
#include "formats/engine.hpp"
#include "formats/needs.hpp"
#include "idtech4/names.hpp"
#include "idtech4/search/mount.hpp"
#include "urtext/idtech4/level.hpp"
#include "urtext/idtech4/pk4.hpp"

namespace urtext::formats {
namespace {

bool is_idtech4_game(const std::filesystem::path& path) {
    if (holds_file(path, ".pk4")) return true;
    const SearchPath loose({{.path = path, .ignores_case = true}});
    constexpr std::array telling{"materials/*.mtr", "def/*.def", "maps/*.proc*", "maps/*.md5rproc*"};
    return std::ranges::any_of(telling, [&](const char* glob) { return !loose.list(glob).empty(); });
}

Result<SearchPath> mount_idtech4(std::span<const std::filesystem::path> paths, const GameOptions& options) {
    return idtech4::mount(paths, {options.addons, options.all_addons, options.pure_checksums});
}

std::vector<std::string> idtech4_spellings(const SearchPath& files, std::string_view name) {
    const auto level = idtech4::find_level(files, name, idtech4::SourceRules::of(idtech4::dialect_of(files)));
    std::vector<std::string> spellings{fmt::format("maps/{}", name)};
    if (level && idtech4::without_extension(name) == name)
        spellings.push_back(level->map ? level->map->name : level->worlds[0].name);
    return spellings;
}

std::vector<Supplier> declarations_named(const SearchPath& files, std::string_view name, Warnings& warnings) {
    const idtech4::Declarations declarations(files);
    std::vector<Supplier> suppliers;
    for (const auto& [type, file, line, wins, file_is_hidden] : declarations.definitions_of(name)) {
        suppliers.push_back({std::string(name_of(type)), file, line, !wins});
        if (!wins)
            suppliers.back().reason = file_is_hidden
                                          ? "its file is hidden by another of that name"
                                          : "the first definition wins, in the order of file names";
    }
    warnings.insert(warnings.end(), declarations.warnings().begin(), declarations.warnings().end());
    return suppliers;
}

Record idtech4_summary(const SearchPath& files) {
    const idtech4::Declarations declarations(files);
    const auto checksums = idtech4::pure_list(files, declarations.dialect());
    std::string pure_list = checksums ? "" : checksums.error().message;
    for (const std::int32_t checksum : checksums.value_or(std::vector<std::int32_t>()))
        pure_list +=
            fmt::format("{}{:#010x}", pure_list.empty() ? "" : " ", static_cast<std::uint32_t>(checksum));
    return {{"dialect", declarations.dialect() == idtech4::Dialect::quake4 ? "quake4" : "doom3"},
            {"declarations", declarations.all().size()},
            {"pure_list", pure_list}};
}

std::vector<Dependency> idtech4_dependencies(const Game& game, std::string_view level, Warnings& warnings) {
    const idtech4::Declarations declarations(game.files());
    warnings.insert(warnings.end(), declarations.warnings().begin(), declarations.warnings().end());
    return idtech4_needs(declarations, level, game.options().entity_filter, warnings);
}

std::string idtech4_level_name(const Game& game, std::string_view name) {
    const auto rules = idtech4::SourceRules::of(idtech4::dialect_of(game.files()));
    return unwrap(idtech4::find_level(game.files(), name, rules)).name;
}

AnyLevel load_idtech4(level::Generation& generation, const GameOptions& /*options*/) {
    return unwrap(idtech4::load_level(generation));
}

}  // namespace

std::vector<Dependency> idtech4_needs(const idtech4::Declarations& declarations, std::string_view level,
                                      const std::string& entity_filter, Warnings& warnings) {
    idtech4::LevelNeeds found = unwrap(idtech4::level_needs(declarations, level, {entity_filter}));
    std::ranges::move(found.warnings, std::back_inserter(warnings));
    std::vector<Dependency> dependencies;
    dependencies.reserve(found.needs.size());
    for (auto& [kind, name, needed_by, file] : found.needs)
        dependencies.push_back(
            {std::string(name_of(kind)), std::move(name), std::move(needed_by), std::move(file)});
    return dependencies;
}

const Engine idtech4_engine{
    "idtech4",    is_idtech4_game,      mount_idtech4,      idtech4_spellings, idtech4_level_name,
    load_idtech4, idtech4_dependencies, declarations_named, idtech4_summary,   idtech4::missed_on_linux};

}  // namespace urtext::formats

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
    const SearchPath loose({{.source = folder_source(path), .ignores_case = true}});
    constexpr std::array telling{"materials/*.mtr", "def/*.def", "maps/*.proc*", "maps/*.md5rproc*"};
    return std::ranges::any_of(telling, [&](const char* glob) { return !loose.list(glob).empty(); });
}

Result<SearchPath> mount_idtech4(std::span<const std::filesystem::path> paths, const GameOptions& options) {
    return idtech4::mount(unwrap(open_sources(paths, options.on_use)),
                          {options.addons, options.all_addons, options.pure_checksums});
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

// It keeps its extension only where the engine would take another form of the file that was named.
std::string idtech4_level_name(const SearchPath& files, std::string_view name) {
    const auto rules = idtech4::SourceRules::of(idtech4::dialect_of(files));
    const idtech4::LevelSources named = unwrap(idtech4::find_level(files, name, rules));
    const Result<idtech4::LevelSources> bare = idtech4::find_level(files, named.name, rules);
    const auto first_files = [](const idtech4::LevelSources& level) {
        return std::pair(level.map ? level.map->name : "", level.worlds.empty() ? "" : level.worlds[0].name);
    };
    if (bare && first_files(*bare) == first_files(named)) return named.name;
    return named.name + std::string(name.substr(idtech4::without_extension(name).size()));
}

// On Linux the engine looks for a loose file in folders of lower case.
std::string with_lower_case_folder(std::string name) {
    std::ranges::replace(name, '\\', '/');
    const std::size_t folder_size = name.rfind('/') + 1;
    return lower_case(name.substr(0, folder_size)) + name.substr(folder_size);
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
    for (const idtech4::Need& need : found.needs)
        dependencies.push_back({std::string(name_of(need.kind)), need.name, need.needed_by, need.file,
                                need.file ? with_lower_case_folder(need.file->name) : "", need.is_followed});
    return dependencies;
}

const Engine idtech4_engine{
    "idtech4",    is_idtech4_game,      mount_idtech4,      idtech4_spellings, idtech4_level_name,
    load_idtech4, idtech4_dependencies, declarations_named, idtech4_summary,   idtech4::missed_on_linux};

}  // namespace urtext::formats

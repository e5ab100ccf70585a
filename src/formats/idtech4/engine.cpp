#include "core/typed_text.hpp"
#include "files/names.hpp"
#include "formats/idtech4/shared.hpp"
#include "idtech4/audit/images.hpp"
#include "idtech4/level/scripts.hpp"
#include "idtech4/names.hpp"
#include "idtech4/search/mount.hpp"
#include "idtech4/search/pure.hpp"
#include "urtext/core/text.hpp"

namespace urtext::formats {
namespace {

std::vector<std::string_view> idtech4_dialects() {
    std::vector<std::string_view> names;
    std::ranges::transform(idtech4::all_dialects(), std::back_inserter(names), &idtech4::DialectRules::name);
    return names;
}

std::optional<idtech4::Dialect> dialect_named(std::string_view name) {
    const auto rules = std::ranges::find(idtech4::all_dialects(), name, &idtech4::DialectRules::name);
    return rules == idtech4::all_dialects().end() ? std::nullopt : std::optional(rules->dialect);
}

std::vector<std::string> level_files_named(const Game& game, std::string_view name) {
    const auto level = idtech4::find_level(game.files(), name, dialect_rules(game));
    std::vector<std::string> names{fmt::format("maps/{}", name)};
    if (level && idtech4::without_extension(name) == name)
        names.push_back(level->map ? level->map->name : level->worlds[0].name);
    return names;
}

// It keeps its extension only where the engine would take another form of the file that was named.
std::string idtech4_level_name(const Game& game, std::string_view name) {
    const idtech4::LevelSources named = unwrap(idtech4::find_level(game.files(), name, dialect_rules(game)));
    const Result<idtech4::LevelSources> bare =
        idtech4::find_level(game.files(), named.name, dialect_rules(game));
    const auto first_files = [](const idtech4::LevelSources& level) {
        return std::pair(level.map ? level.map->name : "", level.worlds.empty() ? "" : level.worlds[0].name);
    };
    if (bare && first_files(*bare) == first_files(named)) return named.name;
    return named.name + std::string(name.substr(idtech4::without_extension(name).size()));
}

std::vector<Origin> declarations_named(const Game& game, std::string_view name, Warnings& warnings) {
    const idtech4::Declarations& declarations = declarations_of(game);
    std::vector<Origin> origins;
    for (const auto& [type, file, line, wins, file_is_hidden] : declarations.definitions_of(name)) {
        origins.push_back({std::string(name_of(type)), file, line, !wins});
        if (!wins)
            origins.back().reason = file_is_hidden ? "its file is hidden by another of that name"
                                                   : "the first definition wins, in the order of file names";
    }
    warnings.insert(warnings.end(), declarations.warnings().begin(), declarations.warnings().end());
    return origins;
}

std::vector<Hiding> hidden_declarations(const Game& game) {
    const idtech4::Declarations& declarations = declarations_of(game);
    std::vector<Hiding> hidden;
    for (const idtech4::Declaration& one : declarations.all()) {
        const idtech4::Declaration* const winner = declarations.find(one.type, one.lookup_name());
        if (winner != nullptr && winner != &one &&
            split_words(one.body.text()) != split_words(winner->body.text()))
            hidden.push_back({Code::hidden_declaration,
                              fmt::format("{} {}", name_of(one.type), quote(one.name)), one.name, *one.file,
                              one.line, *winner->file});
    }
    return hidden;
}

Record idtech4_summary(const Game& game, Warnings& warnings) {
    std::ranges::copy_if(declarations_of(game).warnings(), std::back_inserter(warnings),
                         [](const Warning& warning) { return warning.code == Code::unreadable; });
    const auto checksums = idtech4::pure_list(game.files(), dialect_rules(game).dialect);
    std::string pure_list = checksums ? "" : checksums.error().message;
    for (const std::int32_t checksum : checksums.value_or(std::vector<std::int32_t>()))
        pure_list += (pure_list.empty() ? "" : " ") + idtech4::checksum_text(checksum);
    return {{"dialect", dialect_rules(game).name},
            {"declarations", declarations_of(game).all().size()},
            {"pure_list", pure_list}};
}

Warnings check_idtech4_game(const Game& game) {
    const idtech4::DialectRules& rules = dialect_rules(game);
    const std::optional<FoundFile> script = game.files().find_if_any(rules.main_script);
    Warnings faults = script ? follow_script(game.files(), *script, {}, rules).warnings : Warnings();
    if (const auto checksums = idtech4::pure_list(game.files(), rules.dialect); !checksums)
        faults.push_back(as_warning(checksums.error(), Code::none, "si_pure"));
    return faults;
}

Warnings judge_idtech4_image(const Target& image) {
    const auto fault_in = [&](idtech4::Dialect dialect) {
        return fault_of_image(image.content.bytes(), file_name(image), dialect);
    };
    const idtech4::Dialect dialect = dialect_rules(image.game).dialect;
    std::optional<Warning> fault = fault_in(dialect);
    if (!fault) {
        const Format& format = *format_by_extension(file_name(image));
        const bool is_ignored = format.name == "png" &&
                                !has_extension_among(file_name(image), rules_of(dialect).image_extensions);
        return is_ignored ? Warnings() : format.open(format, image)->warnings;
    }
    fault->place.file = image.name;
    // Content seldom tells Doom 3 from its port, so what only the port reads may well be meant.
    if (image.game.options().dialect.empty() && dialect == idtech4::Dialect::doom3 &&
        !fault_in(idtech4::Dialect::dhewm3))
        fault->code = Code::not_portable;
    return {std::move(*fault)};
}

// A mod often has its own main script, or its own worldspawn.
std::string lack_of_base_game(const Game& game) {
    const std::string_view script = dialect_rules(game).main_script;
    if (!game.files().find_if_any(script)) return std::string(script);
    return declarations_of(game).find(idtech4::DeclarationType::entity_def, "worldspawn") != nullptr
               ? ""
               : "entityDef worldspawn";
}

// About the first folder with a capital, which many files may share.
std::optional<Warning> capital_folder_of(const FoundFile& file) {
    if (!idtech4::missed_on_linux(file)) return std::nullopt;
    const std::size_t capital =
        std::ranges::find_if(file.name, [](char c) { return c != to_lower(c); }) - file.name.begin();
    const std::string folder = file.name.substr(0, file.name.find('/', capital));
    return Warning{Place{file.source->location(folder)},
                   "on Linux the engine cannot reach a loose folder with a capital letter",
                   Code::capital_folder, folder};
}

}  // namespace

const idtech4::DialectRules& dialect_rules(const Game& game) {
    return rules_of(
        dialect_named(dialect_for(engine_named("idtech4"), game)).value_or(idtech4::Dialect::doom3));
}

const idtech4::Declarations& declarations_of(const Game& game, unsigned jobs) {
    return GameState::of(game).shared<idtech4::Declarations>([&] {
        level::Generation reading = unwrap(level::Generation::begin(
            game.files(), {}, {.cache = level::CacheOptions{.enabled = false}, .jobs = jobs}));
        return unwrap(idtech4::Declarations::load(reading, dialect_rules(game).dialect));
    });
}

extern const Engine idtech4_engine{
    .name = "idtech4",
    .archive_extension = ".pk4",
    .telling_files = "materials/*.mtr def/*.def maps/*.proc* maps/*.md5rproc*",
    .tells_images_by_content = false,
    .mount =
        [](const std::vector<SourcePtr>& sources, const GameOptions& options) {
            return idtech4::mount(sources, {options.addons, options.all_addons, options.pure_checksums,
                                            dialect_named(options.dialect)});
        },
    .candidate_names = level_files_named,
    .level_name = idtech4_level_name,
    .load = [](level::Generation& generation, const Game& game, bool shares_index) -> AnyLevel {
        return unwrap(
            idtech4::load_level(generation, dialect_rules(game),
                                shares_index ? &declarations_of(game, generation.options().jobs) : nullptr));
    },
    .dialects = idtech4_dialects,
    .detect_dialect = [](const SearchPath& files) { return rules_of(idtech4::dialect_of(files)).name; },
    .judge_image = judge_idtech4_image,
    .lack_of_base = lack_of_base_game,
    .definitions = declarations_named,
    .file_defining_model = [](const Game& game, std::string_view name) -> std::optional<FoundFile> {
        const idtech4::Declaration* const found = find_declared_model(declarations_of(game), name);
        return found != nullptr ? std::optional(*found->file) : std::nullopt;
    },
    .defined_models = [](const Game& game) { return declared_model_names(declarations_of(game)); },
    .hidden_definitions = hidden_declarations,
    .summary = idtech4_summary,
    .check = check_idtech4_game,
    .lookup_warning = capital_folder_of};

}  // namespace urtext::formats

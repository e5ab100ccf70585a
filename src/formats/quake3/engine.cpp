#include "core/ascii.hpp"
#include "core/typed_text.hpp"
#include "files/engine_reading.hpp"
#include "formats/quake3/showing.hpp"
#include "urtext/core/text.hpp"
#include "urtext/quake3/pk3.hpp"

namespace urtext::formats {
namespace {

std::string why_hidden(const quake3::MaterialDefinition& definition,
                       const quake3::MaterialDefinition& first) {
    if (!definition.loaded)
        return ends_without_case(first.script.name, ".shader")
                   ? "its script is hidden by another of that name"
                   : "its script is hidden by a .mtr";
    if (&definition == &first) return {};
    if (location(definition.script) == location(first.script)) return "the first definition in a script wins";
    return "among scripts of different names, the last in the search order wins";
}

std::vector<Origin> materials_named(const Game& game, std::string_view name, Warnings& warnings) {
    const quake3::MaterialIndex& index = materials_of(game);
    std::vector<Origin> origins;
    for (const quake3::MaterialDefinition& definition : index.find_all(name)) {
        const std::string reason = why_hidden(definition, index.find_all(name).front());
        origins.push_back({"material", definition.script, definition.line, !reason.empty(), reason});
    }
    std::ranges::copy(index.warnings(), std::back_inserter(warnings));
    return origins;
}

std::vector<Hiding> hidden_materials(const Game& game) {
    std::vector<Hiding> hidden;
    for (const std::string& name : materials_of(game).names()) {
        const std::span<const quake3::MaterialDefinition> all = materials_of(game).find_all(name + '.');
        for (const quake3::MaterialDefinition& loser : all.subspan(all.empty() ? 0 : 1)) {
            // A script that is hidden whole has a finding of its own.
            if (loser.loaded && split_words(loser.text) != split_words(all[0].text))
                hidden.push_back({Code::hidden_material, "material " + quote(name), name, loser.script,
                                  loser.line, all[0].script});
        }
    }
    return hidden;
}

Record pak_lists(const Game& game, Warnings& /*warnings*/) {
    const quake3::PakList paks = quake3::loaded_paks(game.files());
    return {{"sv_paks", paks.checksums}, {"sv_pakNames", paks.names}};
}

// Other settings share the string, so a shorter list may fail too.
Warnings check_pak_lists(const Game& game) {
    const quake3::PakList paks = quake3::loaded_paks(game.files());
    const std::size_t bytes =
        fmt::formatted_size(R"(\sv_paks\{}\sv_pakNames\{})", paks.checksums, paks.names);
    constexpr std::size_t room = 8192;
    if (bytes < room || !quake3_rules(game).is_ids) return {};
    return {{Place{},
             fmt::format("sv_paks and sv_pakNames take {} bytes, and must fit in {} with other settings",
                         bytes, room),
             Code::pure_list_too_long, "sv_paks"}};
}

std::vector<std::string_view> quake3_dialects() {
    std::vector<std::string_view> names;
    std::ranges::transform(quake3::all_dialects(), std::back_inserter(names), &quake3::DialectRules::name);
    return names;
}

AnyLevel load_map(level::Generation& generation, const Game& game, bool shares_index) {
    // Unless it was asked for, the loader tells the dialect from the map, and so reads no other.
    const auto asked =
        game.options().dialect.empty() ? std::nullopt : std::optional(quake3_rules(game).dialect);
    return unwrap(quake3::load_level(generation, shares_index ? &materials_of(game) : nullptr, asked,
                                     named_items_of(game)));
}

std::vector<std::string> player_names(const Game& game) {
    std::vector<std::string> names;
    for (const FoundFile& skin : game.files().list("*.skin")) {
        if (const std::optional<std::string> player = quake3::player_of_skin(skin.name))
            names.push_back(*player);
    }
    return names;
}

}  // namespace

extern const Engine quake3_engine{
    .name = "quake3",
    .archive_extension = ".pk3",
    .telling_files = "maps/*.bsp scripts/*.shader vm/*.qvm",
    .tells_images_by_content = false,
    .mount = [](const std::vector<SourcePtr>& sources,
                const GameOptions& options) { return quake3::mount(sources, {options.pure_checksums}); },
    .candidate_names =
        [](const Game& game, std::string_view name) {
            return std::vector{fmt::format("maps/{}.bsp", name), fmt::format("{}.bsp", name),
                               fmt::format("maps/{}", name),
                               quake3::player_files(game.files(), name).legs.skin};
        },
    .level_name = [](const Game& game, std::string_view name) { return unwrap(game.find(name)).name; },
    .load = load_map,
    .dialects = quake3_dialects,
    .detect_dialect =
        [](const SearchPath& files) { return quake3::rules_of(quake3::dialect_of(files)).name; },
    .judge_image = image_verdict,
    .judge_archive = old_unzip_faults,
    .lack_of_base = [](const Game& game) -> std::string {
        return game.files().find_if_any("default.cfg") ? "" : "default.cfg";
    },
    .definitions = materials_named,
    .defined_models = player_names,
    .hidden_definitions = hidden_materials,
    .summary = pak_lists,
    .check = check_pak_lists};

}  // namespace urtext::formats

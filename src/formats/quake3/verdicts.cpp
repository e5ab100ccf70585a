#include "formats/quake3/verdicts.hpp"

#include "core/refusal.hpp"
#include "core/typed_text.hpp"
#include "core/unless_broken.hpp"
#include "files/engine_reading.hpp"
#include "files/names.hpp"
#include "quake3/material/reading.hpp"
#include "quake3/material/script.hpp"
#include "quake3/rules/images.hpp"

namespace urtext::formats {
namespace {

using quake3::DialectRules;

check::Severity severity_of(const std::optional<Warning>& fault) {
    return fault ? info_of(fault->code).severity : check::Severity::note;
}

/// The folded names of the files and the materials that the game's levels lead to.
struct LevelContent {
    std::set<std::string> names;
    bool has_levels = false;
};

LevelContent content_of_levels(const Game& game) {
    LevelContent content;
    for (const FoundFile& map : game.files().list("maps/*.bsp")) {
        const auto needs = unless_broken(guarded({}, [&] {
            const quake3::Bsp bsp = unwrap(quake3::parse_bsp(unwrap(read_as_engine(map)).bytes()));
            return quake3::map_needs(game.files(), materials_of(game), quake3_rules(game), map, map.name,
                                     bsp);
        }));
        if (!needs) continue;
        content.has_levels = true;
        for (const Dependency& need : needs->files) {
            if (need.file) content.names.insert(fold_name(need.file->name));
        }
        for (const quake3::MaterialDefinition* material : needs->materials)
            content.names.insert(fold_name(material->name));
    }
    return content;
}

}  // namespace

const DialectRules& quake3_rules(const Game& game) {
    return *std::ranges::find(quake3::all_dialects(), dialect_for(engine_named("quake3"), game),
                              &DialectRules::name);
}

std::vector<const DialectRules*> peers_of(const Game& game) {
    const DialectRules& own = quake3_rules(game);
    std::vector<const DialectRules*> peers;
    for (const DialectRules& other : quake3::all_dialects()) {
        if (&other != &own && other.shares_servers && own.shares_servers && game.options().dialect.empty())
            peers.push_back(&other);
    }
    return peers;
}

const quake3::MaterialIndex& materials_of(const Game& game) {
    return GameState::of(game).shared<quake3::MaterialIndex>(
        [&] { return quake3::MaterialIndex(game.files(), quake3_rules(game).dialect); });
}

const quake3::MaterialIndex& materials_of(const Game& game, const DialectRules& rules) {
    struct WithoutOverrides {
        std::optional<quake3::MaterialIndex> index;  ///< Empty if the game has none.
    };
    const std::string_view extension = quake3_rules(game).script_override;
    if (rules.script_override == extension) return materials_of(game);
    const auto& plain = GameState::of(game).shared<WithoutOverrides>([&] {
        return game.files().list_copies(fmt::format("scripts/*{}", extension)).empty()
                   ? WithoutOverrides()
                   : WithoutOverrides{quake3::MaterialIndex(game.files(), rules.dialect)};
    });
    return plain.index ? *plain.index : materials_of(game);
}

std::optional<Warning> verdict(const Game& game, const FaultFinder& fault_for) {
    const DialectRules& own = quake3_rules(game);
    std::optional<Warning> fault = fault_for(own);
    std::vector<std::string_view> refusing;
    if (!fault) {
        for (const DialectRules* peer : peers_of(game)) {
            const std::optional<Warning> theirs = fault_for(*peer);
            if (severity_of(theirs) == check::Severity::note) continue;
            refusing.push_back(peer->name);
            if (!fault) fault = Warning{theirs->place, theirs->message, Code::not_portable, theirs->name};
        }
    } else if (severity_of(fault) != check::Severity::note) {
        bool do_all = true;
        for (const DialectRules& other : quake3::all_dialects()) {
            if (!other.is_open_source && &other != &own) continue;
            const bool refuses = &other == &own || severity_of(fault_for(other)) >= severity_of(fault);
            if (refuses) refusing.push_back(other.name);
            do_all = do_all && refuses;
        }
        if (do_all) refusing.clear();
    }
    if (fault) fault->message += refusal_by(refusing);
    return fault;
}

bool may_be_loaded(const Game& game, std::string_view name) {
    const std::string folded = fold_name(name);
    if (!folded.starts_with("textures/") && !folded.starts_with("env/")) return true;
    const auto& content = GameState::of(game).shared<LevelContent>([&] { return content_of_levels(game); });
    return !content.has_levels || content.names.contains(folded);
}

Warning as_unused(Warning fault, Code code) {
    fault.message += "; no level uses it yet";
    fault.code = code;
    return fault;
}

Warnings material_verdict(const Game& game, const quake3::MaterialDefinition& definition,
                          const std::string& script, bool is_shown) {
    const auto read = [&](const DialectRules& rules) {
        return quake3::read_material(definition.name, definition.text, rules);
    };
    const DialectRules& own = quake3_rules(game);
    const quake3::MaterialReading own_reading = read(own);
    const auto refusal = [&](const DialectRules& rules) -> std::optional<Warning> {
        // Only the programs that read an override are asked about it.
        if (!ends_without_case(definition.script.name, ".shader") && rules.script_override.empty())
            return std::nullopt;
        std::optional<quake3::MaterialReading> theirs;
        const quake3::MaterialReading& reading = &rules == &own ? own_reading : theirs.emplace(read(rules));
        if (reading.material || (reading.is_for_tools && !is_shown)) return std::nullopt;
        const Error& error = reading.material.error();
        return error.detail == Code::none
                   ? as_warning(error, Code::broken_definition, {}, ", so the placeholder is drawn")
                   : as_warning(error);
    };
    Warnings faults = own_reading.remarks;
    if (std::optional<Warning> fault = verdict(game, refusal)) faults.push_back(std::move(*fault));
    for (Warning& fault : faults) {
        fault.place = Place{.file = script, .line = definition.text_line + fault.place.line.value_or(1) - 1};
        fault.message = fmt::format("material {}: {}", quote(definition.name), fault.message);
        fault.name = definition.name;
    }
    return faults;
}

Warnings image_verdict(const Target& image) {
    const std::string& name = file_name(image);
    if (quake3_rules(image.game).is_ids &&
        quake3::without_extension(image.name_in_game).size() > quake3::longest_path)
        return {{Place{image.name},
                 fmt::format("the engine cuts the name of an image to {} bytes, and so never finds this one",
                             quake3::longest_path),
                 Code::name_too_long}};
    const quake3::ImageJudge judge(name, image.content);
    std::optional<Warning> fault =
        verdict(image.game, [&](const DialectRules& rules) { return judge.fault_for(rules); });
    if (!fault) return {};
    fault->place.file = image.name;
    const Result<std::string_view> content = guarded(image.name, [&] { return recognise(image).name; });
    if (content && *content != format_by_extension(name)->name)
        fault->message =
            fmt::format("its content has the format {}, but its name decides: {}", *content, fault->message);
    if (!content && content.error().detail == Code::foreign_file) fault = as_warning(content.error());
    const bool stops = fault->code == Code::refused_image || fault->code == Code::image_too_large;
    return {stops && !may_be_loaded(image.game, image.name_in_game) ? as_unused(*fault, Code::ignored_image)
                                                                    : *fault};
}

}  // namespace urtext::formats

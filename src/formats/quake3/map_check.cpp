#include "formats/quake3/map_check.hpp"

#include "core/refusal.hpp"
#include "core/typed_text.hpp"
#include "core/unless_broken.hpp"
#include "files/names.hpp"
#include "files/nested_sources.hpp"
#include "quake3/rules/entities.hpp"
#include "quake3/rules/map.hpp"

namespace urtext::formats {
namespace {

/// The same files where case does not count.
struct OnWindows {
    Game game;
};

const Game& on_windows(const Game& game) {
    const GameState& state = GameState::of(game);
    const auto make = [&] {
        std::vector<Mount> mounts;
        for (const Mount& mount : game.files().mounts()) mounts.push_back({mount.source, mount.serves, true});
        return OnWindows{GameState::make(*state.engine, SearchPath(std::move(mounts)), state)};
    };
    return state.shared<OnWindows>(make).game;
}

// A module holds the name of each class that it spawns as a text of its own.
bool module_knows(const Game& game, std::string_view name) {
    struct Module {
        Blob content;
    };
    const auto& module = GameState::of(game).shared<Module>(
        [&] { return Module{unless_broken(game.files().read("vm/qagame.qvm")).value_or(Blob())}; });
    return module.content.text().find(fmt::format("{0}{1}{0}", '\0', name)) != std::string_view::npos;
}

std::set<std::string> missing_names(const quake3::Needs& needs) {
    std::set<std::string> names;
    for (const Dependency& need : needs.files) {
        if (!need.file) names.insert(need.name);
    }
    return names;
}

// As a system whose folders ignore case finds it. An image may also have another extension than was asked
// for.
bool has_other_case(const Dependency& need) {
    if (!need.file || need.file->member != nullptr) return false;
    const std::string asked = with_extension(need.name, "");
    const std::string found = with_extension(need.file->name, "");
    return (asked != found && equal_without_case(asked, found)) ||
           (need.name != need.file->name && equal_without_case(need.name, need.file->name));
}

void append(Warnings& all, Warnings more) {
    std::ranges::move(more, std::back_inserter(all));
}

}  // namespace

MapCheck::MapCheck(const Target& map, const quake3::Bsp& bsp)
    : map_(map), bsp_(bsp), rules_(quake3_rules(map.game)), needs_(needs_in(map.game, rules_)) {
    for (const Dependency& need : needs_.files) require_findable(need.file);
}

quake3::Needs MapCheck::needs_in(const Game& game, const quake3::DialectRules& rules) const {
    const std::string& name = map_.name_in_game;
    const FoundFile file = game.files().find_if_any(name).value_or(
        FoundFile{name, map_.content.size(), single_file_source(name, map_.content, map_.name)});
    require_readable(materials_of(game).warnings());
    return quake3::map_needs(game.files(), materials_of(game, rules), rules, file, name, bsp_);
}

std::vector<Dependency> MapCheck::dependencies(Warnings& warnings) const {
    std::vector<Dependency> all = needs_.files;
    std::set<std::string> listed;
    for (const Dependency& need : all) {
        if (need.file) listed.insert(fold_name(need.file->name));
    }
    for (const quake3::DialectRules* peer : peers_of(map_.game)) {
        for (quake3::Needs theirs = needs_in(map_.game, *peer); Dependency & need : theirs.files) {
            if (need.file && listed.insert(fold_name(need.file->name)).second) all.push_back(std::move(need));
        }
    }
    std::ranges::copy_if(material_faults(), std::back_inserter(warnings), [](const Warning& fault) {
        return fault.code == Code::broken_definition || fault.code == Code::refused_definition;
    });
    return all;
}

std::vector<std::pair<Dependency, Code>> MapCheck::missing() const {
    std::vector<std::pair<Dependency, Code>> all;
    std::optional<std::set<std::string>> missing_on_windows;
    std::set<std::string> skies;
    for (const Dependency& need : needs_.files) {
        if (has_other_case(need)) all.emplace_back(need, Code::wrong_case);
        // A sky of clouds often names a box that it never shows.
        if (need.file || (need.kind == "sky" && !skies.insert(need.needed_by).second)) continue;
        if (!missing_on_windows) missing_on_windows = missing_names(needs_in(on_windows(map_.game), rules_));
        Code code = need.kind == "sky" ? Code::missing_sky_box : Code::missing_dependency;
        if (!missing_on_windows->contains(need.name)) code = Code::wrong_case;
        if (rules_.is_ids && need.name.size() > quake3::longest_path) code = Code::name_too_long;
        all.emplace_back(need, code);
    }
    return all;
}

Warnings MapCheck::material_faults() const {
    Warnings all;
    for (const quake3::MaterialDefinition* material : needs_.materials)
        append(all, material_verdict(map_.game, *material, location(material->script), true));
    return all;
}

Warnings MapCheck::gaps_of_peers() const {
    const std::set<std::string> missing_anyway = missing_names(needs_);
    std::map<std::string, std::vector<std::string_view>> lacking;
    for (const quake3::DialectRules* peer : peers_of(map_.game)) {
        for (const std::string& name : missing_names(needs_in(map_.game, *peer))) {
            if (!missing_anyway.contains(name)) lacking[name].push_back(peer->name);
        }
    }
    Warnings gaps;
    for (const auto& [name, peers] : lacking)
        gaps.push_back({Place{map_.name},
                        fmt::format("{} is there only in a form that {} reads{}", quote(name), rules_.name,
                                    refusal_by(peers)),
                        Code::not_portable, name});
    return gaps;
}

Warnings MapCheck::faults() const {
    Warnings all = material_faults();
    append(all, gaps_of_peers());
    for (const quake3::MapRule rule : quake3::map_rules()) {
        if (auto fault =
                verdict(map_.game, [&](const quake3::DialectRules& rules) { return rule(bsp_, rules); }))
            all.push_back(std::move(*fault));
    }
    if (!needs_.unnamed_lightmap.empty() && !rules_.loads_external_lightmaps)
        all.push_back(
            {Place{map_.name},
             fmt::format("its lightmaps lie beside it, from {} on, where {} does not look, so it is "
                         "lit by its vertices",
                         needs_.unnamed_lightmap, rules_.name),
             Code::external_lightmaps, needs_.unnamed_lightmap});
    const Result<void> built = guarded(map_.name, [&] {
        const auto collision = unwrap(quake3::CollisionMap::create(bsp_, {.plain = true}));
        std::ranges::copy_if(collision.warnings(), std::back_inserter(all), [&](const Warning& warning) {
            return rules_.is_ids || warning.code != Code::patch_too_large;
        });
        if (rules_.is_ids)
            append(all, quake3::entity_faults(
                            bsp_, collision, lower_case(std::string(stem_of(map_.name_in_game))),
                            [&](std::string_view name) { return module_knows(map_.game, name); }));
    });
    if (!built) all.push_back(as_warning(built.error()));
    return all;
}

Warnings MapCheck::model_faults(const FoundFile& file) const {
    if (!ends_without_case(file.name, ".md3")) return {};
    const Result<quake3::Md3> model = map_.game.open(file).and_then(
        [](const Target& own) { return quake3::parse_md3(own.content.bytes(), own.name); });
    std::optional<Warning> fault = model ? refusal_of(*model, location(file)) : as_warning(model.error());
    if (!fault || (model && !rules_.is_ids)) return {};
    fault->name = file.name;
    return {*fault};
}

Warnings MapCheck::file_faults() const {
    Warnings all;
    for (const Dependency& need : needs_.files) {
        if (need.kind == "model" && need.file) append(all, model_faults(*need.file));
        if (need.kind != "image" || !need.file || format_by_extension(need.file->name) == nullptr) continue;
        const Result<Target> image = map_.game.open(*need.file);
        for (Warning& fault : image ? image_verdict(*image) : Warnings{as_warning(image.error())}) {
            fault.name = need.file->name;
            if (info_of(fault.code).severity != check::Severity::note) all.push_back(std::move(fault));
        }
    }
    return all;
}

}  // namespace urtext::formats

#include "core/typed_text.hpp"
#include "files/names.hpp"
#include "idtech4/level/derived.hpp"
#include "idtech4/level/navigation.hpp"
#include "idtech4/level/own_collision.hpp"
#include "idtech4/level/scripts.hpp"
#include "idtech4/level/walk.hpp"
#include "level/media.hpp"
#include "level/waiting.hpp"
#include "urtext/idtech4/pk4.hpp"

namespace urtext::idtech4 {
namespace {

bool is_for_players(NeedKind kind) {
    using enum NeedKind;
    return kind == model || kind == image || kind == sound || kind == video || kind == gui || kind == program;
}

void load_needs(level::Generation& generation, LevelWalk& walk, const DialectRules& rules, bool is_drawn,
                Level& level) {
    // The walk loads the models. These assets refer to no others, so they are waited for last.
    const auto animations = generation.enlist(animation_owner());
    const auto sounds = generation.enlist(level::file_owner({"sound"}));
    const auto texts = generation.enlist(level::file_owner({"text"}));
    std::vector<std::function<void()>> waits;
    const auto request = [&](auto owner, const std::string& name, auto& assets) {
        waits.emplace_back([&, name, pending = generation.request(owner, name)] {
            if (auto asset = level::get_or_warn(generation, pending, level.warnings))
                assets.emplace(fold_name(name), std::move(asset));
        });
    };
    Derivations derived(generation, walk.sources(), level);
    const auto derive_from_own_files = [&] {
        if (is_drawn) derived.request_finished_world();
        derived.request_level_collision();
    };
    const ImageUses image_uses = walk.walk(level, rules, derive_from_own_files, [&](const Need& need) {
        if (!need.file || (!is_drawn && is_for_players(need.kind))) return;
        const std::string& name = need.file->name;
        if (need.kind == NeedKind::animation && has_type(*need.file, ".md5anim"))
            request(animations, name, level.animations);
        if (need.kind == NeedKind::sound) request(sounds, name, level.sounds);
        if (need.kind == NeedKind::gui || need.kind == NeedKind::program) request(texts, name, level.texts);
    });
    if (is_drawn) derived.finish_static_models();
    derived.request_model_collision();
    // How far an image shrinks depends on all its uses.
    if (is_drawn)
        load_images(generation, image_uses, level::read_settings(generation.options().settings), level);
    for (const std::function<void()>& wait : waits) wait();
    derived.wait();
}

void add_script_and_navigation(Level& level, const std::string& name) {
    const SearchPath& files = level.declarations.files();
    const std::string subject = "level " + name;
    if (const std::optional<FoundFile> script = files.find_if_any(name + ".script")) {
        ScriptFiles found = follow_script(files, *script, subject, rules_of(level.declarations.dialect()));
        std::ranges::move(found.needs, std::back_inserter(level.needs));
        std::ranges::move(found.warnings, std::back_inserter(level.warnings));
    }
    for (const FoundFile& file : navigation_files(level.declarations, name))
        level.needs.push_back({NeedKind::navigation, file.name, subject, file});
}

}  // namespace

std::string_view name_of(NeedKind kind) {
    constexpr std::array names{"map",   "world", "collision", "declaration", "model",  "animation", "image",
                               "sound", "video", "gui",       "program",     "script", "navigation"};
    return names.at(static_cast<std::size_t>(kind));
}

Result<LevelNeeds> level_needs(const Declarations& declarations, std::string_view level,
                               const LevelOptions& options) {
    return guarded(level, [&] {
        const DialectRules rules = options.rules.value_or(rules_of(declarations.dialect()));
        level::Generation generation =
            unwrap(level::Generation::begin(declarations.files(), level,
                                            {.entity_filter = options.entity_filter,
                                             .settings = level::source_images_first(),
                                             .cache = level::CacheOptions{.enabled = false},
                                             .jobs = 1}));
        Level found{declarations};
        const LevelSources sources = unwrap(find_level(declarations.files(), level, rules));
        LevelWalk(generation, sources, declarations.dialect(), true)
            .walk(found, rules, [] {}, [](const Need&) {});
        add_script_and_navigation(found, sources.name);
        return LevelNeeds{std::move(found.needs), std::move(found.warnings), found.map, found.world};
    });
}

Level load_own_collision(const Declarations& declarations, std::string_view name, bool rebuilds,
                         unsigned jobs) {
    require_readable(declarations.warnings());
    const DialectRules& rules = rules_of(declarations.dialect());
    level::Generation generation = unwrap(level::Generation::begin(
        declarations.files(), name, {.cache = level::CacheOptions{.enabled = false}, .jobs = jobs}));
    LevelSources sources = unwrap(find_level(declarations.files(), name, rules));
    if (rebuilds) sources.collision.reset();
    Level level{declarations};
    LevelWalk(generation, sources, rules.dialect, false).load_own_files(level, rules);
    Derivations derived(generation, sources, level);
    derived.request_level_collision();
    derived.wait();
    return level;
}

Result<Level> load_level(level::Generation& generation, std::optional<DialectRules> rules,
                         const Declarations* declarations) {
    return guarded(generation.level(), [&] {
        const bool is_drawn = generation.options().role != level::Role::dedicated;
        if (!rules) rules = rules_of(declarations ? declarations->dialect() : dialect_of(generation.files()));
        const Dialect dialect = declarations ? declarations->dialect() : rules->dialect;
        if (const auto binary_read = level::read_settings(generation.options().settings).binary_read)
            rules->compiled_text = *binary_read != 0;
        LevelWalk walk(generation, unwrap(find_level(generation.files(), generation.level(), *rules)),
                       dialect, is_drawn);
        Level level{declarations ? *declarations : unwrap(Declarations::load(generation, dialect))};
        level.warnings = level.declarations.warnings();
        require_readable(level.warnings);

        load_needs(generation, walk, *rules, is_drawn, level);
        std::erase_if(level.needs, [&](const Need& need) { return !is_drawn && is_for_players(need.kind); });
        for (const Need& need : level.needs) {
            if (need.file || (need.kind == NeedKind::collision && level.is_collision_built)) continue;
            level.warnings.push_back(
                {Place{need.name},
                 fmt::format("the game lacks this {}, which {} needs", name_of(need.kind), need.needed_by),
                 Code::missing_dependency, need.name});
        }
        return level;
    });
}

}  // namespace urtext::idtech4

#include "core/typed_text.hpp"
#include "files/names.hpp"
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

// The assets that lead to no others.
class Leaves {
public:
    Leaves(level::Generation& generation, Level& level)
        : generation_(generation),
          level_(level),
          animations_(generation.enlist(animation_owner())),
          images_(generation.enlist(level::image_owner())),
          sounds_(generation.enlist(level::file_owner({"sound"}))),
          texts_(generation.enlist(level::file_owner({"text"}))) {}

    void request(NeedKind kind, const std::string& name) {
        if (kind == NeedKind::animation) request(animations_, name, level_.animations);
        if (kind == NeedKind::image) request(images_, name, level_.images);
        if (kind == NeedKind::sound) request(sounds_, name, level_.sounds);
        if (kind == NeedKind::gui || kind == NeedKind::program) request(texts_, name, level_.texts);
    }

    void finish() {
        for (const std::function<void()>& wait : waits_) wait();
    }

private:
    template <class T>
    void request(level::Enlisted<T> owner, const std::string& name, Assets<T>& assets) {
        waits_.emplace_back([this, &assets, name, pending = generation_.request(owner, name)] {
            if (auto asset = level::get_or_warn(generation_, pending, level_.warnings))
                assets.emplace(fold_name(name), std::move(asset));
        });
    }

    level::Generation& generation_;
    Level& level_;
    level::Enlisted<Md5Anim> animations_;
    level::Enlisted<Texture> images_;
    level::Enlisted<Blob> sounds_;
    level::Enlisted<Blob> texts_;
    std::vector<std::function<void()>> waits_;
};

}  // namespace

std::string_view name_of(NeedKind kind) {
    constexpr std::array names{"map",   "world", "collision", "declaration", "model",  "animation",
                               "image", "sound", "video",     "gui",         "program"};
    return names.at(static_cast<std::size_t>(kind));
}

Result<LevelNeeds> level_needs(const Declarations& declarations, std::string_view level,
                               const LevelOptions& options) {
    return guarded(level, [&] {
        const DialectRules rules = options.rules.value_or(rules_of(declarations.dialect()));
        level::Generation generation =
            unwrap(level::Generation::begin(declarations.files(), level,
                                            {.entity_filter = options.entity_filter,
                                             .cache = level::CacheOptions{.enabled = false},
                                             .jobs = 1}));
        Level found{declarations};
        LevelWalk(generation, unwrap(find_level(declarations.files(), level, rules)), true)
            .walk(found, rules, [](const Need&) {});
        return LevelNeeds{std::move(found.needs), std::move(found.warnings)};
    });
}

Result<Level> load_level(level::Generation& generation, std::optional<DialectRules> rules,
                         const Declarations* declarations) {
    return guarded(generation.level(), [&] {
        const bool is_drawn = generation.options().role != level::Role::dedicated;
        const Dialect dialect = declarations ? declarations->dialect() : dialect_of(generation.files());
        if (!rules) rules = rules_of(dialect);
        LevelWalk walk(generation, unwrap(find_level(generation.files(), generation.level(), *rules)),
                       is_drawn);
        Level level{declarations ? *declarations : unwrap(Declarations::load(generation, dialect))};
        level.warnings = level.declarations.warnings();
        require_readable(level.warnings);

        Leaves leaves(generation, level);
        walk.walk(level, *rules, [&](const Need& need) {
            if (need.file && (is_drawn || !is_for_players(need.kind)))
                leaves.request(need.kind, need.file->name);
        });
        leaves.finish();
        std::erase_if(level.needs, [&](const Need& need) { return !is_drawn && is_for_players(need.kind); });
        for (const Need& need : level.needs) {
            if (need.file) continue;
            level.warnings.push_back(
                {Place{need.name},
                 fmt::format("the game lacks this {}, which {} needs", name_of(need.kind), need.needed_by),
                 Code::missing_dependency, need.name});
        }
        return level;
    });
}

}  // namespace urtext::idtech4

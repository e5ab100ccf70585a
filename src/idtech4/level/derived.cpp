#include "idtech4/level/derived.hpp"

#include <mutex>
#include <set>

#include "core/unless_broken.hpp"
#include "files/names.hpp"
#include "idtech4/level/entity_collision.hpp"
#include "idtech4/names.hpp"
#include "level/waiting.hpp"
#include "urtext/idtech4/cm_building.hpp"

namespace urtext::idtech4 {

/// Parses each material once, for any thread. The walk has given their warnings.
class MaterialTable {
public:
    explicit MaterialTable(Declarations declarations) : declarations_(std::move(declarations)) {}

    const Material& operator[](std::string_view name) const {
        const std::scoped_lock lock(mutex_);
        if (const auto known = materials_.find(name); known != materials_.end()) return known->second;
        Warnings ignored;
        return materials_.emplace(name, declarations_.material(name, ignored)).first->second;
    }

private:
    Declarations declarations_;
    mutable std::mutex mutex_;
    mutable TextMap<Material> materials_;
};

namespace {

std::string keywords_of(std::initializer_list<std::pair<bool, std::string_view>> keywords) {
    std::string text;
    for (const auto& [holds, keyword] : keywords) {
        if (holds) text.append(text.empty() ? "" : " ").append(keyword);
    }
    return text;
}

std::string bearing_on_finishing(const Material& material) {
    return keywords_of({{material.facts.discrete, "discrete"},
                        {material.facts.render_bump, "renderBump"},
                        {material.surface.back_sides, "backSides"},
                        {material.surface.unsmoothed_tangents, "unsmoothedTangents"},
                        {material.surface.deforms, "deform"}});
}

// A model's collision is made from its finished surfaces.
std::string bearing_on_collision(const Material& material) {
    const std::string finishing = bearing_on_finishing(material);
    return keywords_of({{true, fmt::format("contents={:#x}", material.contents)},
                        {material.two_sided, "twoSided"},
                        {material.surface.is_collision, "collision"},
                        {!finishing.empty(), finishing}});
}

}  // namespace

Derivations::Derivations(level::Generation& generation, const LevelSources& sources, Level& level)
    : generation_(generation),
      sources_(sources),
      level_(level),
      dialect_(level.declarations.dialect()),
      static_loader_(level.declarations, level::read_settings(generation.options().settings)),
      materials_(std::make_shared<const MaterialTable>(level.declarations)) {}

// `make(job, materials)` gives a Result.
template <class T>
level::Owner<T> Derivations::owner_of(level::AssetKind kind, auto make) {
    kind.asks_about = "material";
    return {
        .kind = std::move(kind),
        .parse =
            [make, table = materials_](level::Job& job) {
                const MaterialLookup lookup = [&](std::string_view name) {
                    job.ask(name);
                    return (*table)[name];
                };
                return guarded(location(job.file()), [&] { return unwrap(make(job, lookup)); });
            },
        .check = [](const T& asset) { return is_valid(asset); },
        .answer =
            [table = materials_](std::string_view name) {
                return (std::is_same_v<T, Cm> ? bearing_on_collision : bearing_on_finishing)((*table)[name]);
            }};
}

const FoundFile* Derivations::world_file() const {
    const auto loaded = std::ranges::find_if(sources_.worlds, [&](const FoundFile& file) {
        return has_type(file, ".proc") ? level_.world != nullptr : level_.packed_world != nullptr;
    });
    return loaded == sources_.worlds.end() ? nullptr : &*loaded;
}

void Derivations::request_level_collision() {
    if (!level_.map || !sources_.map ||
        (level_.collision && !is_stale(*level_.collision, level_.map->geometry_crc)))
        return;
    level_.collision = nullptr;
    level::AssetKind kind{.name = "collision",
                          .priority = level::Priority::critical,
                          .settings = std::string(rules_of(dialect_).name)};
    std::optional<Areas> areas;
    if (const FoundFile* const world = world_file()) {
        areas = level_.world ? level_.world->areas : level_.packed_world->areas;
        kind.other_files.push_back(world->name);
    }
    if (sources_.overlay) kind.other_files.push_back(sources_.overlay->name);
    const auto build = [map = level_.map, areas,
                        options = BuildOptions{dialect_, generation_.options().jobs}](
                           level::Job& /*job*/, const MaterialLookup& materials) {
        return build_cm(*map, areas ? &*areas : nullptr, materials, options);
    };
    const auto pending =
        generation_.request(generation_.enlist(owner_of<Cm>(kind, build)), sources_.map->name);
    waits_.emplace_back([this, pending] {
        Result<std::shared_ptr<const Cm>> built = generation_.get(pending);
        level_.is_collision_built = built.has_value();
        if (built || is_fatal(built.error())) {
            level_.collision = unwrap(std::move(built));
        } else {
            level_.warnings.push_back(as_warning(built.error(), Code::no_collision, sources_.map->name,
                                                 "; the level has no collision"));
        }
    });
}

void Derivations::request_finished_world() {
    if (!level_.world) return;
    const auto make = [world = level_.world](level::Job& /*job*/, const MaterialLookup& materials) {
        return finish(*world, materials);
    };
    const auto pending = generation_.request(
        generation_.enlist(owner_of<FinishedModels>({"finished", level::Priority::critical}, make)),
        world_file()->name);
    waits_.emplace_back([this, pending] {
        level_.finished_world = level::get_or_warn(generation_, pending, level_.warnings);
    });
}

void Derivations::finish_static_models() {
    const auto make = [models = std::make_shared<const Assets<StaticModel>>(level_.static_models)](
                          level::Job& job, const MaterialLookup& materials) {
        return finish(*models->at(fold_name(job.file().name)), materials);
    };
    const auto owner = generation_.enlist(owner_of<FinishedModels>(
        {.name = "finished", .priority = level::Priority::high, .settings = static_loader_.settings}, make));
    std::vector<std::pair<std::string, level::Pending<FinishedModels>>> requests;
    for (const Need& need : level_.needs) {
        if (need.kind == NeedKind::model && need.file &&
            level_.static_models.contains(fold_name(need.file->name)))
            requests.emplace_back(fold_name(need.file->name), generation_.request(owner, need.file->name));
    }
    for (const auto& [name, pending] : requests) {
        if (auto finished = level::get_or_warn(generation_, pending, level_.warnings))
            level_.finished_models.emplace(name, std::move(finished));
    }
}

void Derivations::request_model_collision() {
    const bool is_drawn = generation_.options().role != level::Role::dedicated;
    if (!level_.map || (is_drawn && level_.finished_models.empty())) return;
    const auto build = [finished = std::make_shared<const Assets<FinishedModels>>(level_.finished_models),
                        loader = static_loader_, options = BuildOptions{dialect_, 1}](
                           level::Job& job, const MaterialLookup& materials) {
        const std::string name = fold_name(job.file().name);
        // A dedicated server has loaded no models.
        return build_cm(finished->contains(name)
                            ? *finished->at(name)
                            : unwrap(finish(unwrap(loader.parse(job, loader.options.facts)), materials)),
                        name, materials, options);
    };
    const auto owner = generation_.enlist(
        owner_of<Cm>({.name = "collision",
                      .priority = level::Priority::high,
                      .settings = fmt::format("{} {}", rules_of(dialect_).name, static_loader_.settings)},
                     build));

    std::map<std::string, Keys, std::less<>> classes;
    std::set<std::string> tried;
    for (const Entity& entity : level_.map->entities) {
        if (!passes_filter(entity.keys, generation_.options().entity_filter)) continue;
        const auto [of_class, is_new] =
            classes.try_emplace(std::string(entity.keys.find("classname").value_or("")));
        if (is_new)
            of_class->second =
                unless_broken(level_.declarations.entity_def(of_class->first)).value_or(Keys());
        for (const std::string& name : collision_names(entity.keys, of_class->second)) {
            if (!has_extension_among(name, ".ase .lwo") || !tried.insert(name).second ||
                asset_named(level_.collision_models, with_extension(name, ".cm")) != nullptr)
                continue;
            // A model that is missing or broken has had its warning.
            if (is_drawn && asset_named(level_.finished_models, name) == nullptr) continue;
            const std::optional<FoundFile> file = generation_.files().find_if_any(name);
            if (!file) continue;
            waits_.emplace_back([this, name, pending = generation_.request(owner, file->name)] {
                if (auto built = level::get_or_warn(generation_, pending, level_.warnings))
                    level_.collision_models.emplace(name, std::move(built));
            });
        }
    }
}

void Derivations::wait() {
    for (const std::function<void()>& one : std::exchange(waits_, {})) one();
}

}  // namespace urtext::idtech4

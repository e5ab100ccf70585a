#include "idtech4/level/walk.hpp"

#include "files/names.hpp"
#include "idtech4/map/overlay.hpp"
#include "idtech4/search/mount.hpp"
#include "level/waiting.hpp"
#include "urtext/idtech4/pk4.hpp"

namespace urtext::idtech4 {
namespace {

const Names& materials_of(const auto& asset) {
    if constexpr (requires { asset.geometry; }) {
        return asset.geometry.materials;
    } else {
        return asset.materials;
    }
}

}  // namespace

LevelWalk::LevelWalk(level::Generation& generation, LevelSources sources, Dialect dialect, bool is_drawn)
    : generation_(generation),
      sources_(std::move(sources)),
      subject_(fmt::format("level {}", sources_.name)),
      is_drawn_(is_drawn),
      settings_(level::read_settings(generation.options().settings)),
      procs_(generation.enlist(proc_owner(is_drawn))),
      packed_worlds_(generation.enlist(packed_world_owner(is_drawn))),
      collisions_(generation.enlist(collision_owner())),
      meshes_(generation.enlist(mesh_owner())),
      packed_models_(generation.enlist(packed_model_owner())) {
    if (!sources_.worlds.empty()) {
        const FoundFile& world = sources_.worlds[0];
        if (has_type(world, ".proc")) generation.request(procs_, world.name);
        if (!has_type(world, ".proc")) generation.request(packed_worlds_, world.name);
    }
    if (sources_.map) {
        const level::Enlisted<Map> maps = generation.enlist(map_owner(dialect));
        map_ = generation.request(maps, sources_.map->name);
        if (sources_.overlay) overlay_ = generation.request(maps, sources_.overlay->name);
    }
    if (sources_.collision) generation.request(collisions_, sources_.collision->name);
}

void LevelWalk::add_own(Level& level, NeedKind kind, std::string name, std::optional<FoundFile> file) const {
    level.needs.push_back({kind, std::move(name), subject_, std::move(file)});
}

void LevelWalk::add_map(Level& level) {
    add_own(level, NeedKind::map, sources_.name + ".map", sources_.map);
    if (!map_) return;
    level.map = unwrap(generation_.get(*map_));
    std::ranges::copy(level.map->warnings, std::back_inserter(level.warnings));
    if (!overlay_ || !sources_.overlay) return;
    add_own(level, NeedKind::map, sources_.overlay->name, sources_.overlay);
    level.map = std::make_shared<const Map>(with_overlay(*level.map, *unwrap(generation_.get(*overlay_))));
}

void LevelWalk::add_world(Level& level, NeedFinder& finder) {
    for (const FoundFile& file : sources_.worlds) {
        const auto take = [&](auto owner, auto& world) {
            const auto pending = generation_.request(owner, file.name);
            world = &file == &sources_.worlds.back()
                        ? unwrap(generation_.get(pending))
                        : level::get_or_warn(generation_, pending, level.warnings);
            if (!world) return false;
            for (std::size_t i = 0; i < world->names.size(); ++i) finder.add_inline_model(world->names[i]);
            finder.add_materials(materials_of(*world), subject_);
            finder.add_images(world->areas.fade_images, subject_);
            return true;
        };
        if (has_type(file, ".proc") ? take(procs_, level.world) : take(packed_worlds_, level.packed_world))
            return add_own(level, NeedKind::world, file.name, file);
    }
    const std::string name = sources_.name + ".proc";
    add_own(level, NeedKind::world, name, finder.unread_stand_in(NeedKind::world, name));
}

void LevelWalk::add_collision(Level& level, NeedFinder& finder) {
    const std::string name = sources_.name + ".cm";
    add_own(level, NeedKind::collision, name,
            sources_.collision ? sources_.collision : finder.unread_stand_in(NeedKind::collision, name));
    if (!sources_.collision) return;
    level.collision = level::get_or_warn(
        generation_, generation_.request(collisions_, sources_.collision->name), level.warnings);
    if (!level.collision) return finder.leave_unfollowed(*sources_.collision);
    finder.add_materials(level.collision->materials, subject_);
    if (!level.map || !is_stale(*level.collision, level.map->geometry_crc)) return;
    level.warnings.push_back(
        {Place{location(*sources_.collision)},
         fmt::format("stale: it was made for a map whose CRC is {}, not {}, so the engine builds it again",
                     level.collision->map_crc, level.map->geometry_crc),
         Code::stale_collision, sources_.collision->name});
}

std::function<void()> LevelWalk::request_model(const FoundFile& file, Level& level, NeedFinder& finder) {
    const auto request = [&]<class T>(level::Enlisted<T> owner, Assets<T>& assets) -> std::function<void()> {
        return [&, pending = generation_.request(owner, file.name)] {
            const std::shared_ptr<const T> model = level::get_or_warn(generation_, pending, level.warnings);
            if (!model) return finder.leave_unfollowed(file);
            assets.emplace(fold_name(file.name), model);
            finder.add_materials(materials_of(*model), fmt::format("model {}", file.name));
            if constexpr (requires { model->warnings; })
                level.warnings.insert(level.warnings.end(), model->warnings.begin(), model->warnings.end());
        };
    };
    if (has_type(file, ".cm")) return request(collisions_, level.collision_models);
    if (!is_drawn_) return {};
    if (has_type(file, ".md5mesh")) return request(meshes_, level.meshes);
    if (has_type(file, ".md5r")) return request(packed_models_, level.packed_models);
    if (!has_type(file, ".ase") && !has_type(file, ".lwo")) return {};
    if (!static_models_)
        static_models_ = generation_.enlist(static_model_owner(level.declarations, settings_));
    return request(*static_models_, level.static_models);
}

void LevelWalk::add_own_files(Level& level, NeedFinder& finder) {
    add_map(level);
    add_world(level, finder);
    add_collision(level, finder);
}

void LevelWalk::load_own_files(Level& level, const DialectRules& rules) {
    NeedFinder finder(level.declarations, rules, settings_);
    add_own_files(level, finder);
}

ImageUses LevelWalk::walk(Level& level, const DialectRules& rules, const std::function<void()>& on_own_files,
                          const std::function<void(const Need&)>& on_need) {
    NeedFinder finder(level.declarations, rules, settings_);
    add_own_files(level, finder);
    on_own_files();
    finder.add_guides(subject_);
    if (level.map) finder.add_entities(*level.map, generation_.options().entity_filter);
    if (level.map && sources_.worlds.empty()) finder.add_materials(level.map->materials, subject_);

    for (std::vector<Need> found = finder.take_needs(); !found.empty(); found = finder.take_needs()) {
        std::vector<std::function<void()>> waits;
        for (const Need& need : found) {
            if (auto wait = need.file ? request_model(*need.file, level, finder) : nullptr) {
                waits.push_back(std::move(wait));
            } else if (need.file && need.kind == NeedKind::model) {
                finder.leave_unfollowed(*need.file);
            }
            on_need(need);
        }
        for (const std::function<void()>& wait : waits) wait();
        std::ranges::move(found, std::back_inserter(level.needs));
    }
    std::ranges::move(finder.take_warnings(), std::back_inserter(level.warnings));
    for (Need& need : level.needs) {
        need.is_followed = finder.is_followed(need);
        if (auto missed = need.file ? missed_on_linux(*need.file) : std::nullopt)
            level.warnings.push_back(std::move(*missed));
    }
    return finder.take_image_uses();
}

}  // namespace urtext::idtech4

#pragma once

#include "idtech4/level/need_finder.hpp"
#include "idtech4/level/owners.hpp"

namespace urtext::idtech4 {

/// Loads a level's own files and its models, which tell what else it needs. Faults that end the load are
/// thrown as a Failure.
class LevelWalk {
public:
    /// Requests the level's own files, so that they load while the declarations do. Unless `is_drawn`, models
    /// are skipped.
    LevelWalk(level::Generation& generation, LevelSources sources, Dialect dialect, bool is_drawn);

    /// `on_own_files` is called once the level has its map, its world and its .cm. `on_need` hears of each
    /// need as soon as it is known.
    ImageUses walk(Level& level, const DialectRules& rules, const std::function<void()>& on_own_files,
                   const std::function<void(const Need&)>& on_need);
    /// Only its map, its world and its .cm.
    void load_own_files(Level& level, const DialectRules& rules);

    const LevelSources& sources() const { return sources_; }

private:
    void add_own(Level& level, NeedKind kind, std::string name, std::optional<FoundFile> file) const;
    void add_own_files(Level& level, NeedFinder& finder);
    void add_map(Level& level);
    void add_world(Level& level, NeedFinder& finder);
    void add_collision(Level& level, NeedFinder& finder);
    /// The result waits for the file and follows its materials. It is empty if the file is no model.
    std::function<void()> request_model(const FoundFile& file, Level& level, NeedFinder& finder);

    level::Generation& generation_;
    LevelSources sources_;
    std::string subject_;
    bool is_drawn_;
    level::LoadSettings settings_;
    level::Enlisted<Proc> procs_;
    level::Enlisted<Md5r> packed_worlds_;
    level::Enlisted<Cm> collisions_;
    level::Enlisted<Md5Mesh> meshes_;
    level::Enlisted<Md5r> packed_models_;
    std::optional<level::Enlisted<StaticModel>> static_models_;
    std::optional<level::Pending<Map>> map_, overlay_;
};

}  // namespace urtext::idtech4

#pragma once

#include "idtech4/level/owners.hpp"
#include "urtext/idtech4/level.hpp"

namespace urtext::idtech4 {

class MaterialTable;

/// What the engine works out from a level's files once it has read them: finished models, and the collision
/// that no file supplies. Each is an asset, whose record depends on all that its materials were asked. Throws
/// a Failure.
class Derivations {
public:
    /// `level` must outlive this, and have loaded what each request is made from.
    Derivations(level::Generation& generation, const LevelSources& sources, Level& level);

    /// If its .cm is missing, broken or stale.
    void request_level_collision();
    void request_finished_world();
    /// It waits for them, since their collision is made from them.
    void finish_static_models();
    /// For each static model that an entity collides with and that has no .cm.
    void request_model_collision();
    /// Puts all that was requested into the level.
    void wait();

private:
    template <class T>
    level::Owner<T> owner_of(level::AssetKind kind, auto make);
    /// The world's file that was loaded, or null.
    const FoundFile* world_file() const;

    level::Generation& generation_;
    const LevelSources& sources_;
    Level& level_;
    Dialect dialect_;
    StaticLoader static_loader_;
    std::shared_ptr<const MaterialTable> materials_;
    std::vector<std::function<void()>> waits_;
};

}  // namespace urtext::idtech4

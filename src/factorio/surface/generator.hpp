// A surface's settings as they act, and the programs that are compiled from them.
#pragma once

#include <functional>
#include <mutex>

#include "factorio/noise/compiler.hpp"
#include "factorio/noise/kernels.hpp"
#include "factorio/surface/chunk.hpp"
#include "factorio/surface/lattice.hpp"

namespace urtext::factorio {

/// Which outputs a program has.
enum class Fields {
    cliff_elevation,
    cliffiness,
    blocking_tiles,  ///< The probabilities of the tiles that cliffs collide with.
    tiles,
    tiles_and_entities,  ///< The tiles' probabilities, then each entity's probability and richness.
};

/// Any number of threads may use it. Faults are thrown as Failures.
class Generator {
public:
    Generator(std::shared_ptr<const Catalog> catalog, Settings settings, const Kernels& kernels);

    const Settings& settings() const { return settings_; }
    const Kernels& kernels() const { return kernels_; }
    const Environment& environment() const { return environment_; }
    /// The tiles that can be generated.
    const Area& bounds() const { return bounds_; }

    /// Null if the surface has no cliffs.
    const CliffPrototype* cliff() const;
    const CliffRule& cliff_rule() const { return cliff_rule_; }
    const std::vector<const TilePrototype*>& tiles() const { return tiles_; }
    bool blocks_cliffs(const TilePrototype& tile) const;
    /// In the order of their groups, up to the last one that has a resource or a crater.
    const std::vector<const EntityPrototype*>& entities() const { return entities_; }
    const Planet& planet() const { return planet_; }

    /// Fails if the game has resources here that the definitions lack.
    void require_resources() const;
    /// Fails with `what`, such as "cliffiness is NaN", if `place` is on the map. Otherwise it does nothing.
    void refuse_value(std::string_view what, Point place) const;

    const Program& program(Fields fields) const;
    Program compile(const std::function<std::vector<NodeId>(Compiler&)>& outputs) const;
    Program compile(std::string_view expression) const;

private:
    void choose_prototypes();
    void check_placement_is_modelled(Fields fields) const;
    std::vector<NodeId> outputs_for(Fields fields, Compiler& compiler) const;

    std::shared_ptr<const Catalog> catalog_;
    Settings settings_;
    const Kernels& kernels_;
    const Planet& planet_;
    Control cliff_sliders_;
    CliffRule cliff_rule_;
    Environment environment_;
    Area bounds_;
    const CliffPrototype* cliff_ = nullptr;
    std::vector<const TilePrototype*> tiles_;
    std::vector<const EntityPrototype*> entities_;

    mutable std::recursive_mutex compiling_;
    mutable TableCache tables_;
    mutable std::map<Fields, Program> programs_;
};

const Generator& generator_of(const Surface& surface);

bool collide(const CollisionLayers& a, const CollisionLayers& b);

}  // namespace urtext::factorio

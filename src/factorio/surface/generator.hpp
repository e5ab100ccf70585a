// A surface's settings as they act, and the programs that are compiled from them.
#pragma once

#include <functional>
#include <mutex>

#include "factorio/noise/compiler.hpp"
#include "factorio/noise/kernels.hpp"
#include "factorio/surface/chunk.hpp"
#include "factorio/surface/lattice.hpp"
#include "factorio/surface/roster.hpp"

namespace urtext::factorio {

/// Which outputs a program has.
enum class Fields {
    cliff_elevation,
    cliffiness,
    blocking_tiles,  ///< The probabilities of the tiles that cliffs collide with.
    tiles,
    entities,   ///< Each one's probability and richness.
    resources,  ///< Their probabilities.
};

/// 1 for an entity that defines none.
NodeId richness_of(const EntityPrototype& entity, Compiler& compiler);

/// Any number of threads may use it. Faults are thrown as Failures.
class Generator {
public:
    Generator(std::shared_ptr<const Catalog> catalog, Settings settings, const Kernels& kernels);

    const Settings& settings() const { return settings_; }
    const Kernels& kernels() const { return kernels_; }
    const Environment& environment() const { return environment_; }
    /// The tiles that can be generated.
    const Area& bounds() const { return bounds_; }
    /// Whether some of its tiles can.
    bool has(Chunk chunk) const {
        const Area part = common_part(chunk.area(), bounds_);
        return part.x0 < part.x1 && part.y0 < part.y1;
    }

    /// Null if the surface has no cliffs.
    const CliffPrototype* cliff() const;
    const CliffRule& cliff_rule() const { return cliff_rule_; }
    const Roster& roster() const;
    const Warnings& warnings() const { return warnings_; }

    /// Fails with `what`, such as "cliffiness is NaN", if `place` is on the map. Otherwise it does nothing.
    void refuse_value(std::string_view what, Point place) const;

    const Program& program(Fields fields) const;
    Program compile(const std::function<std::vector<NodeId>(Compiler&)>& outputs) const;
    Program compile(std::string_view expression) const;

private:
    void add_routes();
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
    Warnings warnings_;

    mutable std::recursive_mutex compiling_;
    mutable std::optional<Roster> roster_;
    mutable TableCache tables_;
    mutable std::map<Fields, Program> programs_;
};

const Generator& generator_of(const Surface& surface);

}  // namespace urtext::factorio

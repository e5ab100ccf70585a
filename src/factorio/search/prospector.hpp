// Where in a circle some entities can stand, and how much of them at most, without making the map.
//
// An entity needs a probability above 0 at its tile, and a resource's amount is its richness there. Tiles,
// rivals, the draw and collisions only take away. So ranges over the entities' own fields rule out most
// chunks, and those fields themselves, which are a small part of a chunk's work, bound the rest closely.
#pragma once

#include "factorio/search/circle.hpp"
#include "factorio/search/trial.hpp"

namespace urtext::factorio {

/// A chunk that has not been ruled out.
struct Prospect {
    Chunk chunk;
    double most;      ///< Of the entities, or of their amount, in its part of the circle.
    double nearest;   ///< None of them is nearer to the centre.
    bool is_sampled;  ///< Prospector::sample() can tell no more.
};

/// For one thread.
class Prospector {
public:
    /// `entities` are indices into the roster.
    Prospector(const Plan& plan, const Circle& circle, std::span<const std::size_t> entities,
               bool weighs_amounts);

    /// Without them, each chunk of the circle is a prospect with no limit.
    bool has_bounds() const { return program_.has_value(); }
    /// In no order.
    std::vector<Prospect> survey(Trial& trial);
    /// Narrows its bounds by the fields at each tile.
    void sample(Trial& trial, Prospect& prospect);

private:
    std::vector<NodeId> fields(Compiler& compiler) const;
    void survey(Trial& trial, const Area& chunks, RangeFinder* ranges, std::vector<Prospect>& found);
    double most_on_tile(std::size_t entity, float probability, float richness) const;

    Circle circle_;
    std::vector<const RosterEntity*> entities_;
    bool weighs_amounts_;
    std::optional<TrialProgram> program_;
};

}  // namespace urtext::factorio

// One seed of a search, and what its conditions share.
#pragma once

#include "core/failure.hpp"
#include "core/tally.hpp"
#include "factorio/noise/seeded_program.hpp"
#include "factorio/surface/placement.hpp"
#include "urtext/factorio/search.hpp"

namespace urtext::factorio {

/// What is the same for all seeds.
struct Plan {
    const Generator& generator() const { return generator_of(surface); }

    const Definitions& definitions;
    const Search& search;
    Surface surface;  ///< Of seed 0.
    Tally& seeds;
};

/// For one thread. Nothing is made for a seed until it is asked for.
class Trial {
public:
    explicit Trial(const Plan& plan) : plan_(plan) {}

    void start(std::uint32_t seed);

    std::uint32_t surface_seed() const { return surface_seed_; }
    const Surface& surface();
    /// Those that stand in the chunk, as indices into the roster with their places.
    struct Find {
        std::size_t entity;
        double x, y, amount;
    };
    std::vector<Find> entities_in(Chunk chunk, bool are_resources_enough);

    /// To be called for each small piece of work, so that a slow seed can be cancelled.
    void pulse();

private:
    const Plan& plan_;
    std::uint32_t surface_seed_ = 0;
    std::optional<Surface> surface_;
    std::optional<World> world_;
    std::optional<Placement> placement_;
    std::size_t chunks_asked_ = 0, pulses_ = 0;
};

/// Some expressions, for the seed on trial. With fast stages they are compiled once for all the seeds that
/// allow it.
class TrialProgram {
public:
    TrialProgram(const Plan& plan, SeededProgram::Outputs outputs);

    SeededProgram& of(Trial& trial);
    /// Whether any of the expressions has a spot_noise of its own.
    bool has_spots() const { return has_spots_; }

private:
    std::unique_ptr<SeededProgram> compiled(const Generator& generator, Seeding seeding) const;

    SeededProgram::Outputs outputs_;
    std::unique_ptr<SeededProgram> fixed_, open_;
    bool has_spots_;
    SeededProgram* present_ = nullptr;
    std::uint32_t seed_ = 0;
};

}  // namespace urtext::factorio

#include "factorio/search/trial.hpp"

namespace urtext::factorio {

void Trial::start(std::uint32_t seed) {
    surface_seed_ = plan_.surface.settings().surface_seed + seed;
    placement_.reset();
    world_.reset();
    surface_.reset();
    chunks_asked_ = pulses_ = 0;
}

const Surface& Trial::surface() {
    if (!surface_) {
        Settings settings = plan_.surface.settings();
        settings.surface_seed = surface_seed_;
        settings.changed_keys.clear();  // They were checked before the first seed.
        surface_ = unwrap(Surface::create(plan_.definitions, std::move(settings)));
    }
    return *surface_;
}

std::vector<Trial::Find> Trial::entities_in(Chunk chunk, bool are_resources_enough) {
    // A World keeps all that it has worked out, and a wide circle would fill the memory.
    constexpr std::size_t chunks_of_one_world = 2048;
    const Generator& generator = generator_of(surface());
    if (chunks_asked_++ % chunks_of_one_world == 0) {
        placement_.reset();
        placement_.emplace(world_.emplace(generator));
    }
    pulse();
    const RosterEntity* const first = generator.roster().entities.data();
    std::vector<Find> found;
    for (const PlacedEntity& entity :
         are_resources_enough ? placement_->resources(chunk) : placement_->everything(chunk).entities)
        found.push_back({static_cast<std::size_t>(entity.prototype - first), in_tiles(entity.x),
                         in_tiles(entity.y), 1.0 * entity.amount});
    return found;
}

void Trial::pulse() {
    constexpr std::size_t pulses_between_reports = 128;
    if (++pulses_ % pulses_between_reports == 0) plan_.seeds.add(0);
}

TrialProgram::TrialProgram(const Plan& plan, SeededProgram::Outputs outputs)
    : outputs_(std::move(outputs)),
      fixed_(compiled(plan.generator(), Seeding::fixed)),
      has_spots_(!fixed_->program().spots.empty()) {
    if (!plan.search.fast_stages) return;
    // The expressions are sound, so a fault here only means that the seed goes where no term can.
    Result<std::unique_ptr<SeededProgram>> open =
        guarded({}, [&] { return compiled(plan.generator(), Seeding::open); });
    if (open) open_ = std::move(*open);
}

std::unique_ptr<SeededProgram> TrialProgram::compiled(const Generator& generator, Seeding seeding) const {
    return std::make_unique<SeededProgram>(generator.environment(), seeding, outputs_, generator.kernels());
}

SeededProgram& TrialProgram::of(Trial& trial) {
    if (present_ != nullptr && seed_ == trial.surface_seed()) return *present_;
    present_ = nullptr;
    seed_ = trial.surface_seed();
    const bool is_open = open_ && open_->take_seed(seed_);
    if (!is_open) fixed_ = compiled(generator_of(trial.surface()), Seeding::fixed);
    present_ = (is_open ? open_ : fixed_).get();
    return *present_;
}

}  // namespace urtext::factorio

// The entities that stand in a circle. Only chunks that the prospector cannot rule out are made.
#include "core/typed_text.hpp"
#include "factorio/search/gauge.hpp"
#include "factorio/search/prospector.hpp"

namespace urtext::factorio {
namespace {

class EntityGauge : public Gauge {
public:
    EntityGauge(const Plan& plan, const Condition& condition)
        : Gauge(plan, condition),
          entities_(entities_called(plan.generator(), condition.expression)),
          are_resources_(std::ranges::all_of(entities_,
                                             [&](std::size_t entity) {
                                                 return plan.generator().roster().entities[entity].kind ==
                                                        EntityKind::resource;
                                             })),
          prospector_(plan, circle_, entities_, weighs_amounts()) {
        if (weighs_amounts() && !are_resources_)
            fail(ErrorCode::invalid_argument, {}, "only resources have an amount; write count({})",
                 condition.expression);
        plan.generator().program(Fields::entities);
    }

    double seconds() const override {
        return 5e-3 + chunk_count() * (prospector_.has_bounds() ? 2e-5 : 5e-4);
    }

protected:
    bool weighs_amounts() const { return condition_.measure == Condition::Measure::amount; }

    /// The same list for both stages of a seed, so that nothing is sampled twice.
    std::span<Prospect> prospects(Trial& trial) {
        if (surveyed_ != trial.surface_seed()) {
            surveyed_.reset();
            prospects_ = prospector_.survey(trial);
            std::ranges::sort(prospects_, {}, [&](const Prospect& one) {
                return std::tuple(rank_of(one), one.nearest, one.chunk);
            });
            surveyed_ = trial.surface_seed();
        }
        return prospects_;
    }

    void for_each_standing(Trial& trial, Prospect& prospect, const auto& visit) {
        prospector_.sample(trial, prospect);
        if (prospect.most == 0) return;
        for (const Trial::Find& one : trial.entities_in(prospect.chunk, are_resources_)) {
            if (std::ranges::binary_search(entities_, one.entity) && circle_.has_on_map(one.x, one.y))
                visit(one);
        }
    }

    const std::vector<std::size_t> entities_;
    const bool are_resources_;
    Prospector prospector_;

private:
    /// The least is looked at first.
    virtual double rank_of(const Prospect& prospect) const = 0;

    std::vector<Prospect> prospects_;
    std::optional<std::uint32_t> surveyed_;
};

/// A count or an amount.
class TotalGauge final : public EntityGauge {
public:
    using EntityGauge::EntityGauge;

    bool has_fast_stage() const override { return prospector_.has_bounds() && !can_meet(0, 0); }

    bool may_meet(Trial& trial) override {
        const std::span<Prospect> all = prospects(trial);
        const std::vector<double> unseen = most_from_each(all);
        double sampled = 0;
        for (std::size_t i = 0; i < all.size() && !can_meet(0, sampled); ++i) {
            if (!can_meet(0, sampled + unseen[i])) return false;
            prospector_.sample(trial, all[i]);
            sampled += all[i].most;
        }
        return can_meet(0, sampled);
    }

private:
    double rank_of(const Prospect& prospect) const override { return -prospect.most; }

    /// The most in each prospect and those after it.
    static std::vector<double> most_from_each(std::span<const Prospect> all) {
        std::vector<double> most(all.size() + 1);
        for (std::size_t i = all.size(); i-- > 0;) most[i] = most[i + 1] + all[i].most;
        return most;
    }

    double value_for(Trial& trial) override {
        const std::span<Prospect> all = prospects(trial);
        if (has_fast_stage()) {
            for (Prospect& prospect : all) prospector_.sample(trial, prospect);
        }
        const std::vector<double> unseen = most_from_each(all);
        double total = 0;
        for (std::size_t i = 0; i < all.size() && can_meet(total, total + unseen[i]); ++i)
            for_each_standing(trial, all[i],
                              [&](const Trial::Find& one) { total += weighs_amounts() ? one.amount : 1; });
        return total;
    }
};

class DistanceGauge final : public EntityGauge {
public:
    using EntityGauge::EntityGauge;

    bool has_fast_stage() const override { return prospector_.has_bounds() && !can_meet(HUGE_VAL, HUGE_VAL); }

    bool may_meet(Trial& trial) override {
        return std::ranges::any_of(prospects(trial), [&](Prospect& prospect) {
            if (can_meet(prospect.nearest, HUGE_VAL)) prospector_.sample(trial, prospect);
            return can_meet(prospect.nearest, HUGE_VAL);
        });
    }

private:
    double rank_of(const Prospect& prospect) const override { return prospect.nearest; }

    double value_for(Trial& trial) override {
        double least = HUGE_VAL;
        const auto matters = [&](const Prospect& prospect) {
            return prospect.nearest < least && can_meet(prospect.nearest, least);
        };
        for (Prospect& prospect : prospects(trial)) {
            if (matters(prospect)) prospector_.sample(trial, prospect);
            if (!matters(prospect)) continue;
            for_each_standing(trial, prospect, [&](const Trial::Find& one) {
                least = std::min(least, std::sqrt(circle_.squared_distance(one.x, one.y)));
            });
        }
        return least;
    }
};

}  // namespace

std::unique_ptr<Gauge> entity_gauge(const Plan& plan, const Condition& condition) {
    if (condition.measure == Condition::Measure::distance)
        return std::make_unique<DistanceGauge>(plan, condition);
    return std::make_unique<TotalGauge>(plan, condition);
}

}  // namespace urtext::factorio

// What measures one condition, for one seed after another.
#pragma once

#include "factorio/search/circle.hpp"
#include "factorio/search/trial.hpp"

namespace urtext::factorio {

/// For one thread. Faults are thrown as Failures, and those that do not depend on the seed when it is made.
class Gauge {
public:
    Gauge(const Plan& plan, const Condition& condition);
    Gauge(const Gauge&) = delete;
    Gauge& operator=(const Gauge&) = delete;
    virtual ~Gauge() = default;

    /// Nothing unless the value meets the condition.
    std::optional<double> measure(Trial& trial) {
        const double value = value_for(trial);
        return can_meet(value, value) ? std::optional(value) : std::nullopt;
    }
    /// A rough guess of a seed's time, for ordering the stages until they have been timed.
    virtual double seconds() const = 0;

    virtual bool has_fast_stage() const { return false; }
    /// The fast stage: false only if measure() would give nothing.
    virtual bool may_meet(Trial& /*trial*/) { return true; }

protected:
    /// Whether some value from `low` to `high` meets the condition.
    bool can_meet(double low, double high) const;
    double chunk_count() const { return static_cast<double>(ChunkRange(circle_.around()).size()); }

    const Plan& plan_;
    const Condition& condition_;
    const Circle circle_;

private:
    /// It may stop as soon as the condition cannot be met, and then gives a value that does not meet it.
    virtual double value_for(Trial& trial) = 0;
};

std::unique_ptr<Gauge> gauge_for(const Plan& plan, const Condition& condition);

std::unique_ptr<Gauge> terrain_gauge(const Plan& plan, const Condition& condition);
std::unique_ptr<Gauge> entity_gauge(const Plan& plan, const Condition& condition);
std::unique_ptr<Gauge> spot_gauge(const Plan& plan, const Condition& condition);

/// The surface's entities that a name or a word such as "trees" stands for, as indices into its roster.
std::vector<std::size_t> entities_called(const Generator& generator, const std::string& name);

}  // namespace urtext::factorio

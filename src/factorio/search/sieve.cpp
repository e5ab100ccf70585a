#include "factorio/search/sieve.hpp"

#include <chrono>

namespace urtext::factorio {

Sieve::Sieve(const Plan& plan) : trial_(plan), measured_(plan.search.conditions.size()) {
    constexpr double gain_of_a_fast_stage = 30;
    for (const Condition& condition : plan.search.conditions) {
        const std::size_t index = gauges_.size();
        const Gauge& gauge = *gauges_.emplace_back(gauge_for(plan, condition));
        if (gauge.has_fast_stage()) stages_.push_back({index, true, gauge.seconds() / gain_of_a_fast_stage});
        stages_.push_back({index, false, gauge.seconds()});
    }
    reorder();
}

void Sieve::reorder() {
    std::ranges::stable_sort(stages_, {}, [](const Pass& stage) { return stage.seconds / stage.drops; });
}

bool Sieve::run(const Pass& stage) {
    Gauge& gauge = *gauges_[stage.condition];
    if (stage.is_fast) return gauge.may_meet(trial_);
    const std::optional<double> value = gauge.measure(trial_);
    if (value) measured_[stage.condition] = *value;
    return value.has_value();
}

bool Sieve::passes(std::uint32_t seed) {
    using Clock = std::chrono::steady_clock;
    trial_.start(seed);
    if (stages_.size() == 1) return run(stages_[0]);
    std::map<std::size_t, Error> faults;
    Clock::time_point before = Clock::now();
    for (Pass& stage : stages_) {
        Result<bool> is_kept = guarded({}, [&] { return run(stage); });
        const Clock::time_point now = Clock::now();
        stage.seconds += std::chrono::duration<double>(now - std::exchange(before, now)).count();
        if (!is_kept) {
            if (is_fatal(is_kept.error())) throw Failure(is_kept.error());
            faults.try_emplace(stage.condition, std::move(is_kept.error()));
        } else if (!*is_kept) {
            ++stage.drops;
            return false;
        }
    }
    if (!faults.empty()) throw Failure(faults.begin()->second);
    return true;
}

}  // namespace urtext::factorio

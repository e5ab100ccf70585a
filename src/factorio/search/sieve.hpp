#pragma once

#include "factorio/search/gauge.hpp"

namespace urtext::factorio {

/// Tries seeds against all of a search's conditions, on one thread. It times its stages, and runs those first
/// that have dropped the most seeds for their time. No answer depends on that order.
class Sieve {
public:
    explicit Sieve(const Plan& plan);

    /// A fault in one condition is thrown only if no other drops the seed.
    bool passes(std::uint32_t seed);
    /// Of the last seed, if it passed.
    const std::vector<double>& measured() const { return measured_; }

    void reorder();

private:
    struct Pass {
        std::size_t condition;
        bool is_fast;
        double seconds;
        double drops = 1;
    };

    bool run(const Pass& stage);

    Trial trial_;
    std::vector<std::unique_ptr<Gauge>> gauges_;
    std::vector<Pass> stages_;
    std::vector<double> measured_;
};

}  // namespace urtext::factorio

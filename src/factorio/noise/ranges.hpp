// Bounds on what a program gives anywhere in a box, without running it.
//
// They hold for the f32 values themselves. Rounding never swaps two numbers, so an operation that is
// monotonic is bounded by its own results at the ends of its operands' ranges. What has no known bound is
// `anything`.
#pragma once

#include <cmath>

#include "factorio/noise/program.hpp"

namespace urtext::factorio {

class Evaluator;

/// By default anything, which alone includes NaN.
struct ValueRange {
    bool is_anything() const { return low == -HUGE_VALF && high == HUGE_VALF; }

    float low = -HUGE_VALF, high = HUGE_VALF;
    bool is_unsigned = false;  ///< It does not even hold -0, which the game's power takes for a huge number.
};

/// From `low` to `high`, or anything if one of them is NaN.
ValueRange range_between(float low, float high);

/// One layer of basis noise is highest halfway along a cell's side: 4.2 * 0.75^3, or 1.772.
constexpr float highest_basis_noise = 1.78f;
/// As its argument rises, the game's logarithm never falls back by this, nor its power of two by this share.
constexpr float power_wobble = 0.002f;

/// For one thread.
class RangeFinder {
public:
    explicit RangeFinder(const Program& program) : program_(program), registers_(program.register_count) {}

    /// With the program's evaluator the bounds hold for its present seed, and otherwise for all seeds.
    void run(ValueRange x, ValueRange y, Evaluator* evaluator = nullptr);
    ValueRange output(std::size_t index) const { return registers_[program_.outputs[index]]; }

private:
    const Program& program_;
    std::vector<ValueRange> registers_, constants_;
};

}  // namespace urtext::factorio

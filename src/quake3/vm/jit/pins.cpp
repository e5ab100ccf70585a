#include "quake3/vm/jit/pins.hpp"

#include <algorithm>
#include <map>

namespace urtext::quake3::vm {
namespace {

struct Use {
    std::int64_t weight = 0;
    bool as_float = false;
};

std::map<std::int32_t, Use> uses_in_loops(std::span<const Step> steps, std::int32_t first_step) {
    std::vector<int> loop_changes(steps.size() + 1);
    for (std::int32_t i = 0; i < std::ssize(steps); ++i) {
        if (!jumps_directly(steps[i].action) || steps[i].extra > first_step + i) continue;
        ++loop_changes[steps[i].extra - first_step];
        --loop_changes[i + 1];
    }
    std::map<std::int32_t, Use> uses;
    int loops = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        loops += loop_changes[i];
        for (const Operand& operand : {steps[i].a, steps[i].b}) {
            // A store to just below the frame could reach the first word, unnoticed.
            if (loops == 0 || !operand.is_local() || operand.slot == 0) continue;
            uses[operand.slot].weight += std::int64_t{1} << 3 * std::min(loops, 8);
            uses[operand.slot].as_float |= takes_floats(steps[i].action);
        }
    }
    return uses;
}

std::vector<std::int32_t> busiest(const std::map<std::int32_t, Use>& uses, bool as_float, std::size_t most) {
    std::vector<std::int32_t> locals;
    for (const auto& [offset, use] : uses) {
        if (use.as_float == as_float) locals.push_back(offset);
    }
    std::ranges::sort(locals, {},
                      [&](std::int32_t offset) { return std::pair(-uses.at(offset).weight, offset); });
    locals.resize(std::min(locals.size(), most));
    return locals;
}

// One backward pass of liveness. Returns whether anything changed.
bool spread_needs(std::span<const Step> steps, std::int32_t first_step, Pins& pins,
                  std::vector<PinSet>& needed_before) {
    const auto set_of = [&](const Operand& operand) { return (1U << (pins.find(operand) + 1)) >> 1; };
    bool changed = false;
    for (std::size_t i = steps.size(); i-- > 0;) {
        const Step& step = steps[i];
        unsigned after =
            step.action == Action::jump || step.action == Action::leave ? 0 : needed_before[i + 1];
        if (jumps_directly(step.action)) after |= needed_before[step.extra - first_step];
        pins.needed_after[i] = static_cast<PinSet>(after);

        const unsigned before =
            (is_barrier(step.action) ? 0 : after & ~set_of(step.out)) | set_of(step.a) | set_of(step.b);
        changed = std::exchange(needed_before[i], static_cast<PinSet>(before)) != before || changed;
    }
    return changed;
}

}  // namespace

Pins choose_pins(const Program& program, const TranslatedProcedure& procedure, std::size_t most_integers,
                 std::size_t most_floats) {
    const auto steps = program.steps_of(procedure);
    Pins none{{}, 0, std::vector<PinSet>(steps.size())};
    if (procedure.has_computed_jump) return none;

    const std::map<std::int32_t, Use> uses = uses_in_loops(steps, procedure.first_step);
    Pins pins{busiest(uses, false, most_integers), 0, none.needed_after};
    pins.integers = static_cast<int>(pins.locals.size());
    std::ranges::copy(busiest(uses, true, most_floats), std::back_inserter(pins.locals));
    std::vector<PinSet> needed_before(steps.size() + 1);
    // Liveness in a compiler's output converges in one pass for each level of loops. Code that takes longer
    // gets no pins, which keeps the time linear.
    constexpr int most_passes = 12;
    for (int pass = 0; pass < most_passes && !pins.locals.empty(); ++pass) {
        if (!spread_needs(steps, procedure.first_step, pins, needed_before)) return pins;
    }
    return none;
}

}  // namespace urtext::quake3::vm

// Cliffs, water and expressions in a circle.
#include "core/typed_text.hpp"
#include "factorio/search/gauge.hpp"

namespace urtext::factorio {
namespace {

class CliffGauge final : public Gauge {
public:
    using Gauge::Gauge;

    double seconds() const override {
        return 1e-3 + chunk_count() * (plan_.search.stage == Stage::queue ? 3e-6 : 5e-5);
    }

private:
    double value_for(Trial& trial) override {
        double count = 0;
        CliffOptions options{plan_.search.stage, 1};
        options.progress = plan_.seeds.repeater();
        const auto add = [&](std::span<const Cliff> cliffs, std::int32_t /*y_reached*/) {
            count += static_cast<double>(std::ranges::count_if(
                cliffs, [&](const Cliff& cliff) { return circle_.has(cliff.x, cliff.y); }));
            return can_meet(count, HUGE_VAL);
        };
        unwrap(stream_cliffs(trial.surface(), circle_.around(), options, add));
        return count;
    }
};

/// The map's tiles in a circle, at multiples of a step, a chunk at a time.
class CircleSamples {
public:
    CircleSamples(const Circle& circle, std::int32_t step, Trial& trial)
        : circle_(circle), step_(step), chunks_(circle.around()), trial_(trial) {
        const Area area = circle.around();
        for (std::int32_t y = area.y0; y < area.y1; ++y) {
            const auto half = static_cast<std::int32_t>(
                std::sqrt(1.0 * circle.radius * circle.radius - 1.0 * (y - circle.y) * (y - circle.y)));
            const auto multiples_to = [&](std::int32_t x) { return std::floor(1.0 * x / step); };
            const std::int32_t first = std::max(circle.x - half, area.x0);
            const std::int32_t last = std::min(circle.x + half, area.x1 - 1);
            if (y % step == 0 && first <= last) total_ += multiples_to(last) - multiples_to(first - 1);
        }
    }

    double total() const { return total_; }
    const Batch& batch() const { return batch_; }
    /// The batch's lanes that lie in the circle.
    const std::vector<std::uint16_t>& lanes() const { return lanes_; }

    /// Moves to the next chunk that has samples. False at the end.
    bool next() {
        lanes_.clear();
        while (lanes_.empty() && next_ < chunks_.size()) {
            sample(chunks_[next_++]);
            trial_.pulse();
        }
        return !lanes_.empty();
    }

private:
    // A whole grid is the faster way to every tile.
    void sample(Chunk chunk) {
        if (step_ == 1) {
            batch_ = Batch(chunk.tiles());
        } else {
            batch_.start(Batch::Shape::sites, chunk.tiles());
        }
        const Area part = common_part(chunk.area(), circle_.map);
        const auto rounded_up = [&](std::int32_t offset) { return (offset + step_ - 1) / step_ * step_; };
        const std::int32_t first_column = rounded_up(part.x0 - chunk.left());
        for (std::int32_t row = rounded_up(part.y0 - chunk.top()); row < part.y1 - chunk.top();
             row += step_) {
            for (std::int32_t column = first_column; column < part.x1 - chunk.left(); column += step_) {
                if (!circle_.has(chunk.left() + column, chunk.top() + row)) continue;
                lanes_.push_back(static_cast<std::uint16_t>(step_ == 1 ? Chunk::index_of_tile(column, row)
                                                                       : batch_.count));
                if (step_ != 1) batch_.add(static_cast<float>(column), static_cast<float>(row));
            }
        }
        if (step_ != 1) batch_.finish();
    }

    Circle circle_;
    std::int32_t step_;
    ChunkRange chunks_;
    Trial& trial_;
    std::size_t next_ = 0;
    double total_ = 0;
    Batch batch_;
    std::vector<std::uint16_t> lanes_;
};

class SamplingGauge : public Gauge {
public:
    SamplingGauge(const Plan& plan, const Condition& condition) : Gauge(plan, condition) {
        Trial idle(plan);
        if (samples_for(idle).total() == 0)
            fail(ErrorCode::invalid_argument, {},
                 "no tile within {} of the centre is on the map and at a multiple of the step {}",
                 condition.radius, plan.search.step);
    }

    double seconds() const override {
        return chunk_count() * (2e-6 + 4e-5 / plan_.search.step / plan_.search.step);
    }

protected:
    CircleSamples samples_for(Trial& trial) const { return {circle_, plan_.search.step, trial}; }

    /// `count_in_batch()` tells how many of the present samples have the quality.
    double share_of(CircleSamples& samples, const auto& count_in_batch) const {
        double counted = 0;
        double unseen = samples.total();
        while (can_meet(counted / samples.total(), (counted + unseen) / samples.total()) && samples.next()) {
            counted += static_cast<double>(count_in_batch());
            unseen -= static_cast<double>(samples.lanes().size());
        }
        return counted / samples.total();
    }
};

class WaterGauge final : public SamplingGauge {
public:
    using SamplingGauge::SamplingGauge;

    double seconds() const override { return 1e-3 + SamplingGauge::seconds(); }

private:
    double value_for(Trial& trial) override {
        CircleSamples samples = samples_for(trial);
        Terrain terrain(generator_of(trial.surface()));
        return share_of(samples, [&] {
            const TileSet wet = terrain.find_blocking_tiles(samples.batch());
            return wet.none()
                       ? 0
                       : std::ranges::count_if(samples.lanes(), [&](std::size_t lane) { return wet[lane]; });
        });
    }
};

class ExpressionGauge final : public SamplingGauge {
public:
    ExpressionGauge(const Plan& plan, const Condition& condition)
        : SamplingGauge(plan, condition),
          definition_(Source{condition.expression}),
          program_(plan, [this](Compiler& compiler) { return std::vector{compiler.compile(definition_)}; }) {}

private:
    const float* evaluate(Trial& trial, const CircleSamples& samples) {
        Evaluator& evaluator = program_.of(trial).evaluator();
        evaluator.run(samples.batch());
        const float* const values = evaluator.output(0);
        for (const std::size_t lane : samples.lanes()) {
            if (std::isnan(values[lane]))
                generator_of(trial.surface())
                    .refuse_value(quote(condition_.expression) + " is NaN",
                                  position_of(samples.batch(), lane));
        }
        return values;
    }

    double value_for(Trial& trial) override {
        CircleSamples samples = samples_for(trial);
        if (condition_.measure == Condition::Measure::share) {
            return share_of(samples, [&] {
                const float* const values = evaluate(trial, samples);
                return std::ranges::count_if(samples.lanes(),
                                             [&](std::size_t lane) { return values[lane] > 0; });
            });
        }
        double least = HUGE_VAL;
        double greatest = -HUGE_VAL;
        double sum = 0;
        const bool is_least = condition_.measure == Condition::Measure::least;
        const bool is_greatest = condition_.measure == Condition::Measure::greatest;
        while (can_meet(is_greatest ? greatest : -HUGE_VAL, is_least ? least : HUGE_VAL) && samples.next()) {
            const float* const values = evaluate(trial, samples);
            for (const std::size_t lane : samples.lanes()) {
                least = std::min(least, f64(values[lane]));
                greatest = std::max(greatest, f64(values[lane]));
                sum += f64(values[lane]);
            }
        }
        if (is_least) return least;
        if (is_greatest) return greatest;
        if (std::isnan(sum))
            fail(ErrorCode::unsupported, {},
                 "{} is both inf and -inf with surface seed {}, so its mean is NaN",
                 quote(condition_.expression), trial.surface_seed());
        return sum / samples.total();
    }

    Definition definition_;
    TrialProgram program_;
};

}  // namespace

std::unique_ptr<Gauge> terrain_gauge(const Plan& plan, const Condition& condition) {
    if (condition.measure == Condition::Measure::cliffs) return std::make_unique<CliffGauge>(plan, condition);
    if (condition.measure == Condition::Measure::water) return std::make_unique<WaterGauge>(plan, condition);
    return std::make_unique<ExpressionGauge>(plan, condition);
}

}  // namespace urtext::factorio

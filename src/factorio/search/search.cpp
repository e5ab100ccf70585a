#include "urtext/factorio/search.hpp"

#include <mutex>
#include <utility>

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "core/typed_text.hpp"
#include "factorio/surface/chunk.hpp"
#include "factorio/surface/terrain.hpp"
#include "factorio/surface/worker_pool.hpp"

namespace urtext::factorio {
namespace {

/// Whether some value from `low` to `high` meets the condition.
bool can_meet(const Condition& condition, double low, double high) {
    const double bound = condition.bound;
    switch (condition.comparison) {
        case Condition::Comparison::less: return low < bound;
        case Condition::Comparison::less_or_equal: return low <= bound;
        case Condition::Comparison::equal: return low <= bound && bound <= high;
        case Condition::Comparison::unequal: return low < bound || high > bound;
        case Condition::Comparison::greater_or_equal: return high >= bound;
        case Condition::Comparison::greater: return high > bound;
    }
    return false;
}

struct Circle {
    bool has(double px, double py) const {
        return (px - x) * (px - x) + (py - y) * (py - y) <= 1.0 * radius * radius;
    }
    /// The part of the square around it that lies on the map.
    Area around() const { return common_part({x - radius, y - radius, x + radius + 1, y + radius + 1}, map); }

    std::int32_t x, y, radius;
    Area map;
};

double count_cliffs(const Surface& surface, const Condition& condition, const Circle& circle, Stage stage,
                    Tally& seeds) {
    double count = 0;
    CliffOptions options{stage, 1};
    options.progress = seeds.repeater();
    unwrap(stream_cliffs(surface, circle.around(), options,
                         [&](std::span<const Cliff> cliffs, std::int32_t /*y_reached*/) {
                             count += static_cast<double>(std::ranges::count_if(
                                 cliffs, [&](const Cliff& cliff) { return circle.has(cliff.x, cliff.y); }));
                             return can_meet(condition, count, HUGE_VAL);
                         }));
    return count;
}

/// The map's tiles in a circle, at multiples of a step, a chunk at a time.
class CircleSamples {
public:
    CircleSamples(const Circle& circle, std::int32_t step, Tally& seeds)
        : circle_(circle), step_(step), chunks_(circle.around()), seeds_(seeds) {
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
        constexpr std::size_t chunks_between_reports = 256;
        lanes_.clear();
        while (lanes_.empty() && next_ < chunks_.size()) {
            sample(chunks_[next_++]);
            if (next_ % chunks_between_reports == 0) seeds_.add(0);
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
    Tally& seeds_;
    std::size_t next_ = 0;
    double total_ = 0;
    Batch batch_;
    std::vector<std::uint16_t> lanes_;
};

/// `count_in_batch()` tells how many of the present samples have the quality.
double share_of(const Condition& condition, CircleSamples& samples, const auto& count_in_batch) {
    double counted = 0;
    double unseen = samples.total();
    while (can_meet(condition, counted / samples.total(), (counted + unseen) / samples.total()) &&
           samples.next()) {
        counted += static_cast<double>(count_in_batch());
        unseen -= static_cast<double>(samples.lanes().size());
    }
    return counted / samples.total();
}

double measure_expression(const Generator& generator, const Condition& condition, CircleSamples& samples) {
    const Program program = generator.compile(condition.expression);
    Evaluator evaluator(program, generator.kernels());
    const auto evaluate = [&] {
        evaluator.run(samples.batch());
        const float* const values = evaluator.output(0);
        for (const std::size_t lane : samples.lanes()) {
            if (std::isnan(values[lane]))
                generator.refuse_value(quote(condition.expression) + " is NaN",
                                       position_of(samples.batch(), lane));
        }
        return values;
    };
    if (condition.measure == Condition::Measure::share) {
        return share_of(condition, samples, [&] {
            const float* const values = evaluate();
            return std::ranges::count_if(samples.lanes(), [&](std::size_t lane) { return values[lane] > 0; });
        });
    }
    double least = HUGE_VAL;
    double greatest = -HUGE_VAL;
    double sum = 0;
    const bool is_least = condition.measure == Condition::Measure::least;
    const bool is_greatest = condition.measure == Condition::Measure::greatest;
    while (can_meet(condition, is_greatest ? greatest : -HUGE_VAL, is_least ? least : HUGE_VAL) &&
           samples.next()) {
        const float* const values = evaluate();
        for (const std::size_t lane : samples.lanes()) {
            least = std::min(least, f64(values[lane]));
            greatest = std::max(greatest, f64(values[lane]));
            sum += f64(values[lane]);
        }
    }
    if (is_least) return least;
    if (is_greatest) return greatest;
    if (std::isnan(sum))
        fail(ErrorCode::unsupported, {}, "{} is both inf and -inf with surface seed {}, so its mean is NaN",
             quote(condition.expression), generator.settings().surface_seed);
    return sum / samples.total();
}

/// Stops as soon as the condition cannot be met, and then returns a value that does not meet it.
double measure(const Surface& surface, const Condition& condition, const Search& search, Tally& seeds) {
    const Circle circle{search.center_x, search.center_y, condition.radius, generator_of(surface).bounds()};
    if (condition.measure == Condition::Measure::cliffs)
        return count_cliffs(surface, condition, circle, search.stage, seeds);
    CircleSamples samples(circle, search.step, seeds);
    if (samples.total() == 0)
        fail(ErrorCode::invalid_argument, {},
             "no tile within {} of the centre is on the map and at a multiple of the step {}",
             condition.radius, search.step);
    if (condition.measure != Condition::Measure::water)
        return measure_expression(generator_of(surface), condition, samples);
    Terrain terrain(generator_of(surface));
    return share_of(condition, samples, [&] {
        const TileSet wet = terrain.find_blocking_tiles(samples.batch());
        return wet.none()
                   ? 0
                   : std::ranges::count_if(samples.lanes(), [&](std::size_t lane) { return wet[lane]; });
    });
}

void check_search(const Search& search, const Surface& surface) {
    if (search.first_seed > search.last_seed || search.stride == 0)
        fail(ErrorCode::invalid_argument, {}, "there are no seeds from {} to {} in steps of {}",
             search.first_seed, search.last_seed, search.stride);
    if (search.step < 1 || chunk_side % search.step != 0)
        fail(ErrorCode::invalid_argument, {}, "step: found {}, expected 1, 2, 4, 8, 16 or 32", search.step);
    ChunkRange({search.center_x, search.center_y, search.center_x, search.center_y}).size();
    // Check every condition now: the search may not reach a later one for hours.
    for (const Condition& condition : search.conditions) {
        if (condition.radius < 1 || std::cmp_greater(condition.radius, limits::search_radius))
            fail(ErrorCode::invalid_argument, {}, "radius: found {}, expected 1 to {}", condition.radius,
                 limits::search_radius);
        if (condition.measure > Condition::Measure::water) unwrap(surface.compile(condition.expression));
    }
}

SeedResult try_seed(const Definitions& definitions, Settings settings, const Search& search,
                    std::uint32_t seed, Tally& seeds) {
    settings.surface_seed += seed;
    settings.changed_keys.clear();  // They were checked before the first seed.
    const Surface surface = unwrap(Surface::create(definitions, std::move(settings)));
    SeedResult result{seed, true};
    for (const Condition& condition : search.conditions) {
        const double value = measure(surface, condition, search, seeds);
        if (!can_meet(condition, value, value)) return {seed, false};
        result.measured.push_back(value);
    }
    return result;
}

/// Hands out the seeds' indices, and passes their results on in that order.
class SeedOrder {
public:
    SeedOrder(std::uint64_t count, const std::function<bool(const SeedResult&)>& sink)
        : count_(count), sink_(sink) {}

    std::optional<std::uint64_t> take() {
        const std::scoped_lock lock(mutex_);
        return taken_ < count_ ? std::optional(taken_++) : std::nullopt;
    }

    void finish(std::uint64_t index, Result<SeedResult> result) {
        const std::scoped_lock lock(mutex_);
        waiting_.emplace(index, std::move(result));
        while (given_ < count_ && waiting_.contains(given_)) {
            // Clear the count first, so that the search ends if the sink or unwrap() throws.
            const std::uint64_t count = std::exchange(count_, 0);
            if (sink_(unwrap(std::move(waiting_.extract(given_++).mapped())))) count_ = count;
        }
    }

private:
    std::mutex mutex_;
    std::uint64_t count_, taken_ = 0, given_ = 0;
    const std::function<bool(const SeedResult&)>& sink_;
    std::map<std::uint64_t, Result<SeedResult>> waiting_;
};

}  // namespace

Record to_record(const SeedResult& hit) {
    return {Field{"seed", hit.seed}, Field{"measured", to_list(hit.measured)}};
}

Result<void> search_seeds(const Definitions& definitions, const Settings& settings, const Search& search,
                          const std::function<bool(const SeedResult&)>& sink) {
    return guarded({}, [&] {
        check_search(search, unwrap(Surface::create(definitions, settings)));
        const std::uint64_t count = std::uint64_t{search.last_seed - search.first_seed} / search.stride + 1;
        Tally seeds(search.progress, count);
        const std::function<bool(const SeedResult&)> counting = [&](const SeedResult& result) {
            seeds.add();
            return sink(result);
        };
        SeedOrder order(count, counting);
        const unsigned threads = worker_count(search.jobs);
        parallel_for(threads, threads, [&](std::size_t /*thread*/) {
            while (const std::optional<std::uint64_t> index = order.take()) {
                const auto seed = static_cast<std::uint32_t>(search.first_seed + *index * search.stride);
                order.finish(*index, guarded({}, [&] {
                    return try_seed(definitions, settings, search, seed, seeds);
                }));
            }
        });
    });
}

}  // namespace urtext::factorio

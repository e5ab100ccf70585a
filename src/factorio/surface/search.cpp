#include <mutex>
#include <utility>

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "factorio/surface/chunk.hpp"
#include "factorio/surface/measurement.hpp"
#include "factorio/surface/worker_pool.hpp"

namespace urtext::factorio {
namespace {

void check_search(const Search& search, const Surface& surface) {
    if (search.first_seed > search.last_seed || search.stride == 0)
        fail(ErrorCode::invalid_argument, {}, "there are no seeds from {} to {} in steps of {}",
             search.first_seed, search.last_seed, search.stride);
    if (search.step < 1 || chunk_side % search.step != 0)
        fail(ErrorCode::invalid_argument, {}, "step: found {}, expected 1, 2, 4, 8, 16 or 32", search.step);
    ChunkRange({search.center_x, search.center_y, search.center_x, search.center_y}).size();
    // A later condition may not be tried for hours.
    for (const Condition& condition : search.conditions) {
        if (condition.radius < 1 || condition.radius > static_cast<std::int32_t>(limits::search_radius))
            fail(ErrorCode::invalid_argument, {}, "radius: found {}, expected 1 to {}", condition.radius,
                 limits::search_radius);
        if (condition.measure > Condition::Measure::water) unwrap(surface.compile(condition.expression));
    }
}

SeedResult try_seed(const Definitions& definitions, Settings settings, const Search& search,
                    std::uint32_t seed) {
    settings.surface_seed += seed;
    settings.changed_keys.clear();  // They were checked before the first seed.
    const Surface surface = unwrap(Surface::create(definitions, std::move(settings)));
    SeedResult result{seed, true};
    for (const Condition& condition : search.conditions) {
        const std::optional<double> value = measure_if_met(surface, condition, search);
        if (!value) return {seed, false};
        result.measured.push_back(*value);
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
            // Should this throw, the search has ended.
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

Result<void> search_seeds(const Definitions& definitions, const Settings& settings, const Search& search,
                          const std::function<bool(const SeedResult&)>& sink) {
    return guarded({}, [&] {
        check_search(search, unwrap(Surface::create(definitions, settings)));
        SeedOrder order(std::uint64_t{search.last_seed - search.first_seed} / search.stride + 1, sink);
        const unsigned threads = worker_count(search.jobs);
        parallel_for(threads, threads, [&](std::size_t /*thread*/) {
            while (const std::optional<std::uint64_t> index = order.take()) {
                const auto seed = static_cast<std::uint32_t>(search.first_seed + *index * search.stride);
                order.finish(*index,
                             guarded({}, [&] { return try_seed(definitions, settings, search, seed); }));
            }
        });
    });
}

}  // namespace urtext::factorio

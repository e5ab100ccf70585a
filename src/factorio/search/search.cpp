// Shares a search's seeds out among threads, and gives their results in order.
#include "urtext/factorio/search.hpp"

#include <chrono>
#include <mutex>
#include <utility>

#include "factorio/search/seed_list.hpp"
#include "factorio/search/sieve.hpp"
#include "factorio/surface/worker_pool.hpp"

namespace urtext::factorio {
namespace {

using SeedSink = std::function<bool(const SeedResult&)>;
using SteadyClock = std::chrono::steady_clock;

/// Seeds that one thread tries in a row, by their indices.
struct Block {
    std::uint64_t first, end;
    std::vector<SeedResult> hits = {};
    std::optional<Error> fault = {};  ///< Of the seed at `end`.
};

class SeedOrder {
public:
    /// `state` may be null.
    SeedOrder(const SeedList& seeds, Tally& tally, SearchState* state, const SeedSink& sink)
        : seeds_(seeds),
          tally_(tally),
          state_(state),
          sink_(sink),
          taken_(state != nullptr ? state->tried() : 0),
          given_(taken_) {}

    bool is_over() const { return is_over_; }

    /// Empty at the end.
    Block take(std::uint64_t size) {
        const std::scoped_lock lock(mutex_);
        const std::uint64_t first = taken_;
        if (!is_over_) taken_ = std::min(first + size, seeds_.size());
        return {first, taken_};
    }

    void finish(Block block) {
        const std::scoped_lock lock(mutex_);
        waiting_.emplace(block.first, std::move(block));
        while (!is_over_ && waiting_.contains(given_)) {
            try {
                is_over_ = !give(waiting_.extract(given_).mapped());
            } catch (...) {
                is_over_ = true;
                throw;
            }
        }
    }

private:
    bool give(const Block& block) {
        given_ = block.end;
        // Before the sink, so that no hit which it has seen can be missing there.
        if (state_ != nullptr && block.end > block.first) save(block);
        auto hit = block.hits.begin();
        SeedResult miss;
        for (std::uint64_t i = block.first; i < block.end; ++i) {
            miss.seed = seeds_[i];
            if (sink_(hit != block.hits.end() && hit->seed == miss.seed ? *hit++ : miss)) continue;
            tally_.add(i + 1 - block.first);
            return false;
        }
        if (block.fault) throw Failure(*block.fault);
        tally_.add(block.end - block.first);
        return true;
    }

    void save(const Block& block) {
        unwrap(state_->add(block.hits));
        const bool is_due =
            SteadyClock::now() - saved_ >= std::chrono::seconds(1) || block.end == seeds_.size();
        if (!is_due || state_->tried() == block.end) return;
        unwrap(state_->add(std::array{SeedResult{seeds_[block.end - 1]}}));
        saved_ = SteadyClock::now();
    }

    const SeedList& seeds_;
    Tally& tally_;
    SearchState* state_;
    const SeedSink& sink_;
    std::mutex mutex_;
    std::atomic<bool> is_over_ = false;
    std::uint64_t taken_, given_;
    std::map<std::uint64_t, Block> waiting_;
    SteadyClock::time_point saved_ = SteadyClock::now();
};

void try_block(Block& block, Sieve& sieve, const SeedList& seeds, const SeedOrder& order) {
    std::uint64_t next = block.first;
    Result<void> tried = guarded({}, [&] {
        for (; next < block.end && !order.is_over(); ++next) {
            if (sieve.passes(seeds[next])) block.hits.push_back({seeds[next], true, sieve.measured()});
        }
    });
    block.end = next;
    if (!tried) block.fault = std::move(tried.error());
}

// Neighbouring seeds share much of their work, so a block is as long as still gives its hits promptly.
void try_blocks(Sieve& sieve, const SeedList& seeds, SeedOrder& order) {
    constexpr std::chrono::milliseconds brief(4);
    constexpr std::uint64_t longest = 4096;
    for (std::uint64_t size = 1;;) {
        Block block = order.take(size);
        if (block.first == block.end) return;
        const SteadyClock::time_point start = SteadyClock::now();
        try_block(block, sieve, seeds, order);
        const SteadyClock::duration taken = SteadyClock::now() - start;
        if (taken < brief) size = std::min(2 * size, longest);
        if (taken > 4 * brief) size = (size + 1) / 2;
        const bool has_failed = block.fault.has_value();
        order.finish(std::move(block));
        if (has_failed) return;
        sieve.reorder();
    }
}

}  // namespace

Record to_record(const SeedResult& hit) {
    return {Field{"seed", hit.seed}, Field{"measured", to_list(hit.measured)}};
}

Result<void> search_seeds(const Definitions& definitions, const Settings& settings, const Search& search,
                          const SeedSink& sink) {
    return guarded({}, [&] {
        const SeedList seeds(search);
        if (search.step < 1 || chunk_side % search.step != 0)
            fail(ErrorCode::invalid_argument, {}, "step: found {}, expected 1, 2, 4, 8, 16 or 32",
                 search.step);
        ChunkRange({search.center_x, search.center_y, search.center_x, search.center_y}).size();
        Tally tally(search.progress, seeds.size());
        const Plan plan{definitions, search, unwrap(Surface::create(definitions, settings)), tally};
        // This checks every condition now: the search may not reach one for hours.
        Sieve first(plan);

        std::optional<SearchState> state;
        if (!search.state.empty()) {
            state = unwrap(SearchState::open(definitions, settings, search));
            bool goes_on = true;
            unwrap(state->replay([&](const SeedResult& hit) { return goes_on = sink(hit); }));
            if (!goes_on) return;
            tally.add(state->tried());
        }
        SeedOrder order(seeds, tally, state ? &*state : nullptr, sink);
        const auto threads =
            static_cast<unsigned>(std::min<std::uint64_t>(worker_count(search.jobs), seeds.size()));
        parallel_for(threads, threads, [&](std::size_t thread) {
            std::optional<Sieve> own;
            try_blocks(thread == 0 ? first : own.emplace(plan), seeds, order);
        });
    });
}

}  // namespace urtext::factorio

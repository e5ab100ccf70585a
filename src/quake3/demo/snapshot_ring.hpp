#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <utility>

#include "quake3/demo/protocol.hpp"

namespace urtext::quake3::demo {

/// The snapshots that later ones may be based on. Of their entities fewer than a tenth change from one to the
/// next, so they share the states. Those that none refers to any more are found when the free ones run out,
/// which costs less than counting references.
class SnapshotRing {
public:
    SnapshotRing() {
        for (std::size_t i = 0; i < kept_.size(); ++i) kept_[i].snapshot = &snapshots_[i];
    }
    SnapshotRing(const SnapshotRing&) = delete;
    SnapshotRing& operator=(const SnapshotRing&) = delete;

    /// Null if it is not kept.
    const SnapshotView* find(std::int32_t sequence) const {
        const Kept& kept = kept_[place_of(sequence)];
        return kept.sequence == sequence ? kept.snapshot : nullptr;
    }

    /// The one that is being read.
    SnapshotView& draft() { return *draft_; }

    const SnapshotView& keep_draft(std::int32_t sequence) {
        Kept& kept = kept_[place_of(sequence)];
        kept.sequence = sequence;
        std::swap(kept.snapshot, draft_);
        return *kept.snapshot;
    }

    void forget() {
        for (Kept& kept : kept_) kept.sequence.reset();
    }

    /// It must be added to the draft before the next is asked for.
    EntityState& new_state(const EntityState& source) {
        if (free_.empty()) collect();
        EntityState& state = *free_.back();
        free_.pop_back();
        return state = source;
    }

private:
    struct Kept {
        std::optional<std::int32_t> sequence;
        SnapshotView* snapshot = nullptr;
    };

    struct Slot {
        EntityState state;
        mutable bool is_used = false;
    };

    static constexpr std::size_t block_size = 64;

    static std::size_t place_of(std::int32_t sequence) {
        return static_cast<std::uint32_t>(sequence) % kept_snapshots;
    }

    [[gnu::noinline]] void collect() {
        constexpr std::size_t fewest_free = 128;
        for (const SnapshotView& snapshot : snapshots_) {
            for (const EntityState* state : snapshot.entities)
                reinterpret_cast<const Slot*>(state)->is_used = true;
        }
        // Without a branch, which would be mispredicted for every other slot.
        free_.resize(slots_.size() * block_size + 1);
        std::size_t count = 0;
        for (auto& block : slots_) {
            for (Slot& slot : block) {
                free_[count] = &slot.state;
                count += std::exchange(slot.is_used, false) ? 0 : 1;
            }
        }
        free_.resize(count);
        while (free_.size() < std::max(slots_.size() * block_size / 3, fewest_free)) {
            for (Slot& slot : slots_.emplace_back()) free_.push_back(&slot.state);
        }
    }

    std::array<SnapshotView, kept_snapshots + 1> snapshots_;
    std::array<Kept, kept_snapshots> kept_;
    SnapshotView* draft_ = &snapshots_.back();
    std::deque<std::array<Slot, block_size>> slots_;
    std::vector<EntityState*> free_;
};

}  // namespace urtext::quake3::demo

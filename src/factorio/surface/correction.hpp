// The pass in which the game smooths the borders between tiles.
#pragma once

#include "factorio/surface/terrain.hpp"

namespace urtext::factorio {

/// Corrects a chunk at a time, on one thread.
class Corrector {
public:
    explicit Corrector(const Roster& roster);

    /// `around` are a chunk and its neighbours, as chunks_around() has them, and any may change. A null one
    /// is taken to lie outside. Only the middle chunk's tiles within `part`, counted from its corner, start a
    /// correction.
    void correct(const std::array<ChunkTiles*, 9>& around, const Area& part);

private:
    /// An index into the sheet: the nine chunks, row by row, with a rim that the tests may look at.
    using Spot = std::int32_t;
    static constexpr Spot rim = 2, side = 3 * chunk_side + 2 * rim;
    enum class State : std::uint8_t { loose, fixed, outside };

    struct Step {
        Spot x, y;  ///< As differences of Spots.
    };

    struct Verdict {
        bool fails = false;
        bool asks_again = false;
        TileKind proposal = 0;
    };

    void load(const std::array<ChunkTiles*, 9>& around);
    void set_all(State state);
    void walk_from(Spot start);
    void settle(Spot spot);
    Verdict test(Spot spot, TileKind kind) const;
    bool clashes_with_lower(Spot spot, Step step, Verdict& verdict) const;
    bool clashes_with_higher(Spot spot, std::int32_t level, Step step, Verdict& verdict) const;
    bool is_flanked(Spot spot, std::int32_t level, Step step, bool trusts_loose) const;
    std::int32_t count_around(Spot spot, TileKind kind) const;
    bool is_fixed(Spot spot) const { return states_[spot] == State::fixed; }

    const Roster& roster_;
    std::vector<std::int16_t> level_of_;  // By TileKind.
    std::array<TileKind, std::size_t{side} * side> kinds_{};
    std::array<std::int16_t, std::size_t{side} * side> levels_{};  // Outside it is below all.
    std::array<State, std::size_t{side} * side> states_{};
    std::vector<Spot> queue_, changes_;
    std::vector<TileKind> tried_;
};

}  // namespace urtext::factorio

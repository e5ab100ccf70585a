// The pass in which the game smooths the borders between tiles.
#pragma once

#include "factorio/surface/terrain.hpp"

namespace urtext::factorio {

/// Works on a sheet of a chunk and its eight neighbours, which are numbered as in chunks_around(). It is for
/// one thread.
class Corrector {
public:
    /// With `is_plain` it takes no shortcut, and gives the same tiles.
    Corrector(const Roster& roster, bool is_plain);

    void load(const std::array<const ChunkTiles*, 9>& around);
    /// It may change tiles of the other chunks too.
    void correct(std::size_t chunk);
    ChunkTiles middle() const;

private:
    /// An index into the sheet, row by row. The sheet has a rim that the tests may look at.
    using Spot = std::int32_t;
    static constexpr Spot rim = 2, side = 3 * chunk_side + 2 * rim;
    template <class T>
    using Sheet = std::array<T, std::size_t{side} * side>;

    /// To a neighbour, as differences of Spots.
    struct Step {
        Spot x, y;
    };
    static constexpr std::array<Step, 8> steps{
        {{-1, -side}, {-1, 0}, {-1, side}, {0, -side}, {0, side}, {1, -side}, {1, 0}, {1, side}}};
    static constexpr std::int16_t all_steps = 0xFF;
    static constexpr std::array<Spot, 8> clockwise{-side, -side + 1, 1,  side + 1,
                                                   side,  side - 1,  -1, -side - 1};

    struct Verdict {
        bool asks_again = false;
        std::optional<TileKind> proposal;  ///< If the test failed.
    };

    struct Change {
        Spot spot;
        TileKind before;
    };

    static Spot corner_of(std::size_t chunk);
    void find_doubts();
    void put(Spot spot, TileKind kind);
    void walk_from(Spot start);
    void settle(Spot spot);
    void walk_again_where_needed();
    Verdict test(Spot spot, TileKind kind) const;
    bool clashes_with_lower(Spot spot, Step step, Verdict& verdict) const;
    bool clashes_with_higher(Spot spot, std::int32_t level, Step step, Verdict& verdict) const;
    bool is_flanked(Spot spot, std::int32_t level, Step step, bool trusts_loose) const;
    std::int32_t count_around(Spot spot, TileKind kind) const;
    bool is_outside(Spot spot) const { return levels_[spot] < 0; }
    bool is_fixed(Spot spot) const { return is_all_fixed_ ? !is_outside(spot) : walks_[spot] == walk_; }

    const Roster& roster_;
    bool is_plain_;
    std::vector<std::int16_t> level_of_, is_choosy_;  // By TileKind. A choosy kind may not touch all others.
    Sheet<TileKind> kinds_{};
    Sheet<std::int16_t> levels_{};  // Below 0 outside the sheet's chunks or the map.
    Sheet<std::int16_t> doubts_{};  // A bit for each step whose neighbour could clash with the present tile.
    Sheet<std::uint32_t> walks_{};  // The last that fixed it.
    std::uint32_t walk_ = 0;
    bool is_all_fixed_ = false;
    std::vector<Spot> queue_;
    std::vector<Change> changes_;
    std::vector<TileKind> tried_;
};

}  // namespace urtext::factorio

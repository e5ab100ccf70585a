// The cells that the four voronoi_ functions search. Lengths are in cells.
#pragma once

#include <array>
#include <cstdint>

namespace urtext::factorio {

struct Voronoi {
    enum class Output : std::uint32_t { cell_id, spot, facet, pyramid };
    /// In the order of the game's numbers for them.
    enum class Metric : std::uint32_t { chebyshev, manhattan, euclidean, minkowski3 };

    Output output;
    Metric metric;
    std::uint32_t seed;
    float grid_size, jitter;
    std::uint32_t seed_term = 0;  ///< As an Octave's.
    std::uint32_t is_narrow = 0;  ///< Only the nine nearest cells are searched, as before version 2.1.7.
};

/// The cells around a home cell, in the order in which the game visits them.
struct Neighbourhood {
    static constexpr std::size_t most_cells = 25;

    struct Cell {
        float x, y;  ///< Its point, from the home cell's corner.
        float id;
    };

    void move_to(const Voronoi& rule, std::int32_t column, std::int32_t row);
    bool is_at(std::int32_t column, std::int32_t row) const {
        return count > 0 && column == home_column && row == home_row;
    }

    std::int32_t home_column = 0, home_row = 0;
    std::size_t count = 0;
    std::array<Cell, most_cells> cells;
};

/// Chebyshev's borders are found as Manhattan's, in axes that are turned by 45 degrees and scaled by this.
constexpr float chebyshev_turn = 0.75f;

/// The plain code's value at a position in tiles. One that is not finite gives NaN.
float voronoi_value(const Voronoi& rule, float x, float y);

}  // namespace urtext::factorio

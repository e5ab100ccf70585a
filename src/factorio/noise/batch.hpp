// The positions that a program runs on. The game's results depend on how they are given.
#pragma once

#include <span>
#include <vector>

#include "factorio/noise/program.hpp"

namespace urtext::factorio {

/// Column i and row j lie at (x + i * step, y + j * step).
struct GridFrame {
    float x = 0, y = 0, step = 1;
    std::int32_t columns = 0, rows = 0;
    std::int32_t first_column = 0,
                 first_row = 0;  ///< Below zero only for a multisample to the west or north.

    /// Values from one row to the next.
    std::size_t stride() const { return padded(columns); }
};

struct Batch {
    enum class Shape {
        points,  ///< `across` and `down` are positions.
        grid,    ///< All of `frame`, row by row, each row padded.
        sites,   ///< `across` and `down` pick columns and rows of `frame`. Values are the whole grid's.
    };

    Batch() = default;
    explicit Batch(const GridFrame& whole)
        : shape(Shape::grid), frame(whole), count(whole.stride() * whole.rows) {}

    /// Starts a list of points or sites. Call add() for each, and then finish().
    void start(Shape list, const GridFrame& within = {}) {
        shape = list;
        frame = within;
        count = 0;
        across.clear();
        down.clear();
    }

    void add(float x, float y) {
        across.push_back(x);
        down.push_back(y);
        ++count;
    }

    /// Pads with the last entry, which adds no work of its own to any kernel.
    void finish() {
        if (count == 0) return;
        across.resize(padded(count), float{across.back()});
        down.resize(padded(count), float{down.back()});
    }

    /// Where a site lies in the values of the whole grid.
    std::size_t place_in_grid(std::size_t site) const {
        return (static_cast<std::int32_t>(down[site]) - frame.first_row) * frame.stride() +
               (static_cast<std::int32_t>(across[site]) - frame.first_column);
    }

    Shape shape = Shape::points;
    GridFrame frame;
    std::size_t count = 0;
    std::vector<float> across, down;
};

/// The batch on which a multisample's expression runs, and where each lane of the outer batch finds its
/// value.
class Resampling {
public:
    void plan(const Batch& outer, std::span<const Offset> offsets);
    const Batch& batch() const { return inner_; }
    /// Gives each lane of `outer` the value at the offset with this index.
    void pick(const Batch& outer, std::size_t offset, const float* inner_values, float* values) const;

private:
    void plan_sites(const Batch& outer, const GridFrame& larger);

    std::span<const Offset> offsets_;
    Batch inner_;
    std::vector<std::uint32_t> sources_;  // For sites: by offset, then by lane.
    std::vector<std::uint32_t> lanes_;    // For sites: by place in the larger grid, the inner lane plus one.
};

}  // namespace urtext::factorio

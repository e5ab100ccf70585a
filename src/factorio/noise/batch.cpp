#include "factorio/noise/batch.hpp"

#include <algorithm>

namespace urtext::factorio {
namespace {

GridFrame enlarged(GridFrame frame, std::span<const Offset> offsets) {
    Offset least{0, 0};
    Offset most{0, 0};
    for (const Offset& offset : offsets) {
        least = {std::min(least.dx, offset.dx), std::min(least.dy, offset.dy)};
        most = {std::max(most.dx, offset.dx), std::max(most.dy, offset.dy)};
    }
    frame.first_column += least.dx;
    frame.first_row += least.dy;
    frame.columns += most.dx - least.dx;
    frame.rows += most.dy - least.dy;
    return frame;
}

}  // namespace

void Resampling::plan(const Batch& outer, std::span<const Offset> offsets) {
    offsets_ = offsets;
    if (outer.shape == Batch::Shape::grid) {
        inner_ = Batch(enlarged(outer.frame, offsets));
    } else if (outer.shape == Batch::Shape::sites) {
        plan_sites(outer, enlarged(outer.frame, offsets));
    } else {
        inner_.start(Batch::Shape::points);
        for (const Offset& offset : offsets) {
            for (std::size_t i = 0; i < outer.count; ++i)
                inner_.add(outer.across[i] + static_cast<float>(offset.dx),
                           outer.down[i] + static_cast<float>(offset.dy));
        }
        inner_.finish();
    }
}

void Resampling::plan_sites(const Batch& outer, const GridFrame& larger) {
    inner_.start(Batch::Shape::sites, larger);
    lanes_.assign(larger.stride() * larger.rows, 0);
    sources_.clear();
    for (const Offset& offset : offsets_) {
        for (std::size_t i = 0; i < outer.count; ++i) {
            const std::int32_t column = static_cast<std::int32_t>(outer.across[i]) + offset.dx;
            const std::int32_t row = static_cast<std::int32_t>(outer.down[i]) + offset.dy;
            std::uint32_t& lane =
                lanes_[(row - larger.first_row) * larger.stride() + (column - larger.first_column)];
            if (lane == 0) {
                inner_.add(static_cast<float>(column), static_cast<float>(row));
                lane = static_cast<std::uint32_t>(inner_.count);
            }
            sources_.push_back(lane - 1);
        }
    }
    inner_.finish();
}

void Resampling::pick(const Batch& outer, std::size_t offset, const float* inner_values,
                      float* values) const {
    if (outer.shape == Batch::Shape::grid) {
        const GridFrame& frame = outer.frame;
        const std::size_t column = frame.first_column + offsets_[offset].dx - inner_.frame.first_column;
        const std::size_t first_row = frame.first_row + offsets_[offset].dy - inner_.frame.first_row;
        for (std::int32_t row = 0; row < frame.rows; ++row, values += frame.stride()) {
            std::copy_n(inner_values + (first_row + row) * inner_.frame.stride() + column, frame.columns,
                        values);
            std::fill(values + frame.columns, values + frame.stride(), values[frame.columns - 1]);
        }
        return;
    }
    for (std::size_t i = 0; i < padded(outer.count); ++i) {
        const std::size_t lane = offset * outer.count + std::min(i, outer.count - 1);
        values[i] = inner_values[outer.shape == Batch::Shape::sites ? sources_[lane] : lane];
    }
}

}  // namespace urtext::factorio

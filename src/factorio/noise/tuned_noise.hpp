// Basis noise on vectors. Highway compiles this header once for each instruction set.
#if defined(URTEXT_TUNED_NOISE) == defined(HWY_TARGET_TOGGLE)
#ifdef URTEXT_TUNED_NOISE
#undef URTEXT_TUNED_NOISE
#else
#define URTEXT_TUNED_NOISE
#endif

#include <hwy/highway.h>

#include "factorio/noise/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace urtext::factorio::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, lane_group>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;

constexpr std::size_t width = hn::MaxLanes(FloatTag());
/// Lanes or rows that are prepared together, so that what is stored has landed when it is loaded again.
constexpr std::size_t block = 64;

HWY_INLINE Floats splat(float value) {
    return hn::Set(FloatTag(), value);
}

HWY_INLINE Floats load(const float* values) {
    return hn::LoadU(FloatTag(), values);
}

HWY_INLINE void store(Floats values, float* out) {
    hn::StoreU(values, FloatTag(), out);
}

/// with_x86_nan() for each lane. A power reads a NaN's bits, so its sign can reach a number.
HWY_INLINE Floats with_x86_nans(Floats result, Floats a, Floats b) {
    if (HWY_ARCH_X86) return result;
    const Floats chosen =
        hn::IfThenElse(hn::Eq(a, a), hn::IfThenElse(hn::Eq(b, b), splat(x86_default_nan), b), a);
    return hn::IfThenElse(hn::Eq(result, result), result, chosen);
}

/// A coordinate as its lattice cell, from 0 to 255, and the way into that cell.
struct InCell {
    Ints cell;
    Floats fraction;
};

HWY_INLINE InCell in_cell(Floats coordinate) {
    const Floats whole = hn::Floor(coordinate);
    const Floats fitting = hn::IfThenElseZero(hn::Lt(hn::Abs(whole), splat(0x1p31f)), whole);
    return {hn::And(hn::ConvertTo(IntTag(), fitting), hn::Set(IntTag(), 255)),
            with_x86_nans(coordinate - whole, coordinate, coordinate)};
}

HWY_INLINE bool is_uniform(Ints values) {
    return hn::AllTrue(IntTag(), hn::Eq(values, hn::Set(IntTag(), hn::GetLane(values))));
}

HWY_INLINE Floats faded(Floats slope, Floats nearness) {
    const Floats q = hn::Max(nearness, splat(0));
    return slope * (q * q * q);
}

struct Gradients {
    // Implicit constructors would lack the target's attributes, which g++ refuses on Arm.
    HWY_INLINE Gradients() : x(splat(0)), y(splat(0)) {}
    HWY_INLINE Gradients(Floats along_x, Floats along_y) : x(along_x), y(along_y) {}

    Floats x, y;
};

HWY_INLINE Gradients splat(const Gradient& gradient) {
    return {splat(gradient.x), splat(gradient.y)};
}

/// North-west, north-east, south-west, south-east.
using Corners = std::array<Gradients, 4>;

template <bool IsGrid>
HWY_INLINE Floats blended(const Corners& corners, Floats dx0, Floats dy0) {
    const Floats one = splat(1);
    const Floats dx1 = dx0 - one;
    const Floats dy1 = dy0 - one;
    const auto term = [&](const Gradients& gradient, Floats dx, Floats dy) HWY_ATTR {
        return faded(dx * gradient.x + dy * gradient.y,
                     IsGrid ? (one - dy * dy) - dx * dx : one - (dx * dx + dy * dy));
    };
    const Floats t00 = term(corners[0], dx0, dy0);
    const Floats t10 = term(corners[1], dx1, dy0);
    const Floats t01 = term(corners[2], dx0, dy1);
    const Floats t11 = term(corners[3], dx1, dy1);
    return IsGrid ? (t00 + t01) + (t10 + t11) : (t00 + t10) + (t01 + t11);
}

/// Up to a block of lanes that may each lie in a cell of their own. Their gradients are fetched by scalar
/// loads, which beat the gather instructions; a vector that lies in one cell needs only one set.
class ScatteredLanes {
public:
    explicit ScatteredLanes(const NoiseLayer& layer) : tables_(*layer.tables), salt_(layer.salt) {}

    HWY_INLINE void place(std::size_t lane, Floats u, Floats v) {
        const InCell across = in_cell(u);
        const InCell down = in_cell(v);
        store(across.fraction, &dx_[lane]);
        store(down.fraction, &dy_[lane]);
        const Ints cells = hn::Or(across.cell, hn::ShiftLeft<8>(down.cell));
        hn::StoreU(cells, IntTag(), &cells_[lane]);
        shares_cell_[lane / width] = is_uniform(cells);
    }

    HWY_INLINE void fetch(std::size_t count) {
        for (std::size_t first = 0; first < count; first += width) {
            if (shares_cell_[first / width]) continue;
            for (std::size_t lane = first; lane < first + width; ++lane) {
                const std::array<const Gradient*, 4> corners = corners_of(cells_[lane]);
                for (std::size_t corner = 0; corner < 4; ++corner)
                    std::memcpy(&fetched_[corner][2 * lane], corners[corner], sizeof(Gradient));
            }
        }
    }

    template <bool IsGrid>
    HWY_INLINE Floats value(std::size_t lane) const {
        const Floats dx = load(&dx_[lane]);
        const Floats dy = load(&dy_[lane]);
        if (shares_cell_[lane / width]) {
            const auto [a, b, c, d] = corners_of(cells_[lane]);
            return blended<IsGrid>({splat(*a), splat(*b), splat(*c), splat(*d)}, dx, dy);
        }
        return blended<IsGrid>({fetched(0, lane), fetched(1, lane), fetched(2, lane), fetched(3, lane)}, dx,
                               dy);
    }

private:
    HWY_INLINE std::array<const Gradient*, 4> corners_of(std::uint32_t cell) const {
        const std::uint8_t* const columns = tables_.columns.data() + (cell & 255);
        const std::uint8_t* const rows = tables_.rows.data() + (cell >> 8);
        const std::size_t north = rows[0] ^ salt_;
        const std::size_t south = rows[1] ^ salt_;
        const Gradient* const all = tables_.gradients.data();
        return {all + (columns[0] ^ north), all + (columns[1] ^ north), all + (columns[0] ^ south),
                all + (columns[1] ^ south)};
    }

    HWY_INLINE Gradients fetched(std::size_t corner, std::size_t lane) const {
        Gradients gradients;
        hn::LoadInterleaved2(FloatTag(), &fetched_[corner][2 * lane], gradients.x, gradients.y);
        return gradients;
    }

    const NoiseTables& tables_;
    std::size_t salt_;
    alignas(32) std::array<float, block> dx_, dy_;
    alignas(32) std::array<std::int32_t, block> cells_;
    alignas(32) std::array<std::array<float, 2 * block>, 4> fetched_;
    std::array<bool, block / width> shares_cell_;
};

/// `place(lanes, lane, i)` puts the noise positions from index i at that lane.
template <bool IsGrid>
HWY_INLINE void add_scattered(const NoiseLayer& layer, Lanes sum, std::size_t count, float* out,
                              const auto& place) {
    ScatteredLanes lanes(layer);
    const Floats amplitude = splat(layer.amplitude);
    for (std::size_t first = 0; first < count; first += block) {
        const std::size_t size = std::min(block, count - first);
        for (std::size_t lane = 0; lane < size; lane += width) place(lanes, lane, first + lane);
        lanes.fetch(size);
        for (std::size_t lane = 0; lane < size; lane += width)
            store(load(sum.at(first + lane)) + lanes.value<IsGrid>(lane) * amplitude, out + first + lane);
    }
}

/// Adds in f64, and rounds once.
HWY_INLINE Floats shifted(Floats values, double shift) {
#if HWY_TARGET == HWY_SCALAR || !HWY_HAVE_FLOAT64
    std::array<float, width> lanes{};
    store(values, lanes.data());
    for (float& lane : lanes) lane = f32(shift + f64(lane));
    return load(lanes.data());
#else
    const hn::Half<FloatTag> half;
    const hn::Rebind<double, decltype(half)> doubles;
    const auto add = [&](auto part) HWY_ATTR {
        return hn::DemoteTo(half, hn::PromoteTo(doubles, part) + hn::Set(doubles, shift));
    };
    return hn::Combine(FloatTag(), add(hn::UpperHalf(half, values)), add(hn::LowerHalf(half, values)));
#endif
}

inline void point_noise(const NoiseLayer& layer, const Operands& in, std::size_t count, float* out) {
    const Floats scale = splat(layer.input_scale * layer.zoom);
    const Floats offset_x = splat(layer.offset_x);
    const Floats offset_y = splat(layer.offset_y);
    const double shift = layer.shift();
    add_scattered<false>(
        layer, in[2], count, out, [&](ScatteredLanes& lanes, std::size_t lane, std::size_t i) HWY_ATTR {
            const Floats u = (load(in[0].at(i)) + offset_x) * scale;
            lanes.place(lane, shift == 0 ? u : shifted(u, shift), (load(in[1].at(i)) + offset_y) * scale);
        });
}

HWY_INLINE Floats along_axis(Floats indices, float origin, const NoiseAxes& axes) {
    return (indices * splat(axes.step) + splat(origin)) * splat(axes.scale);
}

/// What a block of a grid's rows has in common across all its columns.
struct RowBlock {
    HWY_INLINE void place(std::size_t row, Floats v) {
        const InCell down = in_cell(v);
        const Floats past = down.fraction - splat(1);
        hn::StoreU(down.cell, IntTag(), &cells[row]);
        store(down.fraction, &dy0[row]);
        store(past, &dy1[row]);
        store(splat(1) - down.fraction * down.fraction, &north_room[row]);
        store(splat(1) - past * past, &south_room[row]);
    }

    alignas(32) std::array<std::int32_t, block> cells;
    alignas(32) std::array<float, block> dy0, dy1, north_room, south_room;
};

/// One vector of a grid's columns, going down its rows. Gradients are fetched only on entering a cell.
class ColumnStrip {
public:
    HWY_INLINE ColumnStrip(const NoiseLayer& layer, const InCell& across)
        : tables_(*layer.tables),
          salt_(layer.salt),
          dx0_(across.fraction),
          dx1_(dx0_ - splat(1)),
          shares_cell_(is_uniform(across.cell)) {
        hn::StoreU(across.cell, IntTag(), cells_.data());
    }

    HWY_INLINE void enter(std::int32_t cell) {
        north_ = cell == cell_ + 1 ? south_ : side_at(cell);
        south_ = side_at(cell + 1);
        cell_ = cell;
    }

    /// Of a row in the cell that was entered last.
    HWY_INLINE Floats value(const RowBlock& rows, std::size_t row) const {
        const Floats dy0 = splat(rows.dy0[row]);
        const Floats dy1 = splat(rows.dy1[row]);
        const Floats north_room = splat(rows.north_room[row]);
        const Floats south_room = splat(rows.south_room[row]);
        return (faded(north_.west.x + dy0 * north_.west.y, north_room - dx0_ * dx0_) +
                faded(south_.west.x + dy1 * south_.west.y, south_room - dx0_ * dx0_)) +
               (faded(north_.east.x + dy0 * north_.east.y, north_room - dx1_ * dx1_) +
                faded(south_.east.x + dy1 * south_.east.y, south_room - dx1_ * dx1_));
    }

private:
    /// A lattice row's gradients, with x already multiplied by the lanes' distances.
    struct Side {
        Gradients west, east;
    };

    HWY_INLINE Side side_at(std::int32_t lattice_row) const {
        const std::size_t row = tables_.rows[lattice_row] ^ salt_;
        const Gradients west = gradients_at(tables_.columns.data(), row);
        const Gradients east = gradients_at(tables_.columns.data() + 1, row);
        return {{dx0_ * west.x, west.y}, {dx1_ * east.x, east.y}};
    }

    HWY_INLINE Gradients gradients_at(const std::uint8_t* columns, std::size_t row) const {
        if (shares_cell_) return splat(tables_.gradients[columns[cells_[0]] ^ row]);
        alignas(32) std::array<float, 2 * width> fetched;
        for (std::size_t lane = 0; lane < width; ++lane)
            std::memcpy(&fetched[2 * lane], &tables_.gradients[columns[cells_[lane]] ^ row],
                        sizeof(Gradient));
        Gradients gradients;
        hn::LoadInterleaved2(FloatTag(), fetched.data(), gradients.x, gradients.y);
        return gradients;
    }

    const NoiseTables& tables_;
    std::size_t salt_;
    Floats dx0_, dx1_;
    bool shares_cell_;
    std::array<std::int32_t, width> cells_;
    std::int32_t cell_ = -2;
    Side north_{}, south_{};
};

HWY_INLINE Floats indices_from(std::int32_t first, std::size_t steps) {
    return hn::ConvertTo(FloatTag(),
                         hn::Iota(IntTag(), 0) + hn::Set(IntTag(), first + static_cast<std::int32_t>(steps)));
}

inline void add_on_whole_grid(const NoiseLayer& layer, const GridFrame& frame, Lanes sum, float* out) {
    const NoiseAxes axes(layer, frame);
    const Floats amplitude = splat(layer.amplitude);
    const std::size_t stride = frame.stride();
    const std::size_t rows = frame.rows;
    for (std::size_t top = 0; top < rows; top += block) {
        const std::size_t height = std::min(block, rows - top);
        RowBlock prepared;
        for (std::size_t row = 0; row < height; row += width)
            prepared.place(row, along_axis(indices_from(frame.first_row, top + row), axes.y, axes));
        for (std::size_t left = 0; left < stride; left += width) {
            ColumnStrip strip(layer,
                              in_cell(along_axis(indices_from(frame.first_column, left), axes.x, axes)));
            for (std::size_t row = 0, i = top * stride + left; row < height;) {
                const std::int32_t cell = prepared.cells[row];
                strip.enter(cell);
                for (; row < height && prepared.cells[row] == cell; ++row, i += stride)
                    store(load(sum.at(i)) + strip.value(prepared, row) * amplitude, out + i);
            }
        }
    }
}

inline void grid_noise(const NoiseLayer& layer, const Batch& batch, Lanes sum, float* out) {
    if (batch.shape == Batch::Shape::grid) return add_on_whole_grid(layer, batch.frame, sum, out);
    const NoiseAxes axes(layer, batch.frame);
    const float* const columns = batch.across.data();
    const float* const rows = batch.down.data();
    add_scattered<true>(layer, sum, padded(batch.count), out,
                        [&](ScatteredLanes& lanes, std::size_t lane, std::size_t i) HWY_ATTR {
                            lanes.place(lane, along_axis(load(columns + i), axes.x, axes),
                                        along_axis(load(rows + i), axes.y, axes));
                        });
}

}  // namespace urtext::factorio::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

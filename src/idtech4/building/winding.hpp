// Convex polygons, cut as the engine cuts them.
#pragma once

#include <cstring>
#include <span>

#include "core/array_builder.hpp"
#include "core/quad.hpp"
#include "idtech4/collision/planes.hpp"

namespace urtext::idtech4::building {

using Points = std::span<const Quad>;

using urtext::quad_of;

/// A plane as its normal and its distance.
inline Quad quad_of(const CmPlane& plane) {
    return quad_of(plane.normal, plane.distance);
}

inline CmPlane plane_of(Quad plane) {
    return {vector_of(plane), numbers_of(plane)[3]};
}

constexpr float world_size = 262144;

inline bool is_axial(Quad plane) {
    const Quad size = magnitudes(plane);
    const unsigned ones = sign_bits(equal(size, all(1))) & 7;
    const unsigned zeros = sign_bits(equal(size, all(0))) & 7;
    return std::has_single_bit(ones) && (ones | zeros) == 7 && numbers_of(size)[3] < world_size;
}

/// The engine leaves uncut what would get more.
constexpr std::size_t most_points = 64;
/// Enough for any part of a winding, convex or not.
constexpr std::size_t part_room = 2 * most_points + 1;

/// A winding against a plane. Points `within` that of it are on it, and go to both parts.
class Cut {
public:
    Cut(Points points, Quad plane, float within) : points_(points), plane_(plane) {
        for (std::size_t i = 0; i < points.size(); i += 4) {
            const Quad heights = dots(axes_from(points, i), plane) - all_of_lane<3>(plane);
            std::memcpy(&heights_[i], &heights, sizeof heights);
            in_front_ |= std::uint64_t{sign_bits(all(within) < heights)} << i;
            behind_ |= std::uint64_t{sign_bits(heights < all(-within))} << i;
        }
    }

    Side side() const {
        if (behind_ == 0) return in_front_ == 0 ? Side::on : Side::front;
        return in_front_ == 0 ? Side::back : Side::across;
    }

    // For Side::across. Where the engine does not cut, the front is the whole and the back is empty.
    Points front_part(Quad* room) const {
        const std::size_t size = make_parts<false>(room, nullptr)[0];
        return size <= std::min(points_.size() + 4, most_points) ? Points(room, size) : points_;
    }

    std::array<Points, 2> parts(Quad* front_room, Quad* back_room) const {
        const auto [front_size, back_size] = make_parts<true>(front_room, back_room);
        if (std::max(front_size, back_size) > most_points) return {points_, {}};
        return {Points(front_room, front_size), Points(back_room, back_size)};
    }

private:
    // Which points are on which side cannot be foreseen, so only the cuts themselves take a branch.
    template <bool KeepsBack>
    std::array<std::size_t, 2> make_parts(Quad* front, Quad* back) const {
        const std::size_t count = points_.size();
        const std::uint64_t real = ~std::uint64_t{0} >> (64 - count);
        const std::uint64_t above = in_front_ & real;
        const std::uint64_t below = behind_ & real;
        const auto of_next = [&](std::uint64_t bits) { return bits >> 1 | (bits & 1) << (count - 1); };
        std::uint64_t crossing = (above & of_next(below)) | (below & of_next(above));
        std::array<std::uint16_t, most_points> front_gaps;
        std::array<std::uint16_t, most_points> back_gaps;
        std::size_t front_size = 0;
        std::size_t back_size = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const auto add = [&](Quad* part, std::size_t& size, std::uint16_t& gap, std::uint64_t left_out) {
                part[size] = points_[i];
                size += ~left_out >> i & 1;
                gap = static_cast<std::uint16_t>(size);
                size += crossing >> i & 1;
            };
            add(front, front_size, front_gaps[i], below);
            if constexpr (KeepsBack) add(back, back_size, back_gaps[i], above);
        }
        const Quad is_axial = equal(magnitudes(plane_), quad_of(1, 1, 1, -1));
        const Quad level = plane_ * all_of_lane<3>(plane_);
        for (; crossing != 0; crossing &= crossing - 1) {
            const std::size_t i = std::countr_zero(crossing);
            const std::size_t next = i + 1 == count ? 0 : i + 1;
            const Quad share = all(heights_[i] / (heights_[i] - heights_[next]));
            const Quad between = either(is_axial, level, points_[i] + (points_[next] - points_[i]) * share);
            front[front_gaps[i]] = between;
            if constexpr (KeepsBack) back[back_gaps[i]] = between;
        }
        return {front_size, back_size};
    }

    Points points_;
    Quad plane_;
    std::uint64_t in_front_ = 0, behind_ = 0;
    std::array<float, most_points> heights_;
};

/// Room for a winding that is cut again and again.
class TwoRooms {
public:
    TwoRooms() {}  // NOLINT(modernize-use-equals-default): that could clear the arrays.

    Quad* other_than(Points points) { return rooms_[points.data() == rooms_[0].data() ? 1 : 0].data(); }

    Points copy_of(Points points) {
        for (std::size_t i = 0; i < points.size(); ++i) rooms_[0][i] = points[i];
        return {rooms_[0].data(), points.size()};
    }

private:
    std::array<std::array<Quad, part_room>, 2> rooms_;
};

inline QuadBox box_around(Points points, QuadBox box = QuadBox::of(no_bounds)) {
    for (const Quad point : points) box = {lower(box.mins, point), higher(box.maxs, point)};
    return box;
}

/// Spares most windings a cut.
struct Ball {
    explicit Ball(const QuadBox& box) {
        const Quad half = (box.maxs - box.mins) * all(0.5f);
        centre = box.mins + half;
        radius = magnitude(vector_of(half)) + thickness;
    }

    Quad centre;
    float radius;
};

/// What a winding is a part of.
struct Origin {
    CmPlane plane;
    std::int32_t material = 0;
    std::int32_t primitive = 0;  ///< Negated for a patch.
};

/// Many windings in one block, which moves only when it is asked for room that it lacks.
class Windings {
public:
    Points operator[](Range winding) const {
        return {points_.items().data() + winding.first, static_cast<std::size_t>(winding.count)};
    }
    std::int32_t size() const { return size_; }

    /// So that that many parts can be kept while it stays where it is.
    void make_room(std::size_t parts) {
        if (const std::size_t needed = size_ + parts * part_room; needed > points_.items().size())
            [[unlikely]]
            points_.extend(needed);
    }

    /// For one part, which keep() then takes.
    Quad* room() {
        make_room(1);
        return &points_[size_];
    }

    Range keep(std::size_t count) {
        return {std::exchange(size_, size_ + static_cast<std::int32_t>(count)),
                static_cast<std::int32_t>(count)};
    }

    Range add(Points points) {
        for (Quad* place = room(); const Quad point : points) *place++ = point;
        return keep(points.size());
    }

    void drop_from(std::int32_t first) { size_ = first; }
    void clear() { size_ = 0; }

private:
    ArrayBuilder<Quad> points_;
    std::int32_t size_ = 0;
};

}  // namespace urtext::idtech4::building

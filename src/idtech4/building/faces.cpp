#include "idtech4/building/faces.hpp"

namespace urtext::idtech4::building {
namespace {

using Rectangle = std::array<Quad, 4>;

Rectangle whole_plane(Quad plane) {
    const auto [left, down] = perpendiculars(vector_of(plane));
    const Quad middle = quad_of(vector_of(plane * all_of_lane<3>(plane)));
    const Quad u = quad_of(left) * all(world_size);
    const Quad w = quad_of(down) * all(world_size);
    return {middle - w + u, middle + w + u, middle + w - u, middle - w - u};
}

/// What Cut gives if all planes are axial, as those of most brushes are: two corners move along their edges
/// onto the plane, and the zeros among their other coordinates lose their sign. False if nothing is left.
bool cut_rectangle(Rectangle& corners, Quad plane) {
    const Quad heights =
        dots(transposed(corners[0], corners[1], corners[2], corners[3]), plane) - all_of_lane<3>(plane);
    const Quad is_behind = heights < all(0);
    const Quad on_axis = equal(magnitudes(plane), quad_of(1, 1, 1, -1));
    const Quad level = plane * all_of_lane<3>(plane);
    const auto cut = [&](Quad moves, Quad corner) {
        return either(moves, either(on_axis, level, corner + all(0)), corner);
    };
    corners = {cut(all_of_lane<0>(is_behind), corners[0]), cut(all_of_lane<1>(is_behind), corners[1]),
               cut(all_of_lane<2>(is_behind), corners[2]), cut(all_of_lane<3>(is_behind), corners[3])};
    if (sign_bits(is_behind) == 0b0011) corners = {corners[1], corners[2], corners[3], corners[0]};
    return sign_bits(all(0) < heights) != 0;
}

}  // namespace

std::span<const Points> FaceMaker::make(std::span<const Quad> inward_planes, std::size_t first,
                                        Effort& effort) {
    const std::span<Points> faces = std::span(faces_).first(std::min(at_once, inward_planes.size() - first));
    effort.spend(std::uint64_t{8} * faces.size() * inward_planes.size());
    if (std::ranges::all_of(inward_planes, is_axial)) {
        for (std::size_t i = 0; i < faces.size(); ++i) {
            Rectangle corners = whole_plane(inward_planes[first + i]);
            bool is_left = true;
            for (std::size_t other = 0; other < inward_planes.size(); ++other)
                is_left &= first + i == other || cut_rectangle(corners, inward_planes[other]);
            faces[i] = is_left ? rooms_[i].copy_of(corners) : Points();
        }
        return faces;
    }
    // They are cut in step, since each cut of one must wait for the last.
    for (std::size_t i = 0; i < faces.size(); ++i)
        faces[i] = rooms_[i].copy_of(whole_plane(inward_planes[first + i]));
    for (std::size_t other = 0; other < inward_planes.size(); ++other) {
        for (std::size_t i = 0; i < faces.size(); ++i) {
            if (first + i == other) continue;
            const Cut cut(faces[i], inward_planes[other], 0);
            if (cut.side() == Side::across) {
                faces[i] = cut.front_part(rooms_[i].other_than(faces[i]));
            } else if (cut.side() != Side::front) {
                faces[i] = {};
            }
        }
    }
    return faces;
}

}  // namespace urtext::idtech4::building

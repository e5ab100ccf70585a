#pragma once

#include "idtech4/building/effort.hpp"
#include "idtech4/building/winding.hpp"

namespace urtext::idtech4::building {

/// Makes the faces of a brush: each side's whole plane, cut by all the others in turn.
class FaceMaker {
public:
    FaceMaker() {}  // NOLINT(modernize-use-equals-default): that could clear the rooms.

    /// A few, from side `first` on. They last until the next call.
    std::span<const Points> make(std::span<const Quad> inward_planes, std::size_t first, Effort& effort);

private:
    static constexpr std::size_t at_once = 8;

    std::array<TwoRooms, at_once> rooms_;
    std::array<Points, at_once> faces_;
};

}  // namespace urtext::idtech4::building

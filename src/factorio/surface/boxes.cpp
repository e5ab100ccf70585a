#include "factorio/surface/boxes.hpp"

#include "factorio/noise/arithmetic.hpp"

namespace urtext::factorio {
namespace {

// The game keeps a box's sine and cosine in 16 bits.
constexpr float orientation_unit = std::bit_cast<float>(0x38000100U);
constexpr double diagonal = f64(23170 * orientation_unit);
constexpr double straight = f64(32767 * orientation_unit);

}  // namespace

Box moved(const Box& box, std::int32_t dx, std::int32_t dy) {
    return {box.left + dx, box.top + dy, box.right + dx, box.bottom + dy, box.is_turned};
}

Box box_at(const CliffPrototype& prototype, Cell cell, Orientation orientation) {
    const Cliff cliff = cell.cliff(orientation);
    return moved(prototype.boxes[static_cast<std::size_t>(orientation)],
                 static_cast<std::int32_t>(cliff.x * units_per_tile),
                 static_cast<std::int32_t>(cliff.y * units_per_tile));
}

Box bounds_of(const Box& box) {
    if (!box.is_turned) return box;
    const std::int32_t center_x = (box.left + box.right) / 2;
    const std::int32_t center_y = (box.top + box.bottom) / 2;
    const double dy = box.top - center_y;
    std::int32_t half_width = 0;
    std::int32_t half_height = 0;
    for (const double dx : {box.left - center_x, box.right - center_x}) {
        half_width = std::max(half_width, std::abs(static_cast<std::int32_t>(dx * diagonal - dy * diagonal)));
        half_height =
            std::max(half_height, std::abs(static_cast<std::int32_t>(dx * diagonal + dy * diagonal)));
    }
    return {center_x - half_width, center_y - half_height, center_x + half_width, center_y + half_height};
}

bool overlaps(const Box& box, const Box& upright) {
    if (!box.is_turned)
        return box.left <= upright.right && upright.left <= box.right && box.top <= upright.bottom &&
               upright.top <= box.bottom;
    const double dx = (upright.left + upright.right) - (box.left + box.right);
    const double dy = (upright.top + upright.bottom) - (box.top + box.bottom);
    const double width = box.right - box.left;
    const double height = box.bottom - box.top;
    const double upright_width = upright.right - upright.left;
    const double upright_height = upright.bottom - upright.top;
    constexpr double slant = diagonal * straight;
    const double upright_reach = upright_width * slant + upright_height * slant;
    const double turned_reach = width * slant + height * slant;
    return std::abs(dx * diagonal + dy * diagonal) - width <= upright_reach &&
           std::abs(dx * diagonal - dy * diagonal) - height <= upright_reach &&
           std::abs(dx * straight) - upright_width <= turned_reach &&
           std::abs(dy * straight) - upright_height <= turned_reach;
}

}  // namespace urtext::factorio

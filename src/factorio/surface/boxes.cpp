#include "factorio/surface/boxes.hpp"

#include "factorio/noise/arithmetic.hpp"

namespace urtext::factorio {
namespace {

struct Axis {
    explicit Axis(Turn turn) : cosine(widened(turn.cosine)), sine(widened(turn.sine)) {}

    static double widened(std::int16_t part) {
        return f64(static_cast<float>(part) * std::bit_cast<float>(0x38000100U));
    }

    double cosine, sine;
};

/// Whether `b` lies to one side of `a`, along either of a's axes. `dx` and `dy` are twice the step to its
/// centre.
bool lies_beside(const Box& a, const Box& b, double dx, double dy) {
    const Axis own(a.turn);
    const Axis other(b.turn);
    const double along = std::abs(own.cosine * other.cosine + own.sine * other.sine);
    const double across = std::abs(own.cosine * other.sine - own.sine * other.cosine);
    const double width = b.right - b.left;
    const double height = b.bottom - b.top;
    return std::abs(dx * own.cosine + dy * own.sine) - (a.right - a.left) > width * along + height * across ||
           std::abs(dx * own.sine - dy * own.cosine) - (a.bottom - a.top) > width * across + height * along;
}

}  // namespace

Box box_at(const CliffPrototype& prototype, Cell cell, Orientation orientation) {
    const Cliff cliff = cell.cliff(orientation);
    return moved(prototype.boxes[static_cast<std::size_t>(orientation)],
                 static_cast<std::int32_t>(cliff.x * units_per_tile),
                 static_cast<std::int32_t>(cliff.y * units_per_tile));
}

Box bounds_of_turned(const Box& box) {
    const Axis axis(box.turn);
    const std::int32_t center_x = (box.left + box.right) / 2;
    const std::int32_t center_y = (box.top + box.bottom) / 2;
    const double dy = box.top - center_y;
    std::int32_t half_width = 0;
    std::int32_t half_height = 0;
    for (const double dx : {box.left - center_x, box.right - center_x}) {
        half_width =
            std::max(half_width, std::abs(static_cast<std::int32_t>(dx * axis.cosine - dy * axis.sine)));
        half_height =
            std::max(half_height, std::abs(static_cast<std::int32_t>(dx * axis.sine + dy * axis.cosine)));
    }
    return {center_x - half_width, center_y - half_height, center_x + half_width, center_y + half_height};
}

bool overlaps_turned(const Box& a, const Box& b) {
    const double dx = 1.0 * b.left + b.right - a.left - a.right;
    const double dy = 1.0 * b.top + b.bottom - a.top - a.bottom;
    return !lies_beside(a, b, dx, dy) && !lies_beside(b, a, dx, dy);
}

}  // namespace urtext::factorio

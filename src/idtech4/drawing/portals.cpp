#include "idtech4/drawing/portals.hpp"

#include <optional>

#include "core/vector_math.hpp"

namespace urtext::idtech4 {
namespace {

/// A part of the screen, from -1 to 1 in x and y.
using Window = std::optional<Bounds>;

constexpr Bounds whole_screen{{-1, -1, 0}, {1, 1, 0}};

Window window_of(std::span<const Vec3> points, const std::array<std::array<float, 4>, 3>& to_clip) {
    // A portal that the eye stands in fills the view.
    constexpr float nearest = 8;
    Window window;
    bool is_near = false;
    bool is_ahead = false;
    for (const Vec3& point : points) {
        const auto row = [&](std::size_t i) {
            return dot(point, {to_clip[i][0], to_clip[i][1], to_clip[i][2]}) + to_clip[i][3];
        };
        const float depth = row(2);
        is_ahead = is_ahead || depth > -nearest;
        is_near = is_near || !(depth > nearest);
        const Vec3 place{row(0) / depth, row(1) / depth, 0};
        if (!window) window = Bounds{place, place};
        include(*window, {place, place});
    }
    if (!is_ahead) return std::nullopt;
    return is_near ? whole_screen : window;
}

Window overlap(const Bounds& a, const Window& b) {
    if (!b || !touches(a, *b)) return std::nullopt;
    Bounds shared;
    for (std::size_t i = 0; i < 2; ++i) {
        shared.mins[i] = std::fmax(a.mins[i], b->mins[i]);
        shared.maxs[i] = std::fmin(a.maxs[i], b->maxs[i]);
    }
    return shared;
}

/// `narrowed` gives what is left of a window past a portal. An area is visited again when its window grows.
std::vector<bool> flood(const Areas& areas, const Vec3& start, const auto& narrowed) {
    const std::int32_t first = areas.count() == 0 ? -1 : point_in_area(areas, start);
    std::vector<bool> reached(areas.count(), first < 0);
    if (first < 0) return reached;
    std::vector<Window> windows(areas.count());
    windows[first] = whole_screen;
    for (std::vector<std::int32_t> open{first}; !open.empty();) {
        const std::int32_t area = open.back();
        open.pop_back();
        reached[area] = true;
        for (const Exit& exit : areas.exits_of_area[area].of(areas.exits)) {
            const Portal& portal = areas.portals[exit.portal];
            Window& beyond = windows[portal.areas[1 - exit.side]];
            Window window = narrowed(*windows[area], portal.points.of(areas.points));
            if (window && beyond) include(*window, *beyond);
            if (!window || window == beyond) continue;
            beyond = window;
            open.push_back(portal.areas[1 - exit.side]);
        }
    }
    return reached;
}

}  // namespace

std::vector<bool> areas_seen(const Areas& areas, const Vec3& eye,
                             const std::array<std::array<float, 4>, 3>& to_clip) {
    return flood(areas, eye, [&](const Bounds& window, std::span<const Vec3> points) {
        return overlap(window, window_of(points, to_clip));
    });
}

std::vector<bool> areas_within(const Areas& areas, const Vec3& start, const Bounds& box) {
    return flood(areas, start, [&](const Bounds& window, std::span<const Vec3> points) -> Window {
        if (points.empty()) return std::nullopt;
        Bounds portal{points[0], points[0]};
        for (const Vec3& point : points) include(portal, {point, point});
        return touches(portal, box) ? Window(window) : std::nullopt;
    });
}

std::vector<std::int32_t> areas_touched(const Areas& areas, const Bounds& box) {
    if (areas.nodes.empty()) return areas.count() == 0 ? std::vector<std::int32_t>() : std::vector{0};
    std::vector<std::int32_t> touched;
    std::vector<bool> is_visited(areas.nodes.size());
    for (std::vector<std::int32_t> open{0}; !open.empty();) {
        const auto& [plane, children] = areas.nodes[open.back()];
        open.pop_back();
        const Vec3 normal{plane[0], plane[1], plane[2]};
        const float middle = dot(normal, midpoint(box.mins, box.maxs)) + plane[3];
        const float reach =
            dot({std::abs(normal[0]), std::abs(normal[1]), std::abs(normal[2])}, box.maxs - box.mins) / 2;
        for (std::size_t side = 0; side < 2; ++side) {
            const std::int32_t child = children[side];
            if ((side == 0 ? middle : -middle) < -reach) continue;
            if (child < 0) touched.push_back(-1 - child);
            if (child <= 0 || is_visited[child]) continue;
            is_visited[child] = true;
            open.push_back(child);
        }
    }
    std::ranges::sort(touched);
    touched.erase(std::ranges::unique(touched).begin(), touched.end());
    return touched;
}

}  // namespace urtext::idtech4

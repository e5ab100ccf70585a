#include "quake3/collision/patch.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "quake3/plane.hpp"

namespace urtext::quake3::collision {
namespace {

/// A convex outline; the engine calls it a winding.
using Polygon = std::vector<Vec3>;

constexpr float world_reach = 65535;  // How far the engine takes the world to reach.
constexpr float on_plane = 0.1f;
constexpr std::size_t most_borders = 26;
constexpr std::array<Vec3, 6> axes{{{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}};

Vec3 crossing(const Vec3& a, const Vec3& b, float side_a, float side_b, const PatchPlane& plane) {
    Vec3 point = lerp(a, b, side_a / (side_a - side_b));
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (plane.normal[axis] == 1) point[axis] = plane.dist;
        if (plane.normal[axis] == -1) point[axis] = -plane.dist;
    }
    return point;
}

/// A square on the plane that covers the world.
Polygon polygon_on(const PatchPlane& plane) {
    const Vec3& normal = plane.normal;
    const bool level = std::abs(normal[2]) > std::abs(normal[0]) && std::abs(normal[2]) > std::abs(normal[1]);
    Vec3 up = level ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
    up = up + normal * -dot(up, normal);
    normalise(up);
    const Vec3 right = cross(up, normal) * world_reach;
    up = up * world_reach;
    const Vec3 centre = normal * plane.dist;
    return {centre - right + up, centre + right + up, centre + right - up, centre - right - up};
}

/// Whether cut() would leave anything.
bool reaches_front(const Polygon& polygon, const PatchPlane& plane) {
    return std::ranges::any_of(polygon, [&](const Vec3& point) { return side_of(plane, point) > on_plane; });
}

/// The part of the polygon in front of the plane.
Polygon cut(const Polygon& polygon, const PatchPlane& plane) {
    if (!reaches_front(polygon, plane)) return {};
    Polygon kept;
    kept.reserve(polygon.size() + 1);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3& a = polygon[i];
        const Vec3& b = polygon[(i + 1) % polygon.size()];
        const float side_a = side_of(plane, a);
        const float side_b = side_of(plane, b);
        if (!(side_a < -on_plane)) kept.push_back(a);
        if ((side_a > on_plane && side_b < -on_plane) || (side_a < -on_plane && side_b > on_plane)) {
            kept.push_back(crossing(a, b, side_a, side_b, plane));
        }
    }
    return kept;
}

/// `points` must not be empty.
Bounds bounds_of(const std::vector<Vec3>& points) {
    Bounds bounds{points[0], points[0]};
    for (const Vec3& point : points) include(bounds, {point, point});
    return bounds;
}

bool is_valid(const Polygon& outline) {
    if (outline.empty()) return false;
    const auto [mins, maxs] = bounds_of(outline);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (maxs[axis] - mins[axis] > world_reach || mins[axis] >= world_reach || maxs[axis] <= -world_reach)
            return false;
    }
    return true;
}

// Builds one facet. Planes that it lists stay listed even if the facet is dropped.
class FacetBuilder {
public:
    FacetBuilder(PatchPlaneList& planes, std::int32_t surface) : planes_(planes), surface_(surface) {
        borders_.reserve(most_borders);
    }

    /// Empty if the facet is dropped.
    std::vector<Border> build(std::initializer_list<Vec3> corners,
                              std::initializer_list<std::int32_t> edges) && {
        if (surface_ == no_plane) return {};
        outline_ = polygon_on(planes_[surface_]);
        for (const std::int32_t edge : edges) {
            if (!add_edge(edge, corners)) return {};
        }
        if (!is_valid(outline_)) return {};
        add_axial_bevels();
        add_edge_bevels();
        if (borders_.size() < most_borders) borders_.push_back({surface_, 1});
        return std::move(borders_);
    }

private:
    PatchPlane facing_in(Border border) const {
        return border.inward != 0 ? planes_[border.plane] : planes_[border.plane].flipped();
    }

    bool add_edge(std::int32_t edge, std::initializer_list<Vec3> corners) {
        if (edge == no_plane) return false;
        const auto side = [&](const Vec3& corner) { return f64(side_of(planes_[edge], corner)); };
        const bool front =
            std::ranges::any_of(corners, [&](const Vec3& corner) { return side(corner) > 0.1; });
        const bool back =
            std::ranges::any_of(corners, [&](const Vec3& corner) { return side(corner) < -0.1; });
        if (!front && !back) return false;
        borders_.push_back({edge, front && !back ? 1U : 0U});
        outline_ = cut(outline_, facing_in(borders_.back()));
        return true;
    }

    bool is_wanted(const PatchPlane& bevel) const {
        return borders_.size() < most_borders && !planes_match(planes_[surface_], bevel) &&
               std::ranges::none_of(
                   borders_, [&](Border border) { return planes_match(planes_[border.plane], bevel); });
    }

    void add_axial_bevels() {
        const Bounds bounds = bounds_of(outline_);
        for (std::size_t i = 0; i < axes.size(); ++i) {
            const PatchPlane bevel{axes[i], i % 2 == 0 ? -bounds.mins[i / 2] : bounds.maxs[i / 2]};
            if (is_wanted(bevel)) borders_.push_back(planes_.matching(bevel));
        }
    }

    void add_edge_bevels() {
        const auto is_axial = [](float component) { return f64(std::abs(std::abs(component) - 1)) < 0.0001; };
        for (std::size_t k = 0; k < outline_.size(); ++k) {
            Vec3 edge = outline_[k] - outline_[(k + 1) % outline_.size()];
            if (normalise(edge) < 0.5f || std::ranges::any_of(edge, is_axial)) continue;
            for (const Vec3& axis : axes) {
                Vec3 normal = cross(edge, axis);
                if (normalise(normal) < 0.5f) continue;
                add_edge_bevel({normal, dot(outline_[k], normal)});
            }
        }
    }

    void add_edge_bevel(const PatchPlane& bevel) {
        const auto sticks_out = [&](const Vec3& point) { return f64(side_of(bevel, point)) > 0.1; };
        if (std::ranges::any_of(outline_, sticks_out) || !is_wanted(bevel)) return;
        const Border border = planes_.matching(bevel);
        if (reaches_front(outline_, facing_in(border))) borders_.push_back(border);
    }

    PatchPlaneList& planes_;
    std::int32_t surface_;
    Polygon outline_;
    std::vector<Border> borders_;
};

// A cell has the corners p (i, j), q (i+1, j), u (i+1, j+1) and w (i, j+1), and the triangles p q u and u w
// p.
class PatchBuilder {
public:
    explicit PatchBuilder(const PatchGrid& grid)
        : grid_(grid),
          across_(grid.cells_across()),
          down_(grid.cells_down()),
          planes_(std::size_t{1} * across_ * down_) {}

    PatchShape build() && {
        for (int i = 0; i < across_; ++i) {
            for (int j = 0; j < down_; ++j) {
                const auto [p, q, u, w] = corners(i, j);
                const std::int32_t first = planes_.through(p, q, u);
                triangles_.push_back({first, planes_.through(u, w, p)});
            }
        }
        for (int i = 0; i < across_; ++i) {
            for (int j = 0; j < down_; ++j) add_cell(i, j);
        }
        Bounds bounds = bounds_of(grid_.columns[0]);
        for (const std::vector<Vec3>& column : grid_.columns) include(bounds, bounds_of(column));
        return {widened(bounds, 1), planes_.planes(), std::move(facets_), std::move(borders_)};
    }

private:
    using Triangles = std::array<std::int32_t, 2>;

    std::array<Vec3, 4> corners(int i, int j) const {
        return {grid_.columns[i][j], grid_.columns[i + 1][j], grid_.columns[i + 1][j + 1],
                grid_.columns[i][j + 1]};
    }

    Triangles triangles_at(int i, int j) const {
        if (grid_.columns_wrap) i = (i + across_) % across_;
        if (grid_.rows_wrap) j = (j + down_) % down_;
        if (i < 0 || i >= across_ || j < 0 || j >= down_) return {no_plane, no_plane};
        return triangles_[i * down_ + j];
    }

    // The plane through a and b that is perpendicular to the cell's triangle `own`, or to its other triangle
    // if that one has no plane.
    std::int32_t edge_plane(const Triangles& cell, std::size_t own, const Vec3& a, const Vec3& b,
                            const Vec3& base) {
        const std::int32_t surface = cell[own] != no_plane ? cell[own] : cell[1 - own];
        return surface == no_plane ? no_plane : planes_.through(a, b, base + planes_[surface].normal * 4);
    }

    void add_cell(int i, int j) {
        const auto [p, q, u, w] = corners(i, j);
        const Triangles cell = triangles_at(i, j);
        const auto border = [&](std::int32_t neighbour, std::size_t own, const Vec3& a, const Vec3& b,
                                const Vec3& base) {
            return neighbour != no_plane && neighbour != cell[own] ? neighbour
                                                                   : edge_plane(cell, own, a, b, base);
        };
        const std::int32_t top = border(triangles_at(i, j - 1)[1], 0, p, q, p);
        const std::int32_t bottom = border(triangles_at(i, j + 1)[0], 1, u, w, w);
        const std::int32_t left = border(triangles_at(i - 1, j)[0], 1, w, p, p);
        const std::int32_t right = border(triangles_at(i + 1, j)[1], 0, q, u, q);

        if (cell[0] == cell[1]) {
            add_facet(cell[0], {p, q, u, w}, {top, right, bottom, left});
            return;
        }
        const auto diagonal = [&](std::size_t own, std::int32_t far_edge, const Vec3& a, const Vec3& b) {
            if (cell[1 - own] != no_plane) return cell[1 - own];
            return far_edge != no_plane ? far_edge : edge_plane(cell, own, a, b, a);
        };
        add_facet(cell[0], {p, q, u}, {top, right, diagonal(0, bottom, u, p)});
        add_facet(cell[1], {u, w, p}, {bottom, left, diagonal(1, top, p, u)});
    }

    void add_facet(std::int32_t surface, std::initializer_list<Vec3> corners,
                   std::initializer_list<std::int32_t> edges) {
        const std::vector<Border> borders = FacetBuilder(planes_, surface).build(corners, edges);
        if (borders.empty()) return;
        facets_.push_back(
            {surface,
             {static_cast<std::int32_t>(borders_.size()), static_cast<std::int32_t>(borders.size())}});
        borders_.insert(borders_.end(), borders.begin(), borders.end());
    }

    const PatchGrid& grid_;
    int across_;
    int down_;
    PatchPlaneList planes_;
    std::vector<Triangles> triangles_;
    std::vector<Facet> facets_;
    std::vector<Border> borders_;
};

}  // namespace

PatchShape build_facets(const PatchGrid& grid) {
    return PatchBuilder(grid).build();
}

}  // namespace urtext::quake3::collision

// id's curved patches as triangles, divided as Quake 3's renderer divides them.
#pragma once

#include <span>

#include "urtext/scene/scene.hpp"

namespace urtext::scene {

struct CurvePoint {
    Vec3 position{};
    Vec2 texture{};
    Vec2 lightmap{};
    Vec3 normal{};
    Rgba color{};
};

/// Rows of one length.
using Grid = std::vector<std::vector<CurvePoint>>;

template <class Point>
std::vector<std::vector<Point>> transposed(const std::vector<std::vector<Point>>& rows) {
    std::vector<std::vector<Point>> columns(rows[0].size(), std::vector<Point>(rows.size()));
    for (std::size_t i = 0; i < rows.size(); ++i) {
        for (std::size_t j = 0; j < columns.size(); ++j) columns[j][i] = rows[i][j];
    }
    return columns;
}

/// Points on the surface of these control points. Empty unless there are at least three each way, and no more
/// than 65. The normals are those of the result, whose front is where its triangles run clockwise.
Grid tessellate(Grid control);

/// Where an edge has a point that its neighbour's lacks, adds it there too, so that no crack opens.
/// Throws a Failure if that makes too many.
void stitch(std::span<Grid* const> grids);

/// The grid's triangles, with its points numbered row by row.
std::vector<std::uint32_t> grid_indices(const Grid& grid);

}  // namespace urtext::scene

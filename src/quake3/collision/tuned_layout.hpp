// The tuned path visits leafs, brushes and facets in the engine's order, and skips those that cannot matter.
//
// A brush or a facet affects a move only if, at some fraction up to the one reached so far, the moving box is
// within the clip epsilon of being behind all its planes. That includes its axial planes. So each gets a
// *cull box* made of those planes, each subtree gets the union of its cull boxes, and a move that misses a
// cull box skips its contents.
//
// The argument needs rounding errors to be bounded, so it holds for coordinates up to `tame_reach` and for
// planes with sane normals. Anything else, NaN included, takes the plain path.
#pragma once

#include <array>
#include <optional>

#include "quake3/collision/geometry.hpp"
#include "urtext/level/detail/fields.hpp"

namespace urtext::quake3::collision {

constexpr float tame_reach = 1 << 18;
/// Stands in for infinity, and stays finite when multiplied by the inverse of a direction.
constexpr float boundless = 1e20f;

constexpr std::size_t block_lanes = 8;
template <class T>
using Row = std::array<T, block_lanes>;

/// A cull box: the least x, y and z, then the greatest.
using Faces = std::array<float, 6>;

/// The cull boxes of eight brushes, patches or facets. Spare lanes have no contents.
struct alignas(64) BoxBlock {
    std::array<Row<float>, 6> faces;
    Row<std::int32_t> contents;
    Row<std::int32_t> items;  ///< A brush's or facet's index, or the complement of a patch's.
};

/// Eight planes. Spare lanes have everything far behind them.
struct alignas(32) PlaneBlock {
    std::array<Row<float>, 3> normals;
    Row<float> dists;
};

/// Eight planes of a facet as its patch lists them.
struct FacetBlock : PlaneBlock {
    Row<float> flips;  ///< -0 for an inward border, else +0.
};

/// A node, or else a leaf's run of BoxBlocks.
struct Subtree {
    static constexpr std::int32_t node_mark = -1;

    std::int32_t first = 0;
    std::int32_t blocks = 0;

    bool is_node() const { return blocks == node_mark; }
};

struct alignas(64) TunedNode {
    Vec3 normal{};  ///< Exactly an axis if the engine takes the plane as axial.
    float dist = 0;
    std::uint16_t type = 0;
    std::uint16_t leafs = 0;  ///< Below it, counted up to one more than a position test looks at.
    std::int32_t contents = 0;
    std::array<Subtree, 2> children{};
    Faces faces{};
};

struct TunedPatch {
    Range boxes;
    std::int32_t first_facet = 0;  ///< In TunedLayout::facets.
};

/// The engine lets a ray that starts exactly on a facet's border pass that border, wherever it then goes. For
/// such a ray, the cull box's face there holds nothing in. This remembers, roughly, where those faces are.
struct BorderStarts {
    void add(std::size_t face, float from, float to);
    bool may_start_on(std::size_t face, float coordinate) const {
        const std::size_t cell = cell_of(coordinate) % cell_count;
        return (cells[face][cell / 64] >> (cell % 64) & 1) != 0;
    }

    static constexpr std::size_t cell_count = std::size_t{1} << 16;

    static std::size_t cell_of(float coordinate) {
        return static_cast<std::size_t>(static_cast<std::int32_t>((coordinate + 2 * tame_reach) * 8));
    }

    std::array<std::array<std::uint64_t, cell_count / 64>, 6> cells{};
};

struct TunedLayout {
    Array<Subtree> roots;  ///< One for each model.
    Array<TunedNode> nodes;
    Array<BoxBlock> boxes;
    Array<Range> brushes;  ///< In brush_planes.
    Array<PlaneBlock> brush_planes;
    Array<TunedPatch> patches;
    Array<Range> facets;  ///< In facet_planes.
    Array<FacetBlock> facet_planes;
    BorderStarts border_starts;
};

/// Empty if some plane of the map is not tame.
std::optional<TunedLayout> build_tuned_layout(const Geometry& geometry);

}  // namespace urtext::quake3::collision

template <>
struct urtext::level::detail::IsPlain<urtext::quake3::collision::FacetBlock> : std::true_type {
    static_assert(sizeof(quake3::collision::FacetBlock) == 5 * sizeof(quake3::collision::Row<float>));
};

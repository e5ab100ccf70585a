// Leaves out the parts of a map's windings that nothing can reach: those within other brushes, or in solid.
#pragma once

#include "idtech4/building/box_index.hpp"
#include "idtech4/building/winding.hpp"
#include "urtext/idtech4/areas.hpp"

namespace urtext::idtech4::building {

/// What can hide the windings of one model.
struct Cover {
    std::span<const CmBrush> brushes;
    std::span<const Quad> inward_planes;
    std::span<const QuadBox> boxes;  ///< box_between() of each brush.
    const BoxIndex& index;
    std::span<const AreaNode> solid_space;  ///< Empty but for a world that was compiled.
};

/// For one thread.
/// NaN unless the planes are just the six of a box.
QuadBox box_between(std::span<const Quad> inward_planes);

class Trimmer {
public:
    Trimmer(const Cover& cover, Effort& effort)
        : cover_(cover), effort_(effort), last_search_(cover.brushes.size()) {
        for (std::vector<Range>* const pieces : {&pieces_, &next_pieces_}) pieces->reserve(32);
        neighbours_.reserve(64);
    }

    /// The next windings lie within that box, and are of that primitive.
    void come_to(const QuadBox& box, std::int32_t primitive);
    /// The one piece that is left, which lasts until the next call, or nothing. Of several it gives the
    /// whole.
    Points trimmed(Points winding, const Origin& origin, std::uint32_t contents);

private:
    enum class Outcome { whole, cut, spares_all };

    struct Neighbour {
        QuadBox box;
        std::int32_t brush;
        std::uint32_t contents;
    };

    void find_neighbours();
    bool is_buried(Points winding, const Vec3& normal);
    bool surely_stays_whole(Points piece, std::span<const Quad> planes) const;
    void chop_with(const CmBrush& brush, const Ball& ball, const QuadBox& box);
    /// Adds what is left of it to the next pieces. `planes` face inwards.
    Outcome chop_piece(Range piece, std::span<const Quad> planes, std::size_t most);

    const Cover& cover_;
    Effort& effort_;
    const Origin* origin_ = nullptr;
    float farthest_ = 0;  // Of its coordinates.
    QuadBox whole_;
    std::int32_t primitive_ = 0;
    std::int32_t first_node_ = 0;  // Of the solid space. All those above it are clear of the whole.
    bool has_neighbours_ = false;
    std::vector<Neighbour> neighbours_;
    std::vector<std::int32_t> touched_;
    Windings store_;
    std::vector<Range> pieces_, next_pieces_;
    std::array<Quad, 64> cutting_;
    std::array<Range, 64> fragments_;
    TwoRooms rooms_;
    BoxIndex::Scratch scratch_;
    std::uint32_t search_ = 0;
    std::vector<std::uint32_t> last_search_;  // That met each brush.
    Windings parts_;
    std::vector<std::pair<std::int32_t, Range>>
        pending_;  // Those parts, each with its node of the solid space.
};

}  // namespace urtext::idtech4::building

// Leaves out the parts of a map's windings that nothing can reach: those within other brushes, or in solid.
#pragma once

#include "idtech4/building/tree.hpp"
#include "idtech4/building/winding.hpp"
#include "urtext/idtech4/areas.hpp"

namespace urtext::idtech4::building {

/// What can hide the windings of one model.
struct Cover {
    std::span<const CmBrush> brushes;
    std::span<const CmPlane> planes;
    const Tree& tree;
    std::span<const AreaNode> solid_space;  ///< Empty but for a world that was compiled.
};

/// For one thread.
class Trimmer {
public:
    Trimmer(const Cover& cover, Effort& effort) : cover_(cover), effort_(effort) {}

    /// The one piece that is left, which lasts until the next call, or nothing. Of several it gives the whole.
    Points trimmed(Points winding, const Origin& origin, std::uint32_t contents);

private:
    enum class Outcome { whole, cut, spares_all };

    bool is_buried(Points winding, const Vec3& normal);
    void chop_with(const CmBrush& brush, const Ball& ball, const CentredBox& box);
    Outcome chop_piece(Points piece, std::size_t plane_count);

    const Cover& cover_;
    Effort& effort_;
    const Origin* origin_ = nullptr;
    Windings pieces_, next_pieces_, fewest_, fragments_;
    std::vector<CmPlane> cutting_;  // Of the brush in hand, facing inwards.
    std::vector<std::int32_t> pending_nodes_, met_brushes_;
    std::vector<std::pair<std::int32_t, std::vector<Vec3>>> pending_parts_;
};

}  // namespace urtext::idtech4::building

#include "idtech4/building/trimming.hpp"

namespace urtext::idtech4::building {
namespace {

// Beyond these the engine leaves a winding as it is.
constexpr std::size_t most_pieces = 128;
constexpr std::int32_t most_planes = 64;

}  // namespace

bool Trimmer::is_buried(Points points, const Vec3& normal) {
    const Ball ball(bounds_around(points));
    Winding winding(points), back;
    pending_parts_.clear();
    for (std::int32_t index = 0;;) {
        effort_.spend(4);
        const auto& [numbers, children] = cover_.solid_space[index];
        const CmPlane plane{{numbers[0], numbers[1], numbers[2]}, -numbers[3]};
        Side side = ball.side_of(plane);
        if (side == Side::across) side = winding.split(plane, back);
        if (side == Side::on) side = dot(plane.normal, normal) > 0 ? Side::front : Side::back;
        if (side == Side::across && children[1] < 0) return false;
        if (side == Side::across && children[1] > 0)
            pending_parts_.emplace_back(children[1], std::vector(back.points().begin(), back.points().end()));
        index = children[side == Side::back ? 1 : 0];
        if (index < 0) return false;
        if (index > 0) continue;
        if (pending_parts_.empty()) return true;
        index = pending_parts_.back().first;
        winding.assign(pending_parts_.back().second);
        pending_parts_.pop_back();
    }
}

// The order of the cuts decides how many fragments there are, so the engine starts from each plane in turn.
Trimmer::Outcome Trimmer::chop_piece(Points piece, std::size_t plane_count) {
    std::size_t fewest = plane_count + 1;
    fewest_.clear();
    for (std::size_t start = 0; start < cutting_.size() && fewest != 1; ++start) {
        Winding inside(piece), outside;
        fragments_.clear();
        for (std::size_t i = 0; i < cutting_.size() && (i == 0 || fragments_.size() < fewest); ++i) {
            const CmPlane& plane = cutting_[(start + i) % cutting_.size()];
            effort_.spend(2 * inside.points().size());
            const Side side = inside.split(plane, outside);
            if (side == Side::on && origin_->primitive >= 0 && dot(origin_->plane.normal, plane.normal) < 0)
                return Outcome::spares_all;
            if (side == Side::back) return Outcome::whole;
            if (side == Side::across) fragments_.add(outside.points());
        }
        if (fragments_.size() >= fewest) continue;
        fewest = fragments_.size();
        std::swap(fewest_, fragments_);
        if (start == 0 && fewest == 0) break;
    }
    return Outcome::cut;
}

void Trimmer::chop_with(const CmBrush& brush, const Ball& ball, const CentredBox& box) {
    if (brush.planes.count > most_planes) return;
    effort_.spend(brush.planes.count);
    cutting_.clear();
    for (const CmPlane& outward : brush.planes.of(cover_.planes)) {
        const CmPlane plane = flipped(outward);
        Side side = ball.side_of(plane);
        if (side == Side::across) side = box.side_of(plane);
        if (side == Side::back) return;
        if (side == Side::across) cutting_.push_back(plane);
    }
    next_pieces_.clear();
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        const Outcome outcome = chop_piece(pieces_[i], brush.planes.count);
        if (outcome == Outcome::whole) next_pieces_.add(pieces_[i]);
        for (std::size_t j = 0; outcome == Outcome::cut && j < fewest_.size(); ++j) next_pieces_.add(fewest_[j]);
        if (outcome == Outcome::spares_all || next_pieces_.size() > most_pieces) return;
    }
    std::swap(pieces_, next_pieces_);
}

Points Trimmer::trimmed(Points winding, const Origin& origin, std::uint32_t contents) {
    const auto is_hidden = [&](Points points) {
        return !cover_.solid_space.empty() && (contents & contents::solid) != 0 &&
               is_buried(points, origin.plane.normal);
    };
    if (is_hidden(winding)) return {};
    origin_ = &origin;
    pieces_.clear();
    pieces_.add(winding);
    const Bounds bounds = bounds_around(winding);
    const Bounds reach = widened(bounds, tolerance);
    const Ball ball(bounds);
    const CentredBox box(reach);
    met_brushes_.clear();
    visit_nodes(cover_.tree.nodes, reach, pending_nodes_, effort_, [&](const CmNode& node) {
        effort_.spend(node.brushes.count);
        for (const std::int32_t index : node.brushes.of(cover_.tree.members)) {
            const CmBrush& brush = cover_.brushes[index];
            if (brush.primitive == origin.primitive || brush.contents != contents || !touches(reach, brush.bounds))
                continue;
            effort_.spend(met_brushes_.size() / 8);
            if (std::ranges::find(met_brushes_, index) != met_brushes_.end()) continue;
            met_brushes_.push_back(index);
            chop_with(brush, ball, box);
            if (pieces_.size() == 0) return false;
        }
        return true;
    });
    if (pieces_.size() == 1) return pieces_[0];
    Points left;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        if (is_hidden(pieces_[i])) continue;
        if (!left.empty()) return winding;
        left = pieces_[i];
    }
    return left;
}

}  // namespace urtext::idtech4::building

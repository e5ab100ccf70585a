#include "idtech4/building/trimming.hpp"

namespace urtext::idtech4::building {
namespace {

// Beyond these the engine leaves a winding as it is.
constexpr std::size_t most_pieces = 128;
constexpr std::int32_t most_planes = 64;

QuadBox no_box() {
    return {all(NAN), all(NAN)};
}

/// NaN unless the corners are those of a rectangle along the axes.
QuadBox rectangle_of(Points corners) {
    if (corners.size() != 4) return no_box();
    unsigned slanted = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        const unsigned changed = ~sign_bits(equal(corners[i], corners[(i + 1) % 4])) & 7;
        slanted |= std::has_single_bit(changed) ? 0 : 1;
    }
    return slanted == 0 ? box_around(corners) : no_box();
}

// Cuts along the other axes leave a rectangle as long as it was on this one, so what is left of it is behind
// that side too.
bool stays_out_of(const QuadBox& rectangle, const QuadBox& solid) {
    const Quad below =
        (rectangle.maxs - solid.mins < all(thickness)) & (rectangle.mins - solid.mins < all(-thickness));
    const Quad above =
        (solid.maxs - rectangle.mins < all(thickness)) & (solid.maxs - rectangle.maxs < all(-thickness));
    return ((sign_bits(below) | sign_bits(above)) & 7) != 0;
}

}  // namespace

QuadBox box_between(std::span<const Quad> inward_planes) {
    QuadBox box = no_box();
    if (inward_planes.size() != 6 || !std::ranges::all_of(inward_planes, is_axial)) return box;
    for (const Quad plane : inward_planes) {
        box.mins = either(equal(plane, quad_of(1, 1, 1, NAN)), all_of_lane<3>(plane), box.mins);
        box.maxs = either(equal(plane, quad_of(-1, -1, -1, NAN)), -all_of_lane<3>(plane), box.maxs);
    }
    return sign_bits(box.mins < box.maxs) == 7 ? box : no_box();
}

void Trimmer::come_to(const QuadBox& box, std::int32_t primitive) {
    whole_ = {box.mins - all(thickness), box.maxs + all(thickness)};
    primitive_ = primitive;
    has_neighbours_ = false;
    first_node_ = 0;
    if (cover_.solid_space.empty()) return;
    // Whether its ball or a cut decides, a winding goes to the side that its box is clearly on.
    const CentredBox centred(whole_.bounds());
    const float size = std::abs(centred.centre[0]) + std::abs(centred.centre[1]) +
                       std::abs(centred.centre[2]) + centred.half[0] + centred.half[1] + centred.half[2];
    while (true) {
        effort_.spend(2);
        const auto& [numbers, children] = cover_.solid_space[first_node_];
        const CmPlane plane{{numbers[0], numbers[1], numbers[2]}, -numbers[3]};
        const std::int32_t child = children[height_over(plane, centred.centre) > 0 ? 0 : 1];
        if (child <= 0 || !(squared(plane.normal) < 4) ||
            !centred.is_beyond(plane, 2 * thickness + size * 0x1p-18f))
            return;
        first_node_ = child;
    }
}

void Trimmer::find_neighbours() {
    has_neighbours_ = true;
    neighbours_.clear();
    for (const std::int32_t entry : cover_.index.find(whole_.bounds(), scratch_, effort_)) {
        const std::int32_t brush = cover_.index.item_of(entry);
        if (cover_.brushes[brush].primitive != primitive_)
            neighbours_.push_back({cover_.index.box_of(entry), brush, cover_.brushes[brush].contents});
    }
    if (touched_.size() <= neighbours_.size()) touched_.resize(2 * neighbours_.size() + 32);
}

bool Trimmer::is_buried(Points winding, const Vec3& normal) {
    const Ball ball(box_around(winding));
    const Vec3 centre = vector_of(ball.centre);
    pending_.clear();
    parts_.clear();
    for (std::int32_t index = first_node_;;) {
        effort_.spend(4);
        const auto& [numbers, children] = cover_.solid_space[index];
        const CmPlane plane{{numbers[0], numbers[1], numbers[2]}, -numbers[3]};
        const float height = height_over(plane, centre);
        if (height > ball.radius) {
            index = children[0];
        } else if (height < -ball.radius) {  // NOLINT(bugprone-branch-clone): the next one needs a cut.
            index = children[1];
        } else if (const Cut cut(winding, quad_of(plane), thickness);
                   cut.side() == Side::back || (cut.side() == Side::on && !(dot(plane.normal, normal) > 0))) {
            index = children[1];
        } else {
            index = children[0];
            if (cut.side() == Side::across) {
                const auto [front, back] = cut.parts(rooms_.other_than(winding), parts_.room());
                winding = front;
                if (!back.empty() && children[1] < 0) return false;
                if (!back.empty() && children[1] > 0)
                    pending_.emplace_back(children[1], parts_.keep(back.size()));
            }
        }
        if (index < 0) return false;
        if (index > 0) continue;
        if (pending_.empty()) return true;
        const auto [node, part] = pending_.back();
        pending_.pop_back();
        index = node;
        winding = rooms_.copy_of(parts_[part]);
        parts_.drop_from(part.first);
    }
}

// If a piece lies well behind one plane, so does whatever the planes before that leave of it. Only one that
// some of it may lie in and that faces its way can end the matter sooner. The margin is for the rounding of
// 64 cuts.
bool Trimmer::surely_stays_whole(Points piece, std::span<const Quad> planes) const {
    for (std::size_t first = 0; first < planes.size(); first += 4) {
        const std::array<Quad, 4> four = axes_from(planes, first);
        Quad lowest = all(INFINITY);
        Quad highest = all(-INFINITY);
        for (const Quad point : piece) {
            const Quad heights = dots(four, point) - four[3];
            lowest = lower(lowest, heights);
            highest = higher(highest, heights);
        }
        const Quad margin =
            all(thickness) +
            (magnitudes(four[0]) + magnitudes(four[1]) + magnitudes(four[2])) * all(farthest_ * 0x1p-14f);
        const unsigned behind = sign_bits(highest < -margin);
        const unsigned facing =
            origin_->primitive < 0 ? 0 : sign_bits(dots(four, quad_of(origin_->plane.normal)) < all(0));
        const unsigned deciding = behind | (facing & ~sign_bits(margin < lowest));
        if (deciding != 0) return (deciding & (0 - deciding) & behind) != 0;
    }
    return false;
}

// The order of the cuts decides how many fragments there are, so the engine starts from each plane in turn.
Trimmer::Outcome Trimmer::chop_piece(Range piece, std::span<const Quad> planes, std::size_t most) {
    const std::size_t first = next_pieces_.size();
    std::size_t fewest = most + 1;
    for (std::size_t start = 0; start < planes.size() && fewest != 1; ++start) {
        const std::int32_t mark = store_.size();
        store_.make_room(planes.size());
        Points inside = store_[piece];
        std::size_t count = 0;
        for (std::size_t i = 0, at = start; i < planes.size() && (i == 0 || count < fewest); ++i) {
            const Quad plane = planes[at];
            at = at + 1 == planes.size() ? 0 : at + 1;
            effort_.spend(2 * inside.size());
            const Cut cut(inside, plane, thickness);
            const Side side = cut.side();
            if (side == Side::back) {
                store_.drop_from(mark);
                next_pieces_.resize(first);
                next_pieces_.push_back(piece);
                return Outcome::whole;
            }
            if (side == Side::on && origin_->primitive >= 0 &&
                dot(origin_->plane.normal, vector_of(plane)) < 0)
                return Outcome::spares_all;
            if (side != Side::across) continue;
            const auto [front, back] = cut.parts(rooms_.other_than(inside), store_.room());
            inside = front;
            if (!back.empty()) fragments_[count++] = store_.keep(back.size());
        }
        if (count >= fewest) {
            store_.drop_from(mark);
            continue;
        }
        fewest = count;
        next_pieces_.resize(first);
        next_pieces_.insert(next_pieces_.end(), fragments_.begin(), fragments_.begin() + count);
        if (start == 0 && count == 0) break;
    }
    return Outcome::cut;
}

void Trimmer::chop_with(const CmBrush& brush, const Ball& ball, const QuadBox& box) {
    if (brush.planes.count > most_planes) return;
    effort_.spend(brush.planes.count);
    const std::span<const Quad> planes = brush.planes.of(cover_.inward_planes);
    const Quad centre = (box.mins + box.maxs) * all(0.5f);
    const Quad half = box.maxs - centre;
    std::size_t count = 0;
    for (std::size_t first = 0; first < planes.size(); first += 4) {
        // As CentredBox::side_of(), for the planes that the ball leaves open.
        const std::array<Quad, 4> four = axes_from(planes, first);
        const Quad ball_height = dots(four, ball.centre) - four[3];
        const Quad height = dots(four, centre) - four[3];
        const Quad radius = magnitudes(four[0] * all_of_lane<0>(half)) +
                            magnitudes(four[1] * all_of_lane<1>(half)) +
                            magnitudes(four[2] * all_of_lane<2>(half));
        const unsigned ball_in_front = sign_bits(all(ball.radius) < ball_height);
        if ((sign_bits(ball_height < all(-ball.radius)) |
             (sign_bits(height + radius < all(-thickness)) & ~ball_in_front)) != 0)
            return;
        const unsigned in_front = ball_in_front | sign_bits(all(thickness) < height - radius) |
                                  15U << std::min<std::size_t>(planes.size() - first, 4);
        for (std::size_t i = 0; i < 4; ++i) {
            cutting_[count] = planes[std::min(first + i, planes.size() - 1)];
            count += ~in_front >> i & 1;
        }
    }
    next_pieces_.clear();
    for (const Range piece : pieces_) {
        if (pieces_.size() > 1 && surely_stays_whole(store_[piece], std::span(cutting_).first(count))) {
            effort_.spend(count);
            next_pieces_.push_back(piece);
            continue;
        }
        if (chop_piece(piece, std::span(cutting_).first(count), brush.planes.count) == Outcome::spares_all ||
            next_pieces_.size() > most_pieces)
            return;
    }
    if (next_pieces_.size() <= most_pieces) std::swap(pieces_, next_pieces_);
}

Points Trimmer::trimmed(Points winding, const Origin& origin, std::uint32_t contents) {
    const auto is_hidden = [&](Points points) {
        return !cover_.solid_space.empty() && (contents & contents::solid) != 0 &&
               is_buried(points, origin.plane.normal);
    };
    if (is_hidden(winding)) return {};
    origin_ = &origin;
    store_.clear();
    pieces_.assign(1, store_.add(winding));
    const QuadBox bounds = box_around(winding);
    const QuadBox box{bounds.mins - all(thickness), bounds.maxs + all(thickness)};
    const Ball ball(bounds);
    farthest_ = std::ranges::max(vector_of(higher(magnitudes(box.mins), magnitudes(box.maxs))));
    ++search_;
    if (!has_neighbours_) find_neighbours();
    effort_.spend(neighbours_.size());
    std::size_t count = 0;
    for (const Neighbour& neighbour : neighbours_) {
        const unsigned apart =
            (sign_bits(box.maxs < neighbour.box.mins) | sign_bits(neighbour.box.maxs < box.mins)) & 7;
        const bool is_met = (apart | (neighbour.contents ^ contents)) == 0;
        const std::uint32_t before = last_search_[neighbour.brush];
        last_search_[neighbour.brush] = is_met ? search_ : before;
        touched_[count] = neighbour.brush;
        count += last_search_[neighbour.brush] != before ? 1 : 0;
    }
    QuadBox rectangle = rectangle_of(winding);
    for (const std::int32_t index : std::span(touched_).first(count)) {
        if (stays_out_of(rectangle, cover_.boxes[index])) continue;
        chop_with(cover_.brushes[index], ball, box);
        if (pieces_.empty()) return {};
        rectangle = pieces_.size() == 1 ? rectangle_of(store_[pieces_[0]]) : no_box();
    }
    if (pieces_.size() == 1) return store_[pieces_[0]];
    Points left;
    for (const Range piece : pieces_) {
        if (is_hidden(store_[piece])) continue;
        if (!left.empty()) return winding;
        left = store_[piece];
    }
    return left;
}

}  // namespace urtext::idtech4::building

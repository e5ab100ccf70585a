#include "idtech4/clip/tuned.hpp"

#include "core/simd_targets.hpp"
#include "idtech4/clip/few_marks.hpp"
#include "idtech4/clip/position.hpp"

#define HWY_TARGET_INCLUDE "idtech4/clip/tuned.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "idtech4/clip/tuned_position.hpp"
#include "idtech4/clip/tuned_rotation.hpp"
#include "idtech4/clip/tuned_translation.hpp"

HWY_BEFORE_NAMESPACE();
namespace urtext::idtech4::clip::HWY_NAMESPACE {

bool translate_on_target(const Query& query, const Move& move, Findings& findings) {
    if (!is_tame(move.start) || !is_tame(move.end) || !is_tame(move.step)) return false;
    return query.shape == nullptr ? PointTranslation(query, move, findings).run()
                                  : ShapeTranslation(query, move, findings).run();
}

bool rotate_on_target(const Query& query, Arc& arc) {
    if (!is_tame(arc.centre) || !(squared(arc.direction) <= 2) || !(std::abs(arc.slack) <= tame_limit) ||
        !(arc.tangent <= tame_limit))
        return false;
    return query.shape == nullptr ? PointRotation(query, arc).run() : ShapeRotation(query, arc).run();
}

bool test_position_on_target(const Query& query, std::optional<Hit>& hit) {
    return PositionTest(query, hit).run();
}

}  // namespace urtext::idtech4::clip::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urtext::idtech4::clip {

HWY_EXPORT(translate_on_target);
HWY_EXPORT(rotate_on_target);
HWY_EXPORT(test_position_on_target);

bool tuned::translate(const Query& query, const Move& move, Findings& findings) {
    return HWY_DYNAMIC_DISPATCH(translate_on_target)(query, move, findings);
}

bool tuned::rotate(const Query& query, Arc& arc) {
    return HWY_DYNAMIC_DISPATCH(rotate_on_target)(query, arc);
}

bool tuned::test_position(const Query& query, std::optional<Hit>& hit) {
    return HWY_DYNAMIC_DISPATCH(test_position_on_target)(query, hit);
}

std::uint32_t tuned::point_contents(const Model& model, const Vec3& point) {
    const TunedLayout& layout = *model.tuned;
    std::int32_t index = layout.point_root;
    while (index > 0) {
        const PointNode& node = layout.point_nodes[index];
        index = point[node.axis] > node.distance ? node.children[0] : node.children[1];
    }
    return contents_among(model, layout.point_leafs[-index], point);
}

}  // namespace urtext::idtech4::clip
#endif

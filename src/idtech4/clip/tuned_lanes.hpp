// The formulas of the plain code, across a shape's features. Highway compiles this header, like those that
// include it, once for each instruction set.
#if defined(URTEXT_CLIP_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef URTEXT_CLIP_LANES
#undef URTEXT_CLIP_LANES
#else
#define URTEXT_CLIP_LANES
#endif

#include <hwy/highway.h>

#include "idtech4/clip/query.hpp"

HWY_BEFORE_NAMESPACE();
namespace urtext::idtech4::clip::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 8>;
using Floats = hn::Vec<FloatTag>;
using Truths = hn::Mask<FloatTag>;
constexpr FloatTag floats;
constexpr std::size_t lanes = hn::MaxLanes(floats);

HWY_INLINE Floats all(float value) {
    return hn::Set(floats, value);
}

HWY_INLINE FeatureSet bits_of(Truths mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(floats, mask, bits.data());
    return bits[0];
}

HWY_INLINE FeatureSet sign_bits(Floats values) {
    constexpr hn::RebindToSigned<FloatTag> ints;
    return bits_of(hn::RebindMask(floats, hn::BitCast(ints, values) < hn::Zero(ints)));
}

/// The lanes whose features, from `first` on, are in the set.
HWY_INLINE Truths among(FeatureSet set, std::size_t first) {
    const std::array<std::uint8_t, 8> bits{static_cast<std::uint8_t>(set >> first)};
    return hn::LoadMaskBits(floats, bits.data());
}

/// Gathers what `test(first)` gives for each run of lanes below `count`. It may set bits beyond that.
HWY_INLINE FeatureSet those(std::size_t count, const auto& test) {
    FeatureSet set = test(0);
    for (std::size_t first = lanes; first < count; first += lanes) set |= test(first) << first;
    return set;
}

/// Takes the lowest feature out of the set.
HWY_INLINE std::int32_t take_first(FeatureSet& set) {
    const std::int32_t first = std::countr_zero(set);
    set &= set - 1;
    return first;
}

struct Vectors {
    Floats x, y, z;
};

HWY_INLINE Vectors all(const Vec3& v) {
    return {all(v[0]), all(v[1]), all(v[2])};
}

HWY_INLINE Vectors load(const Columns& columns, std::size_t first) {
    return {hn::Load(floats, &columns.axes[0][first]), hn::Load(floats, &columns.axes[1][first]),
            hn::Load(floats, &columns.axes[2][first])};
}

HWY_INLINE void store(const Vectors& v, Columns& columns, std::size_t first) {
    hn::Store(v.x, floats, &columns.axes[0][first]);
    hn::Store(v.y, floats, &columns.axes[1][first]);
    hn::Store(v.z, floats, &columns.axes[2][first]);
}

using urtext::operator+, urtext::operator-, urtext::operator*, urtext::dot, urtext::cross;
using clip::line_through, clip::passing, clip::ray_from, idtech4::height_over, idtech4::turned;

HWY_INLINE Vectors operator+(const Vectors& a, const Vectors& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

HWY_INLINE Vectors operator-(const Vectors& a, const Vectors& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE Vectors operator*(const Vectors& a, Floats factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Vectors lower(const Vectors& a, const Vectors& b) {
    return {hn::Min(a.x, b.x), hn::Min(a.y, b.y), hn::Min(a.z, b.z)};
}

HWY_INLINE Vectors higher(const Vectors& a, const Vectors& b) {
    return {hn::Max(a.x, b.x), hn::Max(a.y, b.y), hn::Max(a.z, b.z)};
}

HWY_INLINE Vectors either(Truths mask, const Vectors& yes, const Vectors& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
            hn::IfThenElse(mask, yes.z, no.z)};
}

HWY_INLINE float highest(Floats values) {
    return hn::GetLane(hn::MaxOfLanes(floats, values));
}

HWY_INLINE Bounds bounds_of(const Vectors& mins, const Vectors& maxs) {
    const auto lowest = [](Floats values) HWY_ATTR { return hn::GetLane(hn::MinOfLanes(floats, values)); };
    return {{lowest(mins.x), lowest(mins.y), lowest(mins.z)},
            {highest(maxs.x), highest(maxs.y), highest(maxs.z)}};
}

HWY_INLINE bool are_tame(const Vectors& v) {
    return hn::AllTrue(floats, hn::Abs(v.x) + hn::Abs(v.y) + hn::Abs(v.z) <= all(tame_limit));
}

HWY_INLINE Vectors turned(const Vectors& v, const Axis& axis) {
    return all(axis[0]) * v.x + all(axis[1]) * v.y + all(axis[2]) * v.z;
}

HWY_INLINE Floats height_over(const CmPlane& plane, const Vectors& points) {
    return dot(all(plane.normal), points) - all(plane.distance);
}

/// As Query::placed().
HWY_INLINE Vectors placed(const Query& query, const Columns& columns, std::size_t first) {
    Vectors v = load(columns, first);
    if (query.is_body_turned) v = turned(v, query.body_axis);
    v = v + all(query.shift);
    if (query.is_model_turned)
        v = {dot(v, all(query.model_axis[0])), dot(v, all(query.model_axis[1])),
             dot(v, all(query.model_axis[2]))};
    return v;
}

struct Lines {
    Floats l0, l1, l2, l3, l4, l5;
};

HWY_INLINE Lines all(const Line& line) {
    return {all(line[0]), all(line[1]), all(line[2]), all(line[3]), all(line[4]), all(line[5])};
}

HWY_INLINE Lines line_through(const Vectors& a, const Vectors& b) {
    return {
        a.x * b.y - b.x * a.y, a.x * b.z - b.x * a.z, a.x - b.x, a.y * b.z - b.y * a.z, a.z - b.z, b.y - a.y};
}

HWY_INLINE Lines ray_from(const Vectors& a, const Vectors& d) {
    return {a.x * d.y - d.x * a.y, a.x * d.z - d.x * a.z, hn::Neg(d.x),
            a.y * d.z - d.y * a.z, hn::Neg(d.z),          d.y};
}

HWY_INLINE Floats passing(const Lines& p, const Lines& q) {
    return p.l0 * q.l4 + p.l1 * q.l5 + p.l2 * q.l3 + p.l4 * q.l0 + p.l5 * q.l1 + p.l3 * q.l2;
}

/// A line for each feature.
struct LineColumns {
    Columns firsts, lasts;
};

HWY_INLINE Lines load(const LineColumns& columns, std::size_t first) {
    const Vectors a = load(columns.firsts, first);
    const Vectors b = load(columns.lasts, first);
    return {a.x, a.y, a.z, b.x, b.y, b.z};
}

HWY_INLINE void store(const Lines& lines, LineColumns& columns, std::size_t first) {
    store(Vectors{lines.l0, lines.l1, lines.l2}, columns.firsts, first);
    store(Vectors{lines.l3, lines.l4, lines.l5}, columns.lasts, first);
}

/// A plane for each face of a placed shape.
struct FacePlanes {
    HWY_INLINE Floats heights_of(const Vectors& point, std::size_t first) const {
        return dot(load(normals, first), point) - hn::Load(floats, &distances[first]);
    }

    CmPlane operator[](std::size_t face) const { return {normals[face], distances[face]}; }

    /// False unless they are tame.
    HWY_INLINE bool turn_normals(const Query& query) {
        const bool turns = query.is_body_turned || query.is_model_turned;
        const Axis turn = turns ? query.whole_turn() : identity_axis;
        bool is_sound = true;
        for (std::size_t first = 0; first < query.shape->faces.size(); first += lanes) {
            Vectors v = load(query.shape->columns.normals, first);
            if (turns) v = turned(v, turn);
            store(v, normals, first);
            is_sound &= are_tame(v);
        }
        return is_sound;
    }

    HWY_INLINE void put_through(const Vectors& anchors, std::size_t first) {
        hn::Store(dot(load(normals, first), anchors), floats, &distances[first]);
    }

    Columns normals;
    alignas(64) std::array<float, most_features> distances;
};

/// The edges that have just one end among the vertices.
HWY_INLINE FeatureSet edges_leaving(const Shape& shape, FeatureSet vertices) {
    FeatureSet edges = 0;
    for (std::size_t i = 0; i < shape.vertices.size(); i += 8)
        edges ^= shape.columns.edges_leaving[i / 4][vertices >> i & 15] ^
                 shape.columns.edges_leaving[i / 4 + 1][vertices >> (i + 4) & 15];
    return edges;
}

/// Whether a line goes through a face, given the edges that it passes behind.
HWY_INLINE bool is_through_face(const Shape& shape, std::size_t face, FeatureSet behind) {
    return (behind & shape.columns.face_edges[face]) == shape.columns.face_backward_edges[face];
}

}  // namespace urtext::idtech4::clip::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

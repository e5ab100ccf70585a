// id Tech 4's shapes, and the queries that move them.
#include "capi/batch.hpp"
#include "core/limits.hpp"

using namespace urtext;
using namespace urtext::capi;

struct urtext_shape final : Handle {
    static constexpr std::string_view type_name = "urtext_shape";

    explicit urtext_shape(idtech4::TraceModel own) : Handle(type_name), shape(std::move(own)) {}

    const idtech4::TraceModel shape;
};

namespace {

static_assert(URTEXT_IDTECH4_MASK_PLAYER == idtech4::contents::mask_player);
static_assert(URTEXT_TOUCH_EDGE == static_cast<int>(idtech4::HitKind::edge) &&
              URTEXT_TOUCH_MODEL_VERTEX == static_cast<int>(idtech4::HitKind::model_vertex) &&
              URTEXT_TOUCH_SHAPE_VERTEX == static_cast<int>(idtech4::HitKind::shape_vertex));

const idtech4::CollisionModel& model_for_shapes(const urtext_collision* collision) {
    const auto* const model = std::get_if<idtech4::CollisionModel>(&use(collision).model);
    if (model == nullptr) fail(ErrorCode::unsupported, {}, "only id Tech 4's collision answers such a query");
    return *model;
}

/// What every kind of query reads.
class Moves {
public:
    explicit Moves(const urtext_moves* given)
        : batch(options_at("moves", &required("moves", given))),
          starts("starts", batch.starts, batch.count),
          shape_(batch.shape == nullptr ? nullptr : &use(batch.shape).shape),
          axes_("axes", batch.axes, batch.count, &idtech4::identity_axis),
          masks_("masks", batch.masks, batch.count, &idtech4::contents::solid),
          origins_("origins", batch.origins, batch.count, &zero_vector),
          model_axes_("model_axes", batch.model_axes, batch.count, &idtech4::identity_axis) {}

    idtech4::Body body(std::size_t index) const { return {shape_, axes_[index], masks_[index]}; }
    idtech4::Placement placement(std::size_t index) const { return {origins_[index], model_axes_[index]}; }

    const urtext_moves batch;
    const Values<Vec3> starts;

private:
    const idtech4::TraceModel* shape_;
    Values<idtech4::Axis> axes_;
    Values<std::uint32_t> masks_;
    Values<Vec3> origins_;
    Values<idtech4::Axis> model_axes_;
};

class TouchRoom {
public:
    TouchRoom(const urtext_touches& room, std::size_t count)
        : kind_("kind", room.kind, count),
          contents_("contents", room.contents, count),
          normal_("normal", room.normal, count),
          dist_("dist", room.dist, count),
          point_("point", room.point, count),
          model_feature_("model_feature", room.model_feature, count),
          shape_feature_("shape_feature", room.shape_feature, count),
          material_("material", room.material, count) {}

    void put(std::size_t index, const idtech4::Hit& hit) const {
        kind_.put(index, hit.kind);
        contents_.put(index, hit.contents);
        normal_.put(index, hit.normal);
        dist_.put(index, hit.dist);
        point_.put(index, hit.point);
        model_feature_.put(index, hit.model_feature);
        shape_feature_.put(index, hit.shape_feature);
        material_.put(index, hit.material);
    }

private:
    Room<idtech4::HitKind> kind_;
    Room<std::uint32_t> contents_;
    Room<Vec3> normal_;
    Room<float> dist_;
    Room<Vec3> point_;
    Room<std::int32_t> model_feature_, shape_feature_, material_;
};

void answer_stops(const urtext_moves& batch, const urtext_stops* stops, const urtext_touches* touches,
                  urtext_monitor* monitor, const auto& trace_of) {
    const urtext_stops room = options_at("stops", stops);
    const Room<float> fraction("fraction", room.fraction, batch.count);
    const Room<Vec3> end("end", room.end, batch.count);
    const Room<idtech4::Axis> end_axis("end_axis", room.end_axis, batch.count);
    const TouchRoom hits(options_at("touches", touches), batch.count);
    answer_batch(batch, monitor, [&](std::size_t i) {
        const idtech4::Trace trace = trace_of(i);
        fraction.put(i, trace.fraction);
        end.put(i, trace.end);
        end_axis.put(i, trace.end_axis);
        hits.put(i, trace.hit);
    });
}

}  // namespace

urtext_status urtext_shape_create(const char* kind, size_t kind_size, const float* numbers, size_t count,
                                  urtext_shape** shape, urtext_error** error) {
    return make(shape, error, [&] {
        return unwrap(
            idtech4::TraceModel::named(text_at("kind", kind, kind_size), list_at("numbers", numbers, count)));
    });
}

urtext_status urtext_shape_collision(const urtext_shape* shape, urtext_collision** collision,
                                     urtext_error** error) {
    return make(collision, error,
                [&] { return urtext_collision::Parts{idtech4::CollisionModel(use(shape).shape)}; });
}

urtext_status urtext_collision_sweep(const urtext_collision* collision, const urtext_moves* moves,
                                     const urtext_stops* stops, const urtext_touches* touches,
                                     urtext_monitor* monitor, urtext_error** error) {
    return enter(error, [&] {
        const idtech4::CollisionModel& model = model_for_shapes(collision);
        const Moves given(moves);
        const Values<Vec3> ends("ends", given.batch.ends, given.batch.count);
        answer_stops(given.batch, stops, touches, monitor, [&](std::size_t i) {
            return model.trace({given.starts[i], ends[i], given.body(i), given.placement(i)});
        });
    });
}

urtext_status urtext_collision_rotate(const urtext_collision* collision, const urtext_moves* moves,
                                      const urtext_stops* stops, const urtext_touches* touches,
                                      urtext_monitor* monitor, urtext_error** error) {
    return enter(error, [&] {
        const idtech4::CollisionModel& model = model_for_shapes(collision);
        const Moves given(moves);
        const Values<Vec3> pivots("pivots", given.batch.pivots, given.batch.count);
        const Values<Vec3> directions("directions", given.batch.directions, given.batch.count);
        const Values<float> degrees("degrees", given.batch.degrees, given.batch.count);
        answer_stops(given.batch, stops, touches, monitor, [&](std::size_t i) {
            return model.rotate(
                {given.starts[i], pivots[i], directions[i], degrees[i], given.body(i), given.placement(i)});
        });
    });
}

urtext_status urtext_collision_overlap(const urtext_collision* collision, const urtext_moves* moves,
                                       const urtext_output* contents, urtext_monitor* monitor,
                                       urtext_error** error) {
    return enter(error, [&] {
        const idtech4::CollisionModel& model = model_for_shapes(collision);
        const Moves given(moves);
        const auto room = required_room<std::uint32_t>("contents", contents, given.batch.count);
        answer_batch(given.batch, monitor, [&](std::size_t i) {
            room.put(i, model.contents({given.starts[i], given.body(i), given.placement(i)}));
        });
    });
}

urtext_status urtext_collision_contacts(const urtext_collision* collision, const urtext_moves* moves,
                                        uint32_t most, const urtext_output* counts,
                                        const urtext_touches* touches, urtext_monitor* monitor,
                                        urtext_error** error) {
    return enter(error, [&] {
        const idtech4::CollisionModel& model = model_for_shapes(collision);
        const Moves given(moves);
        const std::size_t count = given.batch.count;
        if (most == 0) fail(ErrorCode::invalid_argument, {}, "most: found 0, expected at least 1");
        if (most > limits::contacts || count > SIZE_MAX / most)
            fail(ErrorCode::limit, {}, "most: found {}, the limit is {}", most, limits::contacts);
        const Values<Vec3> directions("directions", given.batch.directions, count);
        const Values<float> depths("depths", given.batch.depths, count);
        const auto found = required_room<std::uint32_t>("counts", counts, count);
        const TouchRoom room(options_at("touches", touches), count * most);
        answer_batch(given.batch, monitor, [&](std::size_t i) {
            std::vector<idtech4::Hit> hits(most);
            const std::size_t met = model.contacts(
                {given.starts[i], directions[i], depths[i], given.body(i), given.placement(i)}, hits);
            found.put(i, static_cast<std::uint32_t>(met));
            for (std::size_t k = 0; k < most; ++k) room.put(i * most + k, hits[k]);
        });
    });
}

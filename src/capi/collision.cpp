// A map's collision, and the traces of boxes and the points that every engine answers.
#include "capi/batch.hpp"
#include "urtext/idtech4/cm_building.hpp"
#include "urtext/idtech4/query_text.hpp"
#include "urtext/quake3/query_text.hpp"

using namespace urtext;
using namespace urtext::capi;

namespace {

namespace fills = quake3::contents;
static_assert(URTEXT_CONTENTS_SOLID == fills::solid && URTEXT_CONTENTS_LAVA == fills::lava &&
              URTEXT_CONTENTS_SLIME == fills::slime && URTEXT_CONTENTS_WATER == fills::water);
static_assert(URTEXT_MASK_PLAYER == fills::mask_player && URTEXT_MASK_SHOT == fills::mask_shot);

constexpr std::uint8_t no_capsule = 0;

class Placements {
public:
    explicit Placements(const auto& batch)
        : any_(batch.origins.count != 0 || batch.angles.count != 0),
          origins_("origins", batch.origins, batch.count, &zero_vector),
          angles_("angles", batch.angles, batch.count, &zero_vector) {}

    bool any() const { return any_; }
    quake3::Placement operator[](std::size_t index) const { return {origins_[index], angles_[index]}; }

private:
    bool any_;
    Values<Vec3> origins_, angles_;
};

idtech4::Placement with_axis(const quake3::Placement& placement) {
    return {placement.origin, placement.angles == zero_vector ? idtech4::identity_axis
                                                              : idtech4::axis_of_angles(placement.angles)};
}

/// id Tech 4's answers, in the terms of Quake 3.
class BoxTracer {
public:
    /// `usual` is made a shape once.
    BoxTracer(const idtech4::CollisionModel& model, const Bounds& usual)
        : model_(model), usual_(usual), usual_shape_(idtech4::TraceModel::box(usual)) {}

    quake3::Trace trace(const quake3::TraceQuery& query, const quake3::Placement& placement) const {
        if (query.capsule) fail(ErrorCode::unsupported, {}, "capsules: id Tech 4 has none; sweep a cylinder");
        std::optional<idtech4::TraceModel> own;
        const bool is_usual = query.box.mins == usual_.mins && query.box.maxs == usual_.maxs;
        const idtech4::Body body{
            .shape = is_usual ? &usual_shape_ : &own.emplace(idtech4::TraceModel::box(query.box)),
            .mask = static_cast<std::uint32_t>(query.mask)};
        const idtech4::Trace found = model_.trace({query.start, query.end, body, with_axis(placement)});
        quake3::Trace trace;
        trace.fraction = found.fraction;
        trace.end = found.end;
        trace.plane.normal = found.hit.normal;
        trace.plane.dist = found.hit.dist;
        trace.contents = static_cast<std::int32_t>(found.hit.contents);
        return trace;
    }

private:
    const idtech4::CollisionModel& model_;
    Bounds usual_;
    idtech4::TraceModel usual_shape_;
};

/// `choose` takes the map of either engine.
urtext_collision::Parts model_in(const TargetCollision& whole, const auto& choose) {
    return std::visit([&](const auto& map) { return urtext_collision::Parts{choose(map), whole}; },
                      whole.map);
}

urtext_collision::Parts world_of(const TargetCollision& whole) {
    return model_in(whole, [](const auto& map) { return map.world(); });
}

const TargetCollision& whole_of(const urtext_collision* collision) {
    const std::optional<TargetCollision>& whole = use(collision).whole;
    if (!whole) fail(ErrorCode::not_found, {}, "a shape has no other models");
    return *whole;
}

quake3::QuerySession session_for(const quake3::CollisionMap& map) {
    return quake3::QuerySession(map);
}

idtech4::QuerySession session_for(const idtech4::CollisionMap& map) {
    return idtech4::QuerySession(map);
}

}  // namespace

urtext_status urtext_game_collision(const urtext_game* game, const char* target, size_t target_size,
                                    urtext_collision** collision, urtext_error** error) {
    return make(collision, error,
                [&] { return world_of(unwrap(collision_of(target_at(game, target, target_size)))); });
}

urtext_status urtext_level_collision(const urtext_level* level, urtext_collision** collision,
                                     urtext_error** error) {
    return make(collision, error, [&] { return world_of(unwrap(collision_of(loaded_level(level)))); });
}

urtext_status urtext_game_build_cm(const urtext_game* game, const char* target, size_t target_size,
                                   uint32_t jobs, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        BuiltCm built = unwrap(build_cm(target_at(game, target, target_size), bounded_jobs(jobs)));
        Answer answer{.warnings = std::move(built.warnings)};
        answer.add_text("bytes", unwrap(idtech4::write_cm(built.cm)));
        return answer;
    });
}

urtext_status urtext_collision_model(const urtext_collision* collision, int32_t index,
                                     urtext_collision** model, urtext_error** error) {
    return make(model, error, [&] {
        return model_in(whole_of(collision), [&](const auto& map) { return unwrap(map.model(index)); });
    });
}

urtext_status urtext_collision_named_model(const urtext_collision* collision, const char* name,
                                           size_t name_size, urtext_collision** model, urtext_error** error) {
    return make(model, error, [&] {
        const TargetCollision& whole = whole_of(collision);
        const auto* const map = std::get_if<idtech4::CollisionMap>(&whole.map);
        if (map == nullptr)
            fail(ErrorCode::unsupported, {}, "a Quake 3 map's models have numbers, not names");
        return urtext_collision::Parts{unwrap(map->model(text_at("name", name, name_size))), whole};
    });
}

urtext_status urtext_collision_info(const urtext_collision* collision, urtext_result** result,
                                    urtext_error** error) {
    return make(result, error, [&] {
        const Bounds bounds =
            std::visit([](const auto& model) { return model.bounds(); }, use(collision).model);
        Record fields{Field{"mins", to_list(bounds.mins)}, Field{"maxs", to_list(bounds.maxs)}};
        if (const auto* const model = std::get_if<idtech4::CollisionModel>(&collision->model)) {
            fields.push_back({"name", model->name()});
            fields.push_back({"materials", List(model->materials().begin(), model->materials().end())});
        }
        const std::optional<TargetCollision>& whole = collision->whole;
        if (!whole) return Answer{std::move(fields)};
        fields.push_back(
            {"models", std::visit([](const auto& map) { return map.model_count(); }, whole->map)});
        if (const auto* const map = std::get_if<quake3::CollisionMap>(&whole->map)) {
            fields.push_back({"clusters", map->cluster_count()});
            fields.push_back({"areas", map->area_count()});
        }
        return Answer{std::move(fields), whole->warnings};
    });
}

urtext_status urtext_collision_query(const urtext_collision* collision, const char* lines, size_t lines_size,
                                     urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const std::string_view queries = text_at("lines", lines, lines_size);
        std::string text;
        std::visit([&](const auto& map) { unwrap(session_for(map).answer(queries, text)); },
                   whole_of(collision).map);
        Answer answer;
        answer.add_text("text", std::move(text));
        return answer;
    });
}

urtext_status urtext_collision_trace(const urtext_collision* collision, const urtext_traces* traces,
                                     const urtext_hits* hits, urtext_monitor* monitor, urtext_error** error) {
    return enter(error, [&] {
        const auto* const model = std::get_if<quake3::CollisionModel>(&use(collision).model);
        const urtext_traces batch = options_at("traces", &required("traces", traces));
        const urtext_hits room = options_at("hits", &required("hits", hits));
        const std::size_t count = batch.count;
        const Values<Vec3> starts("starts", batch.starts, count);
        const Values<Vec3> ends("ends", batch.ends, count);
        const Values<Vec3> mins("mins", batch.mins, count, &zero_vector);
        const Values<Vec3> maxs("maxs", batch.maxs, count, &zero_vector);
        const Values<std::int32_t> masks("masks", batch.masks, count, &fills::solid);
        const Values<std::uint8_t> capsules("capsules", batch.capsules, count, &no_capsule);
        const Placements placements(batch);
        const Room<float> fraction("fraction", room.fraction, count);
        const Room<Vec3> end("end", room.end, count);
        const Room<Vec3> normal("normal", room.normal, count);
        const Room<float> dist("dist", room.dist, count);
        const Room<std::int32_t> surface_flags("surface_flags", room.surface_flags, count);
        const Room<std::int32_t> contents("contents", room.contents, count);
        const Room<std::uint8_t> start_solid("start_solid", room.start_solid, count);
        const Room<std::uint8_t> all_solid("all_solid", room.all_solid, count);

        std::optional<BoxTracer> boxes;
        if (model == nullptr && count != 0)
            boxes.emplace(std::get<idtech4::CollisionModel>(collision->model), Bounds{mins[0], maxs[0]});
        const auto trace_of = [&](const quake3::TraceQuery& query, std::size_t i) {
            if (boxes) return boxes->trace(query, placements[i]);
            return placements.any() ? model->trace(query, placements[i]) : model->trace(query);
        };
        answer_batch(batch, monitor, [&](std::size_t i) {
            const quake3::TraceQuery query{
                starts[i], ends[i], {mins[i], maxs[i]}, masks[i], capsules[i] != 0};
            const quake3::Trace trace = trace_of(query, i);
            fraction.put(i, trace.fraction);
            end.put(i, trace.end);
            normal.put(i, trace.plane.normal);
            dist.put(i, trace.plane.dist);
            surface_flags.put(i, trace.surface_flags);
            contents.put(i, trace.contents);
            start_solid.put(i, trace.start_solid ? 1 : 0);
            all_solid.put(i, trace.all_solid ? 1 : 0);
        });
    });
}

urtext_status urtext_collision_contents(const urtext_collision* collision, const urtext_points* points,
                                        const urtext_output* contents, urtext_monitor* monitor,
                                        urtext_error** error) {
    return enter(error, [&] {
        const auto& any_model = use(collision).model;
        const urtext_points batch = options_at("points", &required("points", points));
        const Values<Vec3> positions("positions", batch.positions, batch.count);
        const Placements placements(batch);
        const auto room = required_room<std::int32_t>("contents", contents, batch.count);
        if (const auto* const model = std::get_if<idtech4::CollisionModel>(&any_model)) {
            return answer_batch(batch, monitor, [&](std::size_t i) {
                room.put(i, static_cast<std::int32_t>(
                                model->contents({positions[i], {}, with_axis(placements[i])})));
            });
        }
        const auto& model = std::get<quake3::CollisionModel>(any_model);
        answer_batch(batch, monitor, [&](std::size_t i) {
            room.put(i, placements.any() ? model.contents(positions[i], placements[i])
                                         : model.contents(positions[i]));
        });
    });
}

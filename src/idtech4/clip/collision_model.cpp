// The public queries: their special cases, the choice of a path, and the way back to the world's space.
#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "core/typed_text.hpp"
#include "files/names.hpp"
#include "idtech4/clip/plain.hpp"
#include "idtech4/clip/tuned.hpp"

namespace urtext::idtech4 {
namespace clip {
namespace {

constexpr float longest_shape_move = 4096;

Vec3 as_point_test_sees(const Vec3& position, const Placement& placement) {
    const Vec3 offset = position - placement.origin;
    return is_turned(placement.axis) ? turned(offset, placement.axis) : offset;
}

std::uint32_t contents_at_point(const Model& model, const Vec3& position, const Placement& placement) {
    const Vec3 point = as_point_test_sees(position, placement);
    return model.tuned ? tuned::point_contents(model, point) : plain::point_contents(model, point);
}

std::optional<Hit> hit_at(const Model& model, const Vec3& position, const Body& body,
                          const Placement& placement) {
    if (Query::shape_of(body) == nullptr) {
        const std::uint32_t contents = contents_at_point(model, position, placement);
        return contents == 0 ? std::nullopt : std::optional(Hit{.contents = contents});
    }
    const Query query(model, body, placement, position);
    std::optional<Hit> hit;
    if (!model.tuned || !tuned::test_position(query, hit)) hit = plain::test_position(query);
    return hit;
}

Trace unhindered(const Vec3& end, const Body& body) {
    Trace trace;
    trace.end = end;
    trace.end_axis = body.axis;
    return trace;
}

/// At the trace's end.
void test_position(const Model& model, const Body& body, const Placement& placement, Trace& trace) {
    const std::optional<Hit> hit = hit_at(model, trace.end, body, placement);
    if (!hit) return;
    trace.fraction = 0;
    trace.hit = *hit;
    trace.hit.local_point = hit->point;
}

bool is_too_long(const Query& query, const Vec3& start, const Vec3& end) {
    return query.shape != nullptr && squared(end - start) > longest_shape_move * longest_shape_move;
}

void translate(const Query& query, const Vec3& start, const Vec3& end, const Vec3& origin,
               Findings& findings) {
    const Move move{query.centre_at(query.shift), query.centre_at(end - origin),
                    query.into_model(end - start)};
    if (!query.model.tuned || !tuned::translate(query, move, findings))
        plain::translate(query, move, findings);
}

void turn_back(Hit& hit, const Query& query) {
    if (!query.is_model_turned) return;
    hit.normal = turned(hit.normal, query.model_axis);
    hit.point = turned(hit.point, query.model_axis);
}

void move_back(Hit& hit, const Vec3& origin) {
    hit.point = hit.point + origin;
    hit.dist += dot(origin, hit.normal);
}

void take_to_world(Hit& hit, const Query& query, const Vec3& origin) {
    hit.local_point = hit.point;
    turn_back(hit, query);
    move_back(hit, origin);
}

/// The fraction is that of the step.
float rotate_step(const Query& query, const RotationQuery& rotation, const Turn& from, const Turn& to,
                  Hit& hit) {
    Arc arc(query, rotation, from, to);
    if (!query.model.tuned || !tuned::rotate(query, arc)) plain::rotate(query, arc);
    const float fraction = arc.fraction();
    if (fraction < 1) hit = arc.hit;
    return fraction;
}

void in_chunks(std::size_t count, unsigned jobs, const auto& answer) {
    constexpr std::size_t chunk = 256;
    parallel_for((count + chunk - 1) / chunk, jobs, [&](std::size_t number) {
        for (std::size_t i = number * chunk; i < std::min(count, (number + 1) * chunk); ++i) answer(i);
    });
}

std::shared_ptr<const Model> part_of(const std::shared_ptr<const Models>& models, std::size_t index) {
    return {models, &models->models[index]};
}

}  // namespace
}  // namespace clip

CollisionModel::CollisionModel(const TraceModel& shape, const CollisionOptions& options)
    : model_(clip::part_of(clip::models_of(shape, options), 0)) {}

std::string CollisionModel::name() const {
    return std::string(model_->name);
}

Bounds CollisionModel::bounds() const {
    return model_->bounds;
}

std::span<const std::string> CollisionModel::materials() const& {
    return model_->materials.names;
}

std::string CollisionModel::material_type(const Hit& hit) const {
    if (static_cast<std::size_t>(hit.polygon) >= model_->polygons.size()) return {};
    return model_->materials.types.at(model_->polygons[hit.polygon], hit.local_point);
}

Trace CollisionModel::trace(const TraceQuery& query) const {
    const auto& [start, end, body, placement] = query;
    Trace trace = clip::unhindered(start, body);
    const clip::Query local(*model_, body, placement, start);
    if (start == end) {
        clip::test_position(*model_, body, placement, trace);
    } else if (clip::is_too_long(local, start, end)) {
        trace.fraction = 0;
        trace.hit.point = start;
    } else {
        clip::Findings found(trace.hit);
        clip::translate(local, start, end, placement.origin, found);
        trace.end = lerp(start, end, found.fraction);
        if (found.fraction < 1) {
            clip::take_to_world(trace.hit, local, placement.origin);
            trace.fraction = local.shape != nullptr && trace.end == start ? 0 : found.fraction;
        }
    }
    return trace;
}

std::size_t CollisionModel::contacts(const ContactsQuery& query, std::span<Hit> room) const {
    const Vec3 end = query.start + query.direction * query.depth;
    const clip::Query local(*model_, query.body, query.placement, query.start);
    if (room.empty() || end == query.start || clip::is_too_long(local, query.start, end)) return 0;
    clip::Findings found(room);
    clip::translate(local, query.start, end, query.placement.origin, found);
    const std::size_t count = room.size() - found.room_left();
    for (Hit& hit : room.first(count)) {
        hit.local_point = hit.point;
        if (local.shape == nullptr) continue;
        clip::turn_back(hit, local);
        if (query.placement.origin != Vec3{}) clip::move_back(hit, query.placement.origin);
    }
    return count;
}

Trace CollisionModel::rotate(const RotationQuery& query) const {
    Trace trace = clip::unhindered(query.start, query.body);
    if (query.degrees == 0) {
        clip::test_position(*model_, query.body, query.placement, trace);
        return trace;
    }
    const clip::Query local(*model_, query.body, query.placement, query.start);
    const float size = std::abs(query.degrees);
    const int steps = 1 + (size >= 180 ? 1 : 0) + (size >= 360 ? 1 : 0);
    const float step =
        steps == 3 ? std::copysign(120.0f, query.degrees) : query.degrees / static_cast<float>(steps);
    Turn reached(0);
    for (int i = 0; i < steps; ++i) {
        const Turn from = std::exchange(reached, Turn(reached.degrees + step));
        const float fraction = clip::rotate_step(local, query, from, reached, trace.hit);
        if (!(fraction < 1)) continue;
        trace.fraction = steps == 1 ? fraction : (from.degrees + step * fraction) / query.degrees;
        reached = Turn(from.degrees + (reached.degrees - from.degrees) * fraction);
        clip::take_to_world(trace.hit, local, query.placement.origin);
        break;
    }
    const Axis turn = reached.about(query.direction);
    trace.end = turned(query.start - query.pivot, turn) + query.pivot;
    trace.end_axis = local.shape != nullptr ? product(query.body.axis, turn) : identity_axis;
    return trace;
}

std::uint32_t CollisionModel::contents(const ContentsQuery& query) const {
    if (clip::Query::shape_of(query.body) == nullptr)
        return clip::contents_at_point(*model_, query.position, query.placement);
    const std::optional<Hit> hit = clip::hit_at(*model_, query.position, query.body, query.placement);
    return hit ? hit->contents : 0;
}

void CollisionModel::trace(std::span<const TraceQuery> queries, std::span<Trace> results,
                           unsigned jobs) const {
    clip::in_chunks(std::min(queries.size(), results.size()), jobs,
                    [&](std::size_t i) { results[i] = trace(queries[i]); });
}

void CollisionModel::rotate(std::span<const RotationQuery> queries, std::span<Trace> results,
                            unsigned jobs) const {
    clip::in_chunks(std::min(queries.size(), results.size()), jobs,
                    [&](std::size_t i) { results[i] = rotate(queries[i]); });
}

void CollisionModel::contents(std::span<const ContentsQuery> queries, std::span<std::uint32_t> results,
                              unsigned jobs) const {
    clip::in_chunks(std::min(queries.size(), results.size()), jobs,
                    [&](std::size_t i) { results[i] = contents(queries[i]); });
}

void CollisionModel::contacts(std::span<const ContactsQuery> queries, std::span<std::uint32_t> counts,
                              std::span<Hit> room, unsigned jobs) const {
    const std::size_t each = queries.empty() ? 0 : room.size() / queries.size();
    clip::in_chunks(std::min(queries.size(), counts.size()), jobs, [&](std::size_t i) {
        counts[i] = static_cast<std::uint32_t>(contacts(queries[i], room.subspan(i * each, each)));
    });
}

Result<CollisionMap> CollisionMap::create(const Cm& cm, const Declarations& declarations,
                                          const CollisionOptions& options) {
    return guarded({}, [&] { return CollisionMap(clip::models_of(cm, declarations, options)); });
}

CollisionModel CollisionMap::world() const {
    return CollisionModel(clip::part_of(models_, 0));
}

Result<CollisionModel> CollisionMap::model(std::int32_t index) const {
    return guarded({}, [&] {
        if (index < 0 || index >= model_count())
            fail(ErrorCode::invalid_argument, {}, "model: found {}, expected 0 to {}", index,
                 model_count() - 1);
        return CollisionModel(clip::part_of(models_, index));
    });
}

Result<CollisionModel> CollisionMap::model(std::string_view name) const {
    return guarded({}, [&] {
        const auto found = std::ranges::find_if(
            models_->models, [&](const clip::Model& model) { return equal_without_case(model.name, name); });
        if (found == models_->models.end())
            fail(ErrorCode::not_found, {}, "there is no collision model named {}", quote(name));
        return CollisionModel(clip::part_of(models_, found - models_->models.begin()));
    });
}

std::int32_t CollisionMap::model_count() const {
    return static_cast<std::int32_t>(models_->models.size());
}

const Warnings& CollisionMap::warnings() const& {
    return models_->warnings;
}

}  // namespace urtext::idtech4

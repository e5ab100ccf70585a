// Batches of traces and points. They are read and answered in the caller's memory.
#include "capi/game.hpp"
#include "capi/monitor.hpp"
#include "core/jobs.hpp"
#include "core/tally.hpp"

using namespace urtext;
using namespace urtext::capi;

struct urtext_collision final : Handle {
    static constexpr std::string_view type_name = "urtext_collision";

    explicit urtext_collision(std::pair<quake3::CollisionMap, quake3::CollisionModel> own)
        : Handle(type_name), map(std::move(own.first)), model(std::move(own.second)) {}

    const quake3::CollisionMap map;
    const quake3::CollisionModel model;
};

namespace {

namespace fills = quake3::contents;
static_assert(URTEXT_CONTENTS_SOLID == fills::solid && URTEXT_CONTENTS_LAVA == fills::lava &&
              URTEXT_CONTENTS_SLIME == fills::slime && URTEXT_CONTENTS_WATER == fills::water);
static_assert(URTEXT_MASK_PLAYER == fills::mask_player && URTEXT_MASK_SHOT == fills::mask_shot);

constexpr Vec3 zero_vector{};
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

/// Calls `answer(i)` for each item.
void answer_batch(const auto& batch, urtext_monitor* monitor, const auto& answer) {
    constexpr std::size_t chunk = 512;
    // One value can serve any count, so nothing else bounds it.
    constexpr std::size_t most = INT32_MAX;
    const std::size_t count = batch.count;
    if (count > most) fail(ErrorCode::limit, {}, "count: found {}, the limit is {}", count, most);
    const ProgressSink progress = sink_for(monitor);
    Tally tally(progress, count);
    const auto answer_chunk = [&](std::size_t number) {
        const std::size_t end = std::min(count, (number + 1) * chunk);
        for (std::size_t i = number * chunk; i < end; ++i) answer(i);
        tally.add(end - number * chunk);
    };
    if (count <= chunk) return answer_chunk(0);
    parallel_for((count + chunk - 1) / chunk, bounded_jobs(batch.jobs), answer_chunk);
}

auto with_world(const quake3::CollisionMap& map) {
    return std::pair(map, map.world());
}

}  // namespace

urtext_status urtext_game_collision(const urtext_game* game, const char* target, size_t target_size,
                                    urtext_collision** collision, urtext_error** error) {
    return make(collision, error, [&] {
        const Target file = target_at(game, target, target_size);
        return with_world(unwrap(quake3::CollisionMap::load(file.content.bytes(), file.name)));
    });
}

urtext_status urtext_level_collision(const urtext_level* level, urtext_collision** collision,
                                     urtext_error** error) {
    return make(collision, error, [&] { return with_world(collision_of(level)); });
}

urtext_status urtext_collision_model(const urtext_collision* collision, int32_t index,
                                     urtext_collision** model, urtext_error** error) {
    return make(model, error, [&] {
        const quake3::CollisionMap& map = use(collision).map;
        return std::pair(map, unwrap(map.model(index)));
    });
}

urtext_status urtext_collision_info(const urtext_collision* collision, urtext_result** result,
                                    urtext_error** error) {
    return make(result, error, [&] {
        const quake3::CollisionMap& map = use(collision).map;
        const Bounds bounds = collision->model.bounds();
        return Answer{Record{Field{"mins", to_list(bounds.mins)}, Field{"maxs", to_list(bounds.maxs)},
                             Field{"models", map.model_count()}, Field{"clusters", map.cluster_count()},
                             Field{"areas", map.area_count()}},
                      map.warnings()};
    });
}

urtext_status urtext_collision_trace(const urtext_collision* collision, const urtext_traces* traces,
                                     const urtext_hits* hits, urtext_monitor* monitor, urtext_error** error) {
    return enter(error, [&] {
        const quake3::CollisionModel& model = use(collision).model;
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

        answer_batch(batch, monitor, [&](std::size_t i) {
            const quake3::TraceQuery query{
                starts[i], ends[i], {mins[i], maxs[i]}, masks[i], capsules[i] != 0};
            const quake3::Trace trace =
                placements.any() ? model.trace(query, placements[i]) : model.trace(query);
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
        const quake3::CollisionModel& model = use(collision).model;
        const urtext_points batch = options_at("points", &required("points", points));
        const Values<Vec3> positions("positions", batch.positions, batch.count);
        const Placements placements(batch);
        const Room<std::int32_t> room("contents", required("contents", contents), batch.count);
        if (contents->count < batch.count) fail(ErrorCode::invalid_argument, {}, "contents: found no room");
        answer_batch(batch, monitor, [&](std::size_t i) {
            room.put(i, placements.any() ? model.contents(positions[i], placements[i])
                                         : model.contents(positions[i]));
        });
    });
}

// What the batches of collision queries share. They are read and answered in the caller's memory.
#pragma once

#include "capi/game.hpp"
#include "capi/monitor.hpp"
#include "core/jobs.hpp"
#include "core/tally.hpp"

struct urtext_collision final : urtext::capi::Handle {
    static constexpr std::string_view type_name = "urtext_collision";

    struct Parts {
        std::variant<urtext::quake3::CollisionModel, urtext::idtech4::CollisionModel> model;
        std::optional<urtext::TargetCollision> whole = {};  ///< A shape belongs to no map.
    };

    explicit urtext_collision(Parts own)
        : Handle(type_name), model(std::move(own.model)), whole(std::move(own.whole)) {}

    const decltype(Parts::model) model;
    const decltype(Parts::whole) whole;
};

namespace urtext::capi {

constexpr Vec3 zero_vector{};

/// For the one answer of a call, which cannot be unwanted.
template <class T>
Room<T> required_room(std::string_view role, const urtext_output* output, std::size_t count) {
    if (required(role, output).count == 0 && count != 0)
        fail(ErrorCode::invalid_argument, {}, "{}: found no room", role);
    return {role, *output, count};
}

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

}  // namespace urtext::capi

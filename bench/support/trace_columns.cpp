#include "support/trace_columns.hpp"

#include "quake3/query/query.hpp"
#include "support/openarena.hpp"
#include "support/results.hpp"

namespace urtext::bench {
namespace {

using quake3::Trace;
using quake3::TraceQuery;

std::vector<TraceQuery> million_queries() {
    constexpr std::size_t count = 1'000'000;
    std::vector<TraceQuery> queries;
    const std::string text = testing::recorded_queries(MillionTraces::map_name);
    for (const Line& line : split_lines(text)) {
        const auto query = quake3::query::parse(line);
        const auto* const move = query ? std::get_if<quake3::query::Move>(&*query) : nullptr;
        if (move != nullptr && move->model == 0 && !move->placement) queries.push_back(move->move);
    }
    queries.reserve(count);
    for (std::size_t i = 0; queries.size() < count; ++i) queries.push_back(queries[i]);
    return queries;
}

std::string columns_of(const auto& items, const auto&... parts) {
    std::string bytes;
    const auto add = [&](const auto& part) {
        for (const auto& item : items) {
            const auto value = std::invoke(part, item);
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        }
    };
    (add(parts), ...);
    return bytes;
}

}  // namespace

MillionTraces::MillionTraces(const testing::ScratchFolder& folder)
    : world_(testing::value_of(quake3::CollisionMap::load(testing::read_recorded_map(map_name).bytes()))
                 .world()),
      queries_(million_queries()),
      results_(queries_.size()) {
    folder.write("map.bsp", testing::read_recorded_map(map_name).text());
    folder.write("queries", columns_of(
                                queries_, &TraceQuery::start, &TraceQuery::end,
                                [](const TraceQuery& query) { return query.box.mins; },
                                [](const TraceQuery& query) { return query.box.maxs; }, &TraceQuery::mask,
                                &TraceQuery::capsule));
}

std::string MillionTraces::answers() const {
    return columns_of(
        results_, &Trace::fraction, &Trace::end, [](const Trace& trace) { return trace.plane.normal; },
        [](const Trace& trace) { return trace.plane.dist; }, &Trace::surface_flags, &Trace::contents,
        &Trace::start_solid, &Trace::all_solid);
}

}  // namespace urtext::bench

#include "urtext/formats/records.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/ascii.hpp"

namespace urtext {
namespace {

double rounded(double milliseconds) {
    return std::round(milliseconds * 1000) / 1000;
}

}  // namespace

Record to_record(const FoundFile& file) {
    return {Field{"name", file.name}, Field{"size", file.size}, Field{"source", file.source->name()}};
}

Record to_record(const Origin& origin) {
    Record record = to_record(origin.file);
    record.insert(record.begin(), {"kind", origin.kind});
    if (origin.line) record.push_back({"line", *origin.line});
    record.push_back({"hidden", origin.hidden});
    if (origin.hidden) record.push_back({"reason", origin.reason});
    return record;
}

Record to_record(const Dependency& need) {
    const std::optional<FoundFile>& file = need.file;
    return {Field{"kind", need.kind}, Field{"name", file ? file->name : need.name},
            Field{"needed_by", need.needed_by},
            Field{"source", file ? Value(file->source->name()) : Value()}};
}

Record to_record(const Warning& warning) {
    Record record{Field{"file", warning.place.file}};
    if (warning.place.line) record.push_back({"line", *warning.place.line});
    if (warning.place.offset) record.push_back({"offset", *warning.place.offset});
    record.insert(record.end(), {Field{"message", warning.message}, Field{"code", info_of(warning.code).id},
                                 Field{"name", warning.name}});
    return record;
}

Record to_record(const Keys& keys) {
    Record record;
    std::set<std::string> seen;
    for (const auto& [key, value] : keys.pairs) {
        if (seen.insert(lower_case(key)).second) record.push_back({key, value});
    }
    return record;
}

Record to_record(const LoadedLevel& level, double ready_ms) {
    return {Field{"level", level.generation.level()}, Field{"ready_ms", rounded(ready_ms)},
            Field{"digest", level.generation.digest()}, Field{"warnings", level.warnings().size()}};
}

Record to_record(const level::Explanation& explanation) {
    List misses;
    for (const auto& [kind, name, reason, detail] : explanation.misses)
        misses.emplace_back(Record{Field{"kind", kind}, Field{"name", name}, Field{"reason", reason},
                                   Field{"detail", detail}});
    return {Field{"missed", std::move(misses)}, Field{"cache_notes", to_list(explanation.notes)}};
}

Record counter_groups(const level::Counters& counters) {
    const level::Counters& c = counters;
    return {{"phases", Record{{"admit_ms", rounded(c.admit_ms)},
                              {"load_ms", rounded(c.load_ms)},
                              {"adopt_ms", rounded(c.adopt_ms)},
                              {"write_ms", rounded(c.write_ms)},
                              {"join_ms", rounded(c.join_ms)}}},
            {"records",
             Record{{"hits", c.hits}, {"misses", c.misses}, {"writes", c.writes}, {"corrupt", c.corrupt}}},
            {"manifest", Record{{"learned", c.learned},
                                {"manifest_matched", c.manifest_matched},
                                {"manifest_removed", c.manifest_removed},
                                {"manifest_written", c.manifest_written}}},
            {"admission", Record{{"allowed", c.allowed},
                                 {"admitted", c.admitted},
                                 {"over_budget", c.over_budget},
                                 {"rejected", c.rejected}}},
            {"replay", Record{{"replayed", c.replayed},
                              {"acquired", c.acquired},
                              {"taken_over", c.taken_over},
                              {"failed", c.failed},
                              {"cancelled", c.cancelled},
                              {"synchronous", c.synchronous}}},
            {"checks", Record{{"decodes_started", c.decodes_started},
                              {"decoded", c.decoded},
                              {"decodes_failed", c.decodes_failed},
                              {"decodes_cancelled", c.decodes_cancelled},
                              {"decodes_over_budget", c.decodes_over_budget}}},
            {"bytes", Record{{"bytes_read", c.bytes_read},
                             {"bytes_inflated", c.bytes_inflated},
                             {"bytes_decoded", c.bytes_decoded}}},
            {"peaks", Record{{"peak_staging_bytes", c.peak_staging_bytes},
                             {"peak_result_bytes", c.peak_result_bytes}}}};
}

Record to_record(const level::Counters& counters) {
    Record fields;
    for (const Field& group : counter_groups(counters))
        std::ranges::copy(std::get<Record>(group.value.variant()), std::back_inserter(fields));
    Record kinds;
    for (const auto& [name, kind] : counters.kinds)
        kinds.push_back(
            {name, Record{{"assets", kind.assets}, {"hits", kind.hits}, {"work_ms", rounded(kind.work_ms)}}});
    fields.push_back({"kinds", std::move(kinds)});
    return fields;
}

}  // namespace urtext

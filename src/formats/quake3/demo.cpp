#include "urtext/formats/demo.hpp"

#include <set>

#include "core/array_builder.hpp"
#include "core/foreign_files.hpp"
#include "core/limits.hpp"
#include "formats/quake3/showing.hpp"
#include "quake3/demo/canonical.hpp"
#include "quake3/demo/configstrings.hpp"

namespace urtext::formats {
namespace {

using quake3::DemoMessage;
using quake3::DemoReader;

DemoReader reader_of(const Target& target) {
    const std::optional<std::int32_t> protocol = quake3::demo_protocol_of(file_name(target));
    if (!protocol)
        fail(ErrorCode::unsupported, {},
             "this is a Quake 3 demo, whose protocol only its extension can tell: give it back its own, such "
             "as .dm_68");
    return unwrap(DemoReader::open(target.content, *protocol, target.name));
}

/// Leaves out the fields that are 0.
void report_fields(Report& report, const quake3::demo::FieldTable& table, const void* state) {
    for (std::size_t i = 0; i < table.fields.size(); ++i) {
        const std::uint32_t word = table.fields[i].of(state);
        if (word != 0 && table.fields[i].bits == 0) report.number(table.names[i], std::bit_cast<float>(word));
        if (word != 0 && table.fields[i].bits != 0)
            report.number(table.names[i], static_cast<std::int32_t>(word));
    }
}

void report_gamestate(Report& report, const quake3::Gamestate& gamestate,
                      const quake3::demo::Protocol& protocol) {
    report.record("GAMESTATE");
    if (gamestate.client_slot) report.number("client", *gamestate.client_slot);
    for (std::size_t index = 0; index < gamestate.configstrings.size(); ++index) {
        if (!gamestate.configstrings[index].empty())
            report.record("CONFIGSTRING").number("index", index).text("text", gamestate.configstrings[index]);
    }
    for (const quake3::EntityState& baseline : gamestate.baselines)
        report_fields(report.record("BASELINE").number("number", baseline.number), protocol.entity,
                      &baseline);
}

void report_snapshot(Report& report, const quake3::SnapshotView& snapshot,
                     const quake3::demo::Protocol& protocol) {
    const quake3::demo::SnapshotCrcs crcs = crcs_of(protocol, snapshot);
    report.record("SNAPSHOT").number("serverTime", snapshot.server_time).number("flags", snapshot.flags);
    report.number("origin", snapshot.player.origin).number("entities", snapshot.entities.size());
    report.word("playerCrc", fmt::format("{:08x}", crcs.player))
        .word("entityCrc", fmt::format("{:08x}", crcs.entities));
}

struct DemoFile : Document {
    using Document::Document;

    Record summary() override {
        DemoReader reader = reader_of(target);
        Record fields = unwrap(summarise_demo(reader));
        warnings = reader.warnings();
        return fields;
    }

    void report(const ReportOptions& /*options*/, Report& report) override {
        read_all([&](const DemoMessage& message, const quake3::demo::Protocol& protocol) {
            if (message.gamestate != nullptr) report_gamestate(report, *message.gamestate, protocol);
            for (const std::string& command : message.commands)
                report.record("COMMAND").text("text", command);
            if (message.snapshot != nullptr) report_snapshot(report, *message.snapshot, protocol);
        });
    }

    Arrays arrays() override {
        Arrays arrays = unwrap(demo_states_of(Target{target.name, target.content, target.name_in_game}));
        warnings = std::move(arrays.warnings);
        return arrays;
    }

    // People keep demos apart from their games, so the map is looked for only in one that holds the demo.
    std::optional<std::vector<Dependency>> dependencies() override {
        std::vector<Dependency> maps;
        std::set<std::string> seen;
        read_all([&](const DemoMessage& message, const quake3::demo::Protocol& /*protocol*/) {
            if (message.gamestate == nullptr || target.name_in_game.empty()) return;
            const std::string file = quake3::demo::map_file_of(message.gamestate->configstrings);
            if (seen.insert(file).second)
                maps.push_back({"map", file, {}, target.game.files().find_if_any(file), file, false});
        });
        return maps;
    }

    std::filesystem::path game_folder(const std::filesystem::path& file) override {
        return folder_above(file, "demos");
    }

    Drawable drawable(const SceneOptions& options) override {
        return replay_in(placed().game, options, [own = target] { return reader_of(own); });
    }

    void read_all(const auto& take) {
        DemoReader reader = reader_of(target);
        const quake3::demo::Protocol& protocol = quake3::demo::protocol_numbered(reader.protocol());
        while (const DemoMessage* const message = unwrap(reader.next())) take(*message, protocol);
        warnings = reader.warnings();
    }
};

}  // namespace

extern const Format quake3_demo{"quake3-demo",
                                ".dm_68 .dm3 .dm_48 .dm_66 .dm_67 .dm_69 .dm_70 .dm_71 .dm_73 .dm_90 .dm_91",
                                "quake3",
                                Category::recording,
                                is_chain_of_records,
                                open_as<DemoFile>};

}  // namespace urtext::formats

namespace urtext {

Result<quake3::DemoReader> open_demo(const Target& target, std::optional<std::int32_t> protocol) {
    return guarded(target.name, [&] {
        if (protocol) return unwrap(quake3::DemoReader::open(target.content, *protocol, target.name));
        if (const formats::Format& format = formats::recognise(target);
            format.category != formats::Category::recording)
            fail(ErrorCode::unsupported, {}, "found the format {}, expected a demo", format.name);
        return formats::reader_of(target);
    });
}

Result<Arrays> demo_states_of(const Target& target, quake3::DemoRows rows) {
    return guarded(target.name, [&] {
        quake3::DemoReader reader = unwrap(open_demo(target));
        ArrayBuilder<std::uint32_t> table;
        unwrap(read_demo_rows(reader, rows, [&](std::span<const std::uint32_t> row) -> Result<void> {
            if (table.items().size_bytes() > limits::buffered_bytes)
                fail(ErrorCode::limit, {}, "its states take more than {} bytes; cut the demo into parts",
                     limits::buffered_bytes);
            table.append(row);
            return {};
        }));
        const auto words = std::make_shared<const Array<std::uint32_t>>(table.finish());
        Arrays arrays{Record{Field{"protocol", reader.protocol()},
                             Field{"ending", name_of(reader.end()->kind)},
                             Field{"bytes_read", reader.end()->offset}}};
        const std::vector<quake3::DemoColumn> columns = unwrap(demo_columns(reader.protocol(), rows));
        for (std::size_t i = 0; i < columns.size(); ++i)
            arrays.columns.push_back({.name = columns[i].name,
                                      .type = columns[i].type,
                                      .data = words->empty() ? nullptr : words->data() + i,
                                      .count = words->size() / columns.size(),
                                      .stride = 4 * columns.size(),
                                      .owner = words});
        arrays.warnings = formats::finished_warnings(reader.warnings(), target);
        return arrays;
    });
}

}  // namespace urtext

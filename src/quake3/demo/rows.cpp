#include "core/failure.hpp"
#include "quake3/demo/canonical.hpp"
#include "urtext/quake3/demo_tables.hpp"

namespace urtext::quake3 {
namespace {

void add_columns(std::vector<DemoColumn>& columns, const demo::FieldTable& table) {
    for (std::size_t i = 0; i < table.fields.size(); ++i)
        columns.push_back(
            {std::string(table.names[i]), table.fields[i].bits == 0 ? Scalar::f32 : Scalar::i32});
}

void add_integers(demo::Words& row, const auto&... numbers) {
    (row.push_back(static_cast<std::uint32_t>(numbers)), ...);
}

}  // namespace

Result<std::vector<DemoColumn>> demo_columns(std::int32_t protocol, DemoRows rows) {
    return guarded({}, [&] {
        const demo::Protocol& rules = demo::protocol_numbered(protocol);
        std::vector<DemoColumn> columns{{"snapshot"}, {"demo_time"}, {"server_time"}};
        if (rows == DemoRows::entities) {
            columns.push_back({"number"});
            add_columns(columns, rules.entity);
            return columns;
        }
        for (const char* name : {"sequence", "delta", "flags", "commands", "entities"})
            columns.push_back({name});
        for (const char* name : {"player_crc", "entity_crc"}) columns.push_back({name, Scalar::u32});
        add_columns(columns, rules.player);
        for (const demo::PlayerArray& array : demo::player_arrays) {
            for (std::size_t i = 0; i < PlayerState::Counts().size(); ++i)
                columns.push_back({fmt::format("{}[{}]", array.name, i)});
        }
        return columns;
    });
}

Result<void> read_demo_rows(DemoReader& reader, DemoRows rows,
                            const std::function<Result<void>(std::span<const std::uint32_t> row)>& take) {
    return guarded(reader.name(), [&] {
        const demo::Protocol& protocol = demo::protocol_numbered(reader.protocol());
        std::size_t snapshots = 0;
        std::size_t commands = 0;
        demo::Words row;
        while (const DemoMessage* const message = unwrap(reader.next())) {
            commands += message->commands.size();
            if (message->snapshot == nullptr) continue;
            const SnapshotView& snapshot = *message->snapshot;
            const auto give = [&](const auto& state, const auto&... more) {
                row.clear();
                add_integers(row, snapshots, message->time, snapshot.server_time, more...);
                add_canonical(row, protocol, state);
                unwrap(take(row));
            };
            if (rows == DemoRows::entities) {
                for (const EntityState* entity : snapshot.entities) give(*entity);
            } else {
                const demo::SnapshotCrcs crcs = crcs_of(protocol, snapshot);
                give(snapshot.player, message->sequence, message->delta, snapshot.flags, commands,
                     snapshot.entities.size(), crcs.player, crcs.entities);
            }
            ++snapshots;
        }
    });
}

}  // namespace urtext::quake3

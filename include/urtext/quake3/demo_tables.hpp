// What a demo holds, as plain values for people and for tables. docs/demos.md lists the fields and columns.
#pragma once

#include "urtext/core/column.hpp"
#include "urtext/quake3/demo.hpp"
#include "urtext/report/record.hpp"

namespace urtext::quake3 {

/// Reads to the end: counts and CRCs, and where the mod is one that is known, the players, chat and kills.
/// The reader must be at its start, and has the warnings.
[[nodiscard]] Result<Record> summarise_demo(DemoReader& reader);

enum class DemoRows {
    snapshots,  ///< One for each, with the state of the player whom it follows.
    entities,   ///< One for each entity of each snapshot.
};

struct DemoColumn {
    std::string name;
    Scalar type = Scalar::i32;  ///< Or f32, or u32 for a CRC.
};

[[nodiscard]] Result<std::vector<DemoColumn>> demo_columns(std::int32_t protocol, DemoRows rows);

/// Reads to the end, and gives `take` each row: the bits of a value for each column.
[[nodiscard]] Result<void> read_demo_rows(
    DemoReader& reader, DemoRows rows,
    const std::function<Result<void>(std::span<const std::uint32_t> row)>& take);

}  // namespace urtext::quake3

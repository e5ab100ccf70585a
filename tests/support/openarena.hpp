#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/table.hpp"
#include "urtext/core/bytes.hpp"

namespace urtext::testing {

/// A table of tests/data/quake3-maps.
std::vector<TableRow> map_table(std::string_view name);

/// The map that a row's "pk3" and "map" name.
Blob read_map(const TableRow& row);

/// The file that a row of tests/data/quake3-demos-models names. Empty if only the external tier has it, and
/// that is absent.
std::optional<Blob> listed_file(const TableRow& row);

/// One of the eight maps that have recorded answers.
Blob read_recorded_map(std::string_view name);
std::string recorded_queries(std::string_view name);
std::string recorded_answers(std::string_view name);

}  // namespace urtext::testing

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace urtext::testing {

/// A line of a tab-separated table, by column name.
using TableRow = std::map<std::string, std::string>;

std::vector<TableRow> read_table(const std::filesystem::path& path);

/// The named cells, with spaces between both names and cells.
std::string cells(const TableRow& row, std::string_view columns);

/// A cell in which %XX is a byte.
std::string unescaped(std::string_view text);

/// Keeps empty parts, but for one after a final separator.
std::vector<std::string> split(std::string_view text, char separator);

}  // namespace urtext::testing

#include "support/table.hpp"

#include "support/folders.hpp"

namespace urtext::testing {

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    while (!text.empty()) {
        parts.emplace_back(text.substr(0, text.find(separator)));
        text.remove_prefix(std::min(text.size(), parts.back().size() + 1));
    }
    return parts;
}

std::vector<TableRow> read_table(const std::filesystem::path& path) {
    const std::vector<std::string> lines = split(read_text(path), '\n');
    const std::vector<std::string> columns = split(lines.at(0), '\t');
    std::vector<TableRow> rows(lines.size() - 1);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        std::vector<std::string> values = split(lines[i + 1], '\t');
        values.resize(columns.size());
        for (std::size_t column = 0; column < columns.size(); ++column)
            rows[i][columns[column]] = values[column];
    }
    return rows;
}

std::string cells(const TableRow& row, std::string_view columns) {
    std::string joined;
    for (const std::string& column : split(columns, ' '))
        joined += (joined.empty() ? "" : " ") + row.at(column);
    return joined;
}

std::string unescaped(std::string_view text) {
    std::string bytes;
    for (std::size_t i = 0; i < text.size(); i += text[i] == '%' ? 3 : 1) {
        bytes += text[i] == '%'
                     ? static_cast<char>(std::stoi(std::string(text.substr(i + 1, 2)), nullptr, 16))
                     : text[i];
    }
    return bytes;
}

}  // namespace urtext::testing

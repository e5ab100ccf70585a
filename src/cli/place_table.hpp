#pragma once

#include <utility>

#include "cli/surface_flags.hpp"

namespace urtext::cli {

inline factorio::Area parse_area(const std::string& text) {
    if (text.empty()) throw UsageError("--area is required");
    const std::vector<std::int32_t> edges = parse_list("--area", text, parse_word, 4);
    return {edges[0], edges[1], edges[2], edges[3]};
}

/// `x y` and one more column, as TSV under a header or as JSON.
class PlaceTable {
public:
    PlaceTable(Output& output, bool is_json, const char* column)
        : output_(output), is_json_(is_json), column_(column) {}

    /// The header waits for the first row or for this, so that a refusal leaves no empty table.
    void ensure_header() {
        if (!std::exchange(has_header_, true) && !is_json_) output_.write(fmt::format("x\ty\t{}\n", column_));
    }

    void add(double x, double y, std::string_view word) {
        ensure_header();
        if (!is_json_) return output_.write(fmt::format("{}\t{}\t{}\n", x, y, printable(word)));
        Record record{Field{"x", x}, Field{"y", y}};
        record.push_back({column_, word});
        output_.write(to_json(record) + '\n');
    }

    void add(std::span<const factorio::Cliff> cliffs) {
        for (const factorio::Cliff& cliff : cliffs) add(cliff.x, cliff.y, name_of(cliff.orientation));
    }

private:
    Output& output_;
    bool is_json_;
    const char* column_;
    bool has_header_ = false;
};

}  // namespace urtext::cli

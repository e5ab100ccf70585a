#pragma once

#include <array>
#include <mutex>

#include "capi/handles.hpp"
#include "core/columns.hpp"
#include "urtext/formats/records.hpp"

namespace urtext::capi {

/// What a urtext_result is made of.
struct Answer {
    /// Gives an adder of columns from `kept`, and that.
    template <class T>
    std::pair<ColumnAdder, const T&> keep(T kept) {
        const auto owner = std::make_shared<const T>(std::move(kept));
        return {ColumnAdder(columns, owner), *owner};
    }

    void add_bytes(const std::string& name, Blob content);
    void add_text(const std::string& name, std::string text);
    /// As rows of RGBA.
    void add_pixels(const std::string& name, Image image);

    Value json = Record();
    Warnings warnings = {};
    std::vector<Column> columns = {};
};

/// Makes `height` rows of a column that has `width` items for each.
void fold_into_rows(Column& column, std::size_t width, std::size_t height);

List records_of(const auto& items) {
    List records;
    for (const auto& item : items) records.emplace_back(to_record(item));
    return records;
}

}  // namespace urtext::capi

struct urtext_result final : urtext::capi::Handle {
    static constexpr std::string_view type_name = "urtext_result";

    explicit urtext_result(urtext::capi::Answer made);

    const urtext::capi::Answer answer;
    std::vector<urtext_array> arrays;
    // Made when they are first asked for, for each style.
    mutable std::mutex mutex;
    mutable std::array<std::string, 2> json, warnings;
};

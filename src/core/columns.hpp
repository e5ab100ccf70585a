// Describes arrays of structs as columns, without copying them.
#pragma once

#include <functional>
#include <type_traits>

#include "urtext/core/array.hpp"
#include "urtext/core/column.hpp"
#include "urtext/core/geometry.hpp"

namespace urtext {

template <class T>
void describe_row(Column& column) {
    if constexpr (std::is_enum_v<T>) {
        describe_row<std::underlying_type_t<T>>(column);
    } else if constexpr (std::is_same_v<T, Range>) {
        describe_row<std::array<std::int32_t, 2>>(column);
    } else if constexpr (std::is_same_v<T, Bounds>) {
        describe_row<std::array<Vec3, 2>>(column);
    } else if constexpr (std::is_floating_point_v<T>) {
        column.type = sizeof(T) == 4 ? Scalar::f32 : Scalar::f64;
    } else if constexpr (std::is_integral_v<T>) {
        constexpr std::array types{Scalar::u8,  Scalar::i8,  Scalar::u16,
                                   Scalar::i16, Scalar::u32, Scalar::i32};
        column.type = std::get<sizeof(T) / 2 * 2 + (std::is_signed_v<T> ? 1 : 0)>(types);
    } else {
        column.row_shape.push_back(std::tuple_size_v<T>);
        describe_row<typename T::value_type>(column);
    }
}

/// Adds columns to a list. `owner` keeps alive all the items that it is given.
class ColumnAdder {
public:
    ColumnAdder(std::vector<Column>& columns, std::shared_ptr<const void> owner)
        : columns_(columns), owner_(std::move(owner)) {}

    /// `part` gives a reference to a member of an item.
    template <class Items, class Part = std::identity>
    Column& operator()(const std::string& name, const Items& items, Part part = {}) const {
        Column& column = columns_.emplace_back(
            Column{.name = name, .count = items.size(), .stride = sizeof(items[0]), .owner = owner_});
        if (!items.empty()) column.data = &std::invoke(part, items[0]);
        describe_row<std::remove_cvref_t<decltype(std::invoke(part, items[0]))>>(column);
        return column;
    }

private:
    std::vector<Column>& columns_;
    std::shared_ptr<const void> owner_;
};

}  // namespace urtext

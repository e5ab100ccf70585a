// The tables and heaps of a .NET assembly, as in ECMA-335, partition II, sections 22 to 25. All here throws a
// Failure.
#pragma once

#include <array>
#include <string_view>

#include "core/reader.hpp"

namespace urtext::xna {

/// Those that are read, by their numbers.
enum class Table : std::uint8_t {
    type_ref = 0x01,
    type_def = 0x02,
    field_pointer = 0x03,
    field = 0x04,
    method_pointer = 0x05,
    method = 0x06,
    member_ref = 0x0a,
    constant = 0x0b,
    attribute = 0x0c,
    property_map = 0x15,
    property_pointer = 0x16,
    property = 0x17,
    method_semantics = 0x18,
    type_spec = 0x1b,
    assembly = 0x20,
    assembly_ref = 0x23,
    nested_class = 0x29,
    generic_parameter = 0x2a,
};

struct Row {
    Table table{};
    std::uint32_t number = 0;  ///< From 1. 0 is none.

    friend auto operator<=>(const Row&, const Row&) = default;
};

/// Whether it is a program for Windows with .NET's metadata in it. A native one has none.
bool is_assembly(Bytes file);

/// It points into the file. Columns count from 0, in the standard's order.
class Metadata {
public:
    explicit Metadata(Bytes file);

    std::uint32_t size_of(Table table) const { return tables_[static_cast<std::size_t>(table)].rows; }

    std::uint32_t number(Row row, std::size_t column) const;
    std::string_view text(Row row, std::size_t column) const;
    Reader blob(Row row, std::size_t column) const;
    /// The row that a plain or a coded index leads to.
    Row link(Row row, std::size_t column) const;
    /// The rows from that column's to the next row's: a type's fields, methods or properties.
    std::vector<Row> run(Row row, std::size_t column) const;

    /// A number in a blob, of one, two or four bytes.
    static std::uint32_t read_compressed(Reader& blob);
    /// A TypeDef, TypeRef or TypeSpec in a signature.
    static Row read_type_row(Reader& blob);

    static constexpr std::size_t table_count = 0x2b;

private:
    struct Extent {
        std::uint32_t rows = 0;
        Reader bytes{{}};
        std::array<std::uint8_t, 10> offsets{};  ///< Of each column, and then the size of a row.
        std::size_t row_bytes = 0;
    };

    void read_tables(Reader stream);

    std::array<Extent, 64> tables_;
    Reader strings_{{}};
    Reader blobs_{{}};
};

}  // namespace urtext::xna

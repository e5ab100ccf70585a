#include "xna/dotnet/metadata.hpp"

#include <optional>

#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "core/unless_broken.hpp"

namespace urtext::xna {
namespace {

// NOLINTBEGIN(modernize-raw-string-literal): these are the numbers of tables, and no text.
// A column is a number of two or four bytes, an index into the heap of Strings, Guids or Blobs, or an index
// into one of some tables, whose low bits then tell which.
using namespace std::string_view_literals;
constexpr std::string_view u16 = "u16";
constexpr std::string_view u32 = "u32";
constexpr std::string_view str = "str";
constexpr std::string_view guid = "guid";
constexpr std::string_view blb = "blob";
constexpr auto type_def_or_ref = "\x02\x01\x1b"sv;
constexpr auto has_constant = "\x04\x08\x17"sv;
constexpr auto has_attribute =
    "\x06\x04\x01\x02\x08\x09\x0a\x00\x0e\x17\x14\x11\x1a\x1b\x20\x23\x26\x27\x28\x2a\x2c\x2b"sv;
constexpr auto attribute_type = "\x3f\x3f\x06\x0a\x3f"sv;
constexpr auto member_parent = "\x02\x01\x1a\x06\x1b"sv;
constexpr auto method_def_or_ref = "\x06\x0a"sv;
constexpr auto implementation = "\x26\x23\x27"sv;

using Columns = std::array<std::string_view, 9>;

constexpr std::array<Columns, Metadata::table_count> table_columns{{
    {u16, str, guid, guid, guid},                      // Module
    {"\x00\x1a\x23\x01"sv, str, str},                  // TypeRef
    {u32, str, str, type_def_or_ref, "\x04", "\x06"},  // TypeDef
    {"\x04"},                                          // FieldPtr
    {u16, str, blb},                                   // Field
    {"\x06"},                                          // MethodPtr
    {u32, u16, u16, str, blb, "\x08"},                 // MethodDef
    {"\x08"},                                          // ParamPtr
    {u16, u16, str},                                   // Param
    {"\x02", type_def_or_ref},                         // InterfaceImpl
    {member_parent, str, blb},                         // MemberRef
    {u16, has_constant, blb},                          // Constant
    {has_attribute, attribute_type, blb},              // CustomAttribute
    {"\x04\x08", blb},                                 // FieldMarshal
    {u16, "\x02\x06\x20", blb},                        // DeclSecurity
    {u16, u32, "\x02"},                                // ClassLayout
    {u32, "\x04"},                                     // FieldLayout
    {blb},                                             // StandAloneSig
    {"\x02", "\x14"},                                  // EventMap
    {"\x14"},                                          // EventPtr
    {u16, str, type_def_or_ref},                       // Event
    {"\x02", "\x17"},                                  // PropertyMap
    {"\x17"},                                          // PropertyPtr
    {u16, str, blb},                                   // Property
    {u16, "\x06", "\x14\x17"},                         // MethodSemantics
    {"\x02", method_def_or_ref, method_def_or_ref},    // MethodImpl
    {str},                                             // ModuleRef
    {blb},                                             // TypeSpec
    {u16, "\x04\x06", str, "\x1a"},                    // ImplMap
    {u32, "\x04"},                                     // FieldRVA
    {u32, u32},                                        // EncLog
    {u32},                                             // EncMap
    {u32, u16, u16, u16, u16, u32, blb, str, str},     // Assembly
    {u32},                                             // AssemblyProcessor
    {u32, u32, u32},                                   // AssemblyOS
    {u16, u16, u16, u16, u32, blb, str, str, blb},     // AssemblyRef
    {u32, "\x23"},                                     // AssemblyRefProcessor
    {u32, u32, u32, "\x23"},                           // AssemblyRefOS
    {u32, str, blb},                                   // File
    {u32, u32, str, str, implementation},              // ExportedType
    {u32, u32, str, implementation},                   // ManifestResource
    {"\x02", "\x02"},                                  // NestedClass
    {u16, u16, "\x02\x06", str},                       // GenericParam
}};

// NOLINTEND(modernize-raw-string-literal)

unsigned tag_bits(std::string_view tables) {
    return static_cast<unsigned>(std::bit_width(tables.size() - 1));
}

Row decoded_row(std::string_view tables, std::uint32_t index, std::uint64_t offset) {
    const std::uint32_t tag = index & ((1U << tag_bits(tables)) - 1);
    if (tag >= tables.size()) malformed(at_byte(offset), "an index names table {} of {}", tag, tables.size());
    return {static_cast<Table>(tables[tag]), index >> tag_bits(tables)};
}

/// The headers of a Portable Executable, as far as they lead to the metadata.
class Executable {
public:
    explicit Executable(Bytes bytes) : file_(bytes) {
        if (!as_text(bytes).starts_with("MZ"))
            malformed(at_byte(0), "signature: found {}, expected \"MZ\", as a .dll or an .exe has",
                      quote(as_text(bytes).substr(0, 2)));
        constexpr std::size_t header_pointer = 0x3c;
        Reader header =
            file_.from(file_.from(header_pointer, "header").read<std::uint32_t>("header's offset"), "header");
        if (as_text(header.take(4, "header's signature")) != "PE\0\0"sv)
            malformed(at_byte(header.offset() - 4), "header's signature: expected \"PE\"");
        const auto fields = header.read<std::array<std::uint16_t, 10>>("header");
        const Reader optional = header.section(fields[8], "optional header");
        sections_ = header.read_array<Section>(fields[1], "sections");
        constexpr std::uint16_t of_64_bits = 0x20b;
        constexpr std::uint32_t cli_directory = 14;
        Reader directories = optional.from(
            Reader(optional).read<std::uint16_t>("kind of header") == of_64_bits ? 108 : 92, "directories");
        if (directories.read<std::uint32_t>("number of directories") <= cli_directory) return;
        directories.take(std::size_t{8} * cli_directory, "directories");
        cli_address_ = directories.read<std::uint32_t>("address of the CLI header");
    }

    bool has_metadata() const { return cli_address_ != 0; }

    Reader metadata() const {
        if (!has_metadata())
            fail(ErrorCode::unsupported, {},
                 "this is a native program, and no .NET assembly; a game for .NET Core has its types in the "
                 ".dll of its name");
        const auto [address, size] = at(cli_address_, "CLI header")
                                         .from(8, "CLI header")
                                         .read<std::array<std::uint32_t, 2>>("CLI header");
        return at(address, "metadata").section(size, "metadata");
    }

private:
    struct Section {
        std::array<char, 8> name;
        std::uint32_t size_in_memory;
        std::uint32_t address;
        std::uint32_t size;
        std::uint32_t offset;
        std::array<std::uint32_t, 4> unused;
    };

    Reader at(std::uint32_t address, std::string_view field) const {
        for (const Section& section : sections_) {
            if (address >= section.address && address - section.address < section.size)
                return file_.from(std::uint64_t{section.offset} + address - section.address, field);
        }
        malformed({}, "address of the {}: found {:#x}, which lies in no section", field, address);
    }

    Reader file_;
    std::vector<Section> sections_;
    std::uint32_t cli_address_ = 0;
};

}  // namespace

bool is_assembly(Bytes file) {
    return unless_broken(guarded({}, [&] { return Executable(file).has_metadata(); })).value_or(false);
}

Metadata::Metadata(Bytes file) {
    const Reader root = Executable(file).metadata();
    Reader header = root;
    if (as_text(header.take(4, "metadata's signature")) != "BSJB")
        malformed(at_byte(root.offset()), "metadata's signature: expected \"BSJB\"");
    header.take(8, "metadata's version");
    header.take(std::uint64_t{header.read<std::uint32_t>("length of the runtime's version")} + 2,
                "runtime's version");
    std::optional<Reader> tables;
    for (auto left = header.read<std::uint16_t>("number of streams"); left > 0; --left) {
        const auto [offset, size] = header.read<std::array<std::uint32_t, 2>>("stream");
        const std::string_view padded = as_text(header.rest()).substr(0, 32);
        const std::string_view name = padded.substr(0, padded.find('\0'));
        header.take(name.size() / 4 * 4 + 4, "stream's name");
        const Reader stream = root.from(offset, "stream").section(size, "stream");
        if ((name == "#~" || name == "#-") && !tables) tables = stream;
        if (name == "#Strings") strings_ = stream;
        if (name == "#Blob") blobs_ = stream;
    }
    if (!tables) malformed(at_byte(root.offset()), "the metadata has no stream of tables");
    read_tables(*tables);
}

void Metadata::read_tables(Reader stream) {
    const std::uint8_t heap_flags = stream.read<std::array<std::uint8_t, 8>>("tables' header")[6];
    const std::uint64_t present = stream.read<std::array<std::uint64_t, 2>>("tables' header")[0];
    for (std::size_t i = 0; i < tables_.size(); ++i) {
        if ((present >> i & 1) != 0) tables_[i].rows = stream.read<std::uint32_t>("number of rows");
    }
    constexpr std::uint8_t has_extra_word = 0x40;
    if ((heap_flags & has_extra_word) != 0) stream.take(4, "tables' header");

    const auto is_wide = [&](std::string_view column) {
        constexpr std::array heaps{str, guid, blb};
        if (const auto heap = std::ranges::find(heaps, column); heap != heaps.end())
            return (heap_flags >> (heap - heaps.begin()) & 1) != 0;
        if (column == u16 || column == u32) return column == u32;
        return std::ranges::any_of(column, [&](char table) {
            return size_of(static_cast<Table>(table)) >= 0x10000U >> tag_bits(column);
        });
    };
    for (std::size_t i = 0; i < table_count; ++i) {
        Extent& table = tables_[i];
        for (std::size_t column = 0; column < table_columns[i].size() && !table_columns[i][column].empty();
             ++column) {
            table.row_bytes += is_wide(table_columns[i][column]) ? 4 : 2;
            table.offsets[column + 1] = static_cast<std::uint8_t>(table.row_bytes);
        }
        table.bytes = stream.section(std::uint64_t{table.rows} * table.row_bytes, "table");
    }
}

std::uint32_t Metadata::number(Row row, std::size_t column) const {
    const Extent& table = tables_[static_cast<std::size_t>(row.table)];
    if (row.number == 0 || row.number > table.rows)
        malformed(at_byte(table.bytes.offset()), "row of table {:#04x}: found {}, but there are {}",
                  static_cast<int>(row.table), row.number, table.rows);
    Reader cell = table.bytes.from((row.number - 1) * table.row_bytes + table.offsets[column], "row");
    return table.offsets[column + 1] - table.offsets[column] == 2 ? cell.read<std::uint16_t>("row")
                                                                  : cell.read<std::uint32_t>("row");
}

std::string_view Metadata::text(Row row, std::size_t column) const {
    const std::string_view rest =
        as_text(strings_.from(number(row, column), "name").rest()).substr(0, limits::type_name_bytes);
    return rest.substr(0, rest.find('\0'));
}

Reader Metadata::blob(Row row, std::size_t column) const {
    Reader rest = blobs_.from(number(row, column), "blob");
    const std::uint32_t size = read_compressed(rest);
    return rest.section(size, "blob");
}

Row Metadata::link(Row row, std::size_t column) const {
    const auto table = static_cast<std::size_t>(row.table);
    return decoded_row(table_columns[table][column], number(row, column), tables_[table].bytes.offset());
}

std::vector<Row> Metadata::run(Row row, std::size_t column) const {
    const Row first = link(row, column);
    // Each of these tables follows its table of pointers, which only an assembly that was edited has.
    const auto pointers = static_cast<Table>(static_cast<int>(first.table) - 1);
    const bool is_indirect = size_of(pointers) > 0;
    std::uint32_t end = size_of(is_indirect ? pointers : first.table) + 1;
    if (row.number < size_of(row.table)) end = std::min(end, number({row.table, row.number + 1}, column));
    std::vector<Row> rows;
    for (std::uint32_t i = first.number; i < end; ++i)
        rows.push_back(is_indirect ? link({pointers, i}, 0) : Row{first.table, i});
    return rows;
}

std::uint32_t Metadata::read_compressed(Reader& blob) {
    const auto lead = blob.read<std::uint8_t>("number");
    if (lead < 0x80) return lead;
    std::uint32_t value = lead & (lead < 0xc0 ? 0x3fU : 0x1fU);
    for (const std::uint8_t byte : blob.take(lead < 0xc0 ? 1 : 3, "number")) value = value << 8 | byte;
    return value;
}

Row Metadata::read_type_row(Reader& blob) {
    const std::uint64_t offset = blob.offset();
    return decoded_row(type_def_or_ref, read_compressed(blob), offset);
}

}  // namespace urtext::xna

#include "xna/content/payload.hpp"

#include "core/failure.hpp"
#include "core/limits.hpp"

namespace urtext::xna {

Reader payload_reader(const Container& container) {
    constexpr std::uint64_t header_bytes = 10;
    return Reader(container.payload.bytes(), header_bytes);
}

std::uint32_t read_varint(Reader& in, std::string_view field) {
    const std::uint64_t start = in.offset();
    std::uint64_t value = 0;
    for (int shift = 0; shift < 35; shift += 7) {
        const auto byte = in.read<std::uint8_t>(field);
        value |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80 && value <= INT32_MAX) return static_cast<std::uint32_t>(value);
    }
    malformed(at_byte(start), "{}: found a number of more than 31 bits", field);
}

void write_varint(Writer& out, std::size_t number) {
    for (; number >= 0x80; number >>= 7) out.write(static_cast<std::uint8_t>(number | 0x80));
    out.write(static_cast<std::uint8_t>(number));
}

std::string_view read_text(Reader& in) {
    return as_text(in.take(read_varint(in, "length of a string"), "string"));
}

void write_text(Writer& out, std::string_view text) {
    write_varint(out, text.size());
    out.write(text);
}

char32_t read_character(Reader& in) {
    const std::uint64_t start = in.offset();
    const auto lead = in.read<std::uint8_t>("Char");
    const int length = std::countl_one(lead);
    if (length == 0) return lead;
    char32_t character = lead & (0x7fU >> length);
    bool is_valid = length == 2 || length == 3;
    for (const std::uint8_t byte : in.take(is_valid ? length - 1 : 0, "Char")) {
        is_valid = is_valid && byte >> 6 == 2;
        character = character << 6 | (byte & 0x3fU);
    }
    if (!is_valid) malformed(at_byte(start), "Char: found bytes that are not UTF-8 of up to three bytes");
    return character;
}

void write_character(Writer& out, char32_t character) {
    const auto part = [&](unsigned mark, int shift) {
        return static_cast<std::uint8_t>(mark | (character >> shift & 0x3f));
    };
    if (character < 0x80) return out.write(static_cast<std::uint8_t>(character));
    character < 0x800 ? out.write(part(0xc0, 6)) : out.write(part(0xe0, 12), part(0x80, 6));
    out.write(part(0x80, 0));
}

std::size_t read_count(Reader& in, std::size_t bytes_each, std::string_view field) {
    const std::size_t count = in.read<std::uint32_t>(field);
    if (count > in.remaining() / bytes_each)
        malformed(at_byte(in.offset() - 4), "{}: found {}, but only {} bytes are left", field, count,
                  in.remaining());
    return count;
}

Reader read_block(Reader& in, std::string_view field) {
    return in.section(read_count(in, 1, field), field);
}

void write_block(Writer& out, Bytes block) {
    out.write(static_cast<std::uint32_t>(block.size()), block);
}

std::vector<std::int32_t> read_lengths(Reader& in) {
    const Place start = at_byte(in.offset());
    auto lengths = in.read_array<std::int32_t>(in.read<std::uint32_t>("number of dimensions"), "lengths");
    if (lengths.empty() || std::ranges::min(lengths) < 0 || element_count(lengths) > in.remaining())
        malformed(start, "an array's {} lengths do not fit the {} bytes that are left", lengths.size(),
                  in.remaining());
    return lengths;
}

std::uint64_t element_count(std::span<const std::int32_t> lengths) {
    std::uint64_t count = 1;
    for (const std::int32_t length : lengths) count = std::min(count * length, std::uint64_t{INT32_MAX} + 1);
    return count;
}

ListedReader::ListedReader(std::string own_text, std::int32_t own_version, const Place& place)
    : text(std::move(own_text)), version(own_version), name(parse_type_name(text, place, assemblies)) {
    if (name.text().size() > limits::type_name_bytes)
        fail(ErrorCode::limit, place, "a reader's name has more than {} bytes", limits::type_name_bytes);
}

TypeName type_named_by(const TypeName& reader) {
    constexpr std::string_view suffix = "Reader";
    TypeName type = shortened(reader);
    if (type.name.ends_with(suffix)) type.name.resize(type.name.size() - suffix.size());
    if (!is_of_framework(reader.name)) return type;
    if ((type.name == "Reflective" || type.name == "Enum") && type.arguments.size() == 1)
        return type.arguments[0];
    if (type.name == "Array") type.name = "[]";
    if (type.name == "MultiArray") type.name = "[,]";
    return type;
}

ReaderList read_reader_list(Reader& in) {
    ReaderList list;
    for (std::uint32_t left = read_varint(in, "number of readers"); left > 0; --left) {
        const Place start = at_byte(in.offset());
        list.readers.emplace_back(std::string(read_text(in)), 0, start);
        list.readers.back().version = in.read<std::int32_t>("reader's version");
    }
    const Place start = at_byte(in.offset());
    list.shared_count = read_varint(in, "number of shared resources");
    if (list.shared_count > in.remaining())
        malformed(start, "number of shared resources: found {}, but only {} bytes are left",
                  list.shared_count, in.remaining());
    return list;
}

void write_reader_list(Writer& out, const ReaderList& list) {
    write_varint(out, list.readers.size());
    for (const ListedReader& reader : list.readers) {
        write_text(out, reader.text);
        out.write(reader.version);
    }
    write_varint(out, list.shared_count);
}

}  // namespace urtext::xna

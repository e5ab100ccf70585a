// The small parts that a payload is made of, both ways. Reading throws a Failure.
#pragma once

#include "core/reader.hpp"
#include "core/writer.hpp"
#include "urtext/xna/container.hpp"
#include "xna/content/type_name.hpp"

namespace urtext::xna {

/// Its offsets count as if the file were not compressed.
Reader payload_reader(const Container& container);

std::uint32_t read_varint(Reader& in, std::string_view field);
void write_varint(Writer& out, std::size_t number);

/// After a varint of its size.
std::string_view read_text(Reader& in);
void write_text(Writer& out, std::string_view text);

/// UTF-8 of up to three bytes, which may be half of a surrogate pair.
char32_t read_character(Reader& in);
void write_character(Writer& out, char32_t character);

/// A u32 that counts items of at least that size, which must fit in what is left.
std::size_t read_count(Reader& in, std::size_t bytes_each, std::string_view field);
/// A u32, then that many bytes.
Reader read_block(Reader& in, std::string_view field);
void write_block(Writer& out, Bytes block);

/// The lengths of an array of several dimensions, whose product must fit in what is left.
std::vector<std::int32_t> read_lengths(Reader& in);
/// No more than INT32_MAX + 1.
std::uint64_t element_count(std::span<const std::int32_t> lengths);

/// Bytes in a link to one of that many bones.
inline std::size_t bone_link_bytes(std::size_t bone_count) {
    return bone_count < 255 ? 1 : 4;
}

struct ListedReader {
    /// Throws a Failure at `place` if `own_text` is no name of a type.
    ListedReader(std::string own_text, std::int32_t own_version, const Place& place);

    std::string text;
    std::int32_t version;
    std::vector<std::string> assemblies;
    TypeName name;
};

/// What a reader reads, to judge by its name, as a schema spells it.
TypeName type_named_by(const TypeName& reader);

/// What comes before the objects.
struct ReaderList {
    std::vector<ListedReader> readers;
    std::size_t shared_count = 0;
};

ReaderList read_reader_list(Reader& in);
void write_reader_list(Writer& out, const ReaderList& list);

}  // namespace urtext::xna

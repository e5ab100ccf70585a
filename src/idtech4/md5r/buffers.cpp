#include "idtech4/md5r/buffers.hpp"

#include "core/ascii.hpp"
#include "core/sizes.hpp"
#include "idtech4/arithmetic.hpp"

namespace urtext::idtech4 {
namespace {

struct AttributeSyntax {
    std::string_view keyword;
    Attribute attribute;
    std::int32_t width;  // 0 if it follows the keyword.
};

constexpr auto attribute_syntax = std::to_array<AttributeSyntax>({
    {"Position", Attribute::position, 0},
    {"PositionSwizzled", Attribute::position, 3},
    {"Pos3Swizzled", Attribute::position, 3},
    {"BlendIndex", Attribute::blend_index, 1},
    {"BlendWeight", Attribute::blend_weight, 0},
    {"Normal", Attribute::normal, 3},
    {"Tangent", Attribute::tangent, 3},
    {"Binormal", Attribute::binormal, 3},
    {"DiffuseColor", Attribute::diffuse_color, 1},
    {"SpecularColor", Attribute::specular_color, 1},
    {"PointSize", Attribute::point_size, 1},
    {"TexCoord", Attribute::coordinates, 0},
});

// Byte, Short, Int and Dec_10_10_10 and its like, each also unsigned or normalised, and Color.
bool names_integer_type(std::string_view word) {
    if (starts_without_case(word, "U")) word.remove_prefix(1);
    if (ends_without_case(word, "N")) word.remove_suffix(1);
    constexpr std::array types{"Byte",         "Short",        "Int",         "Color",
                               "Dec_10_10_10", "Dec_10_11_11", "Dec_11_11_10"};
    return std::ranges::any_of(types, [&](const char* type) { return equal_without_case(word, type); });
}

}  // namespace

struct BufferParser::Format {
    VertexBuffer layout;
    std::array<bool, 16> is_integer{};
    bool is_swizzled = false;
};

bool BufferParser::parse_list() {
    if (lexer_.accept("VertexBuffer")) {
        read_keyword_list(lexer_, "VertexBuffer", [&] { parse_vertex_buffer(); });
    } else if (lexer_.accept("IndexBuffer")) {
        read_keyword_list(lexer_, "IndexBuffer", [&] { parse_index_buffer(); });
    } else if (lexer_.accept("SilhouetteEdge")) {
        for (SilhouetteEdge& edge : silhouette_edges.extend(open_list(lexer_, "SilhouetteEdge", 4))) {
            for (std::int32_t& triangle : edge.triangles)
                triangle = lexer_.read_index(INT32_MAX, "edge's triangle");
            for (std::int32_t& vertex : edge.vertices) vertex = lexer_.read_index(INT32_MAX, "edge's vertex");
        }
        lexer_.expect('}', "SilhouetteEdge");
    } else {
        return false;
    }
    return true;
}

BufferParser::Format BufferParser::parse_format() {
    Format format;
    lexer_.expect('{', "vertex format");
    while (!lexer_.accept('}')) {
        const std::string_view keyword = lexer_.read_word("vertex format");
        const auto row = std::ranges::find_if(
            attribute_syntax, [&](const auto& known) { return equal_without_case(known.keyword, keyword); });
        if (row == attribute_syntax.end())
            lexer_.unexpected("vertex format", "an attribute such as Position");
        const std::int32_t width =
            row->width != 0 ? row->width : lexer_.read_index(5, "attribute's dimension", 1);
        auto attribute = static_cast<std::size_t>(row->attribute);
        if (row->attribute == Attribute::position) format.is_swizzled = row->width != 0;
        if (row->attribute == Attribute::coordinates)
            attribute += lexer_.read_index(7, "set of texture coordinates");
        if (row->attribute == Attribute::blend_weight)
            format.layout.joints_per_vertex = lexer_.read_index(width + 2, "joints per vertex", 1);
        format.layout.attributes[attribute].width = width;

        const bool is_float = lexer_.accept_without_case("Float") || lexer_.accept_without_case("Float16");
        const bool is_integer = !is_float && names_integer_type(lexer_.read_word("vertex format"));
        if (!is_float && !is_integer) lexer_.unread();
        format.is_integer[attribute] = is_integer || (!is_float && is_packed(attribute));
    }
    return format;
}

bool BufferParser::skip_memory_flag() {
    return lexer_.accept_without_case("SystemMemory") || lexer_.accept_without_case("VideoMemory");
}

void BufferParser::parse_vertex_buffer() {
    lexer_.expect('{', "VertexBuffer");
    std::optional<Format> format;
    std::optional<Format> load_format;
    bool by_attribute = false;
    while (!lexer_.accept_without_case("Vertex")) {
        if (lexer_.accept_without_case("VertexFormat")) {
            format = parse_format();
        } else if (lexer_.accept_without_case("LoadVertexFormat")) {
            load_format = parse_format();
        } else if (lexer_.accept_without_case("SoA")) {
            by_attribute = true;
        } else if (!skip_memory_flag()) {
            lexer_.unexpected("VertexBuffer", "a format, a flag or Vertex");
        }
    }
    if (!format) malformed(lexer_.place(), "the vertex buffer has no VertexFormat");
    parse_vertices(load_format.value_or(*format), by_attribute);
    lexer_.expect('}', "end of vertices");
    lexer_.expect('}', "end of a vertex buffer");
}

void BufferParser::read_number(const Format& format, const VertexBuffer& buffer, std::size_t attribute,
                               std::int32_t vertex, std::int32_t component) {
    const std::int32_t integer = format.is_integer[attribute] ? lexer_.read_integer("vertex") : 0;
    const float real =
        format.is_integer[attribute] ? static_cast<float>(integer) : lexer_.read_float("vertex");
    if (vertex >= buffer.count) return;  // Padding.
    const AttributeData& data = buffer.attributes[attribute];
    const std::int32_t place = data.first + vertex * data.width + component;
    if (is_packed(attribute)) {
        packed[place] = static_cast<std::uint32_t>(format.is_integer[attribute] ? integer : truncated(real));
    } else {
        values[place] = real;
    }
}

void BufferParser::parse_vertices(const Format& format, bool by_attribute) {
    VertexBuffer buffer = format.layout;
    std::int64_t numbers_each = 0;
    for (const AttributeData& data : buffer.attributes) numbers_each += data.width;
    buffer.count = open_list(lexer_, "Vertex", std::max<std::int64_t>(numbers_each, 1));
    for (std::size_t attribute = 0; AttributeData & data : buffer.attributes) {
        const std::size_t size = to_size(std::uint64_t{1} * data.width * buffer.count);
        data.first = is_packed(attribute) ? packed.size() : values.size();
        is_packed(attribute++) ? void(packed.extend(size)) : void(values.extend(size));
    }

    // An attribute comes for all vertices at once (SoA) or for one at a time; swizzled positions in fours.
    const std::int32_t run = by_attribute ? buffer.count : 1;
    for (std::int32_t start = 0; start < buffer.count; start += run) {
        for (std::size_t attribute = 0; attribute < buffer.attributes.size(); ++attribute) {
            const std::int32_t width = buffer.attributes[attribute].width;
            const std::int32_t group = attribute == 0 && by_attribute && format.is_swizzled ? 4 : 1;
            for (std::int32_t vertex = start; vertex < start + run; vertex += group) {
                for (std::int32_t i = 0; i < width * group; ++i)
                    read_number(format, buffer, attribute, vertex + i % group, i / group);
            }
        }
    }
    vertex_buffers.push_back(buffer);
}

void BufferParser::parse_index_buffer() {
    lexer_.expect('{', "IndexBuffer");
    std::int32_t bits = 32;
    while (!lexer_.accept_without_case("Index")) {
        if (lexer_.accept_without_case("BitDepth")) {
            bits = lexer_.read_integer("BitDepth");
            if (bits != 16 && bits != 32)
                malformed(lexer_.place(), "BitDepth: found {}, expected 16 or 32", bits);
        } else if (!skip_memory_flag()) {
            lexer_.unexpected("IndexBuffer", "BitDepth, a flag or Index");
        }
    }
    const Range range{indices.size(), open_list(lexer_, "Index", 1)};
    lexer_.read_indices(indices.extend(range.count), std::int64_t{1} << std::min(bits, 31), "index");
    index_buffers.push_back(range);
    lexer_.expect('}', "end of indices");
    lexer_.expect('}', "end of an index buffer");
}

void BufferParser::finish(Md5r& md5r) {
    md5r.vertex_buffers = vertex_buffers.finish();
    md5r.values = values.finish();
    md5r.packed = packed.finish();
    md5r.index_buffers = index_buffers.finish();
    md5r.indices = indices.finish();
    md5r.silhouette_edges = silhouette_edges.finish();
}

}  // namespace urtext::idtech4

#pragma once

#include "core/array_builder.hpp"
#include "idtech4/text/lexer.hpp"
#include "urtext/idtech4/md5r.hpp"

namespace urtext::idtech4 {

/// The buffers that an MD5R's meshes share.
class BufferParser {
public:
    explicit BufferParser(Lexer& lexer) : lexer_(lexer) {}

    /// False if the next word starts no list of vertex buffers, index buffers or silhouette edges.
    bool parse_list();
    void finish(Md5r& md5r);

    ArrayBuilder<VertexBuffer> vertex_buffers;
    ArrayBuilder<float> values;
    ArrayBuilder<std::uint32_t> packed;
    ArrayBuilder<Range> index_buffers;
    ArrayBuilder<std::uint32_t> indices;
    ArrayBuilder<SilhouetteEdge> silhouette_edges;

private:
    struct Format;

    Format parse_format();
    void parse_vertex_buffer();
    void parse_vertices(const Format& format, bool by_attribute);
    void read_number(const Format& format, const VertexBuffer& buffer, std::size_t attribute,
                     std::int32_t vertex, std::int32_t component);
    void parse_index_buffer();
    bool skip_memory_flag();

    Lexer& lexer_;
};

constexpr bool is_packed(std::size_t attribute) {
    const auto kind = static_cast<Attribute>(attribute);
    return kind == Attribute::blend_index || kind == Attribute::diffuse_color ||
           kind == Attribute::specular_color;
}

/// MD5R's lists are `Keyword[ n ] { ... }`. Reads `[ n ] {`, and returns n.
inline std::int32_t open_list(Lexer& lexer, std::string_view keyword, std::int64_t tokens_each) {
    lexer.expect('[', keyword);
    const std::int32_t count = lexer.read_count(tokens_each, keyword);
    lexer.expect(']', keyword);
    lexer.expect('{', keyword);
    return count;
}

/// Reads the rest of a list whose items each start with its keyword.
void read_keyword_list(Lexer& lexer, std::string_view keyword, const auto& read_item) {
    for (std::int32_t left = open_list(lexer, keyword, 3); left > 0; --left) {
        lexer.expect(keyword, "list");
        read_item();
    }
    lexer.expect('}', keyword);
}

}  // namespace urtext::idtech4

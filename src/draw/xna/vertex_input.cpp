#include "draw/xna/vertex_input.hpp"

#include <algorithm>

#include "core/failure.hpp"

namespace urtext::draw {
namespace {

struct ElementLayout {
    GLint count;
    GLenum type;
    GLboolean is_normalized;
    std::int32_t bytes;
};

// By xna::VertexFormat, and xna::VertexUsage.
constexpr std::array<ElementLayout, 12> element_layouts{{{1, GL_FLOAT, 0, 4},
                                                         {2, GL_FLOAT, 0, 8},
                                                         {3, GL_FLOAT, 0, 12},
                                                         {4, GL_FLOAT, 0, 16},
                                                         {4, GL_UNSIGNED_BYTE, 1, 4},
                                                         {4, GL_UNSIGNED_BYTE, 0, 4},
                                                         {2, GL_SHORT, 0, 4},
                                                         {4, GL_SHORT, 0, 8},
                                                         {2, GL_SHORT, 1, 4},
                                                         {4, GL_SHORT, 1, 8},
                                                         {2, GL_HALF_FLOAT, 0, 4},
                                                         {4, GL_HALF_FLOAT, 0, 8}}};
constexpr std::array usage_names{"position", "color",        "texcoord",    "normal", "binormal",
                                 "tangent",  "blendindices", "blendweight", "depth",  "fog",
                                 "psize",    "sample",       "tessfactor"};

void check_call(const DrawCall& call) {
    if (!call.vertices) fail(ErrorCode::invalid_argument, {}, "there are no vertices to draw");
    const xna::VertexDeclaration& declaration = call.vertices->declaration;
    for (const xna::VertexElement& element : declaration.elements) {
        const auto format = static_cast<std::size_t>(element.format);
        if (format >= element_layouts.size() ||
            static_cast<std::size_t>(element.usage) >= usage_names.size() || element.offset < 0 ||
            std::int64_t{element.offset} + element_layouts[format].bytes > declaration.stride)
            fail(ErrorCode::invalid_argument, {}, "the vertex element at {} does not fit its declaration",
                 element.offset);
    }
    const std::int64_t vertex_count =
        declaration.stride > 0 ? static_cast<std::int64_t>(call.vertices->data.size()) / declaration.stride
                               : 0;
    const std::int64_t end = std::int64_t{call.first} + call.count;
    const bool has_odd_indices =
        call.indices && call.indices->index_bytes != 2 && call.indices->index_bytes != 4;
    if (call.first < 0 || call.count < 0 || has_odd_indices ||
        end > (call.indices ? static_cast<std::int64_t>(call.indices->size()) : vertex_count))
        fail(ErrorCode::invalid_argument, {}, "{} from {} on are more than the buffer has", call.count,
             call.first);
    for (std::int64_t i = call.first; call.indices && i < end; ++i) {
        const std::int64_t vertex = std::int64_t{(*call.indices)[i]} + call.vertex_offset;
        if (vertex < 0 || vertex >= vertex_count)
            fail(ErrorCode::invalid_argument, {}, "index {} is of vertex {}, but there are {}", i, vertex,
                 vertex_count);
    }
}

void bind_element(GLuint location, const std::string& input, const xna::VertexDeclaration& declaration) {
    for (const xna::VertexElement& element : declaration.elements) {
        if (input !=
            fmt::format("{}{}", usage_names[static_cast<std::size_t>(element.usage)], element.usage_index))
            continue;
        const ElementLayout& layout = element_layouts[static_cast<std::size_t>(element.format)];
        glVertexAttribPointer(location, layout.count, layout.type, layout.is_normalized, declaration.stride,
                              buffer_offset(element.offset));
        return glEnableVertexAttribArray(location);
    }
    const float absent = input.starts_with("color") ? 1 : 0;
    glVertexAttrib4f(location, absent, absent, absent, 1);
}

}  // namespace

void VertexInput::bind(GLenum slot, std::shared_ptr<const void> owner, const Blob& data) {
    const auto [entry, is_new] = buffers_.try_emplace(std::move(owner), GlKind::buffer);
    glBindBuffer(slot, entry->second);
    if (is_new) glBufferData(slot, std::ssize(data.bytes()), data.bytes().data(), GL_STATIC_DRAW);
}

void VertexInput::draw(const DrawCall& call, const std::vector<std::string>& inputs) {
    check_call(call);
    glBindVertexArray(layout_);
    bind(GL_ARRAY_BUFFER, call.vertices, call.vertices->data);
    constexpr GLuint locations = 16;
    for (GLuint location = 0; location < locations; ++location) {
        glDisableVertexAttribArray(location);
        if (location < inputs.size()) bind_element(location, inputs[location], call.vertices->declaration);
    }
    constexpr std::array<GLenum, 4> modes{GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_LINES, GL_LINE_STRIP};
    const GLenum mode = modes.at(static_cast<std::size_t>(call.primitive));
    if (!call.indices) return glDrawArrays(mode, call.first, call.count);
    bind(GL_ELEMENT_ARRAY_BUFFER, call.indices, call.indices->data);
    const std::size_t index_bytes = call.indices->index_bytes;
    glDrawElementsBaseVertex(mode, call.count, index_bytes == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                             buffer_offset(call.first * index_bytes), call.vertex_offset);
}

}  // namespace urtext::draw

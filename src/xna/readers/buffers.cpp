#include <cmath>

#include <glm/packing.hpp>

#include "core/byte_order.hpp"
#include "core/sizes.hpp"
#include "urtext/xna/vertices.hpp"
#include "xna/readers/built_in.hpp"

namespace urtext::xna {
namespace {

struct ElementLayout {
    std::string_view name;
    std::int32_t components;
    std::int32_t bytes_each;
    float (*convert)(const std::uint8_t*);

    std::int32_t bytes() const { return components * bytes_each; }
};

template <class T, int Full = 1>
float scaled(const std::uint8_t* data) {
    const float value = static_cast<float>(load_unaligned<T>(data)) / Full;
    return Full == 1 ? value : std::max(value, -1.0f);
}

float half_at(const std::uint8_t* data) {
    const float value = glm::unpackHalf2x16(load_unaligned<std::uint16_t>(data)).x;
    return std::isnan(value) ? std::copysign(NAN, value) : value;
}

// In the order of VertexFormat.
constexpr auto element_layouts = std::to_array<ElementLayout>({
    {"Single", 1, 4, scaled<float>},
    {"Vector2", 2, 4, scaled<float>},
    {"Vector3", 3, 4, scaled<float>},
    {"Vector4", 4, 4, scaled<float>},
    {"Color", 4, 1, scaled<std::uint8_t, 255>},
    {"Byte4", 4, 1, scaled<std::uint8_t>},
    {"Short2", 2, 2, scaled<std::int16_t>},
    {"Short4", 4, 2, scaled<std::int16_t>},
    {"NormalizedShort2", 2, 2, scaled<std::int16_t, 32767>},
    {"NormalizedShort4", 4, 2, scaled<std::int16_t, 32767>},
    {"HalfVector2", 2, 2, half_at},
    {"HalfVector4", 4, 2, half_at},
});

constexpr auto usage_names = std::to_array<std::string_view>(
    {"Position", "Color", "TextureCoordinate", "Normal", "Binormal", "Tangent", "BlendIndices", "BlendWeight",
     "Depth", "Fog", "PointSize", "Sample", "TessellateFactor"});

const ElementLayout& layout_of(VertexFormat format) {
    return element_layouts.at(static_cast<std::size_t>(format));
}

// Direct3D 9 allows no more.
constexpr std::int32_t most_elements = 64;

struct OldElement {
    std::int16_t stream;
    std::int16_t offset;
    std::uint8_t format;
    std::uint8_t method;
    std::uint8_t usage;
    std::uint8_t usage_index;
};

/// Its formats and usages are numbered as in Direct3D 9.
VertexDeclaration read_old_declaration(Decoder& decoder) {
    // XNA 4's numbers. Where it has no such format, minus its size.
    constexpr auto formats =
        std::to_array<std::int32_t>({0, 1, 2, 3, 4, 5, 6, 7, -4, 8, 9, -4, -8, -4, -4, 10, 11});
    constexpr auto usages = std::to_array<std::int32_t>({0, 7, 6, 3, 10, 2, 5, 4, 12, 0, 1, 9, 8, 11});
    const Place start = decoder.place();
    const auto count = decoder.in.read<std::uint32_t>("number of elements");
    if (count > most_elements)
        malformed(start, "number of elements: found {}, expected 0 to {}", count, most_elements);
    VertexDeclaration declaration{1};
    for (const OldElement& old : decoder.in.read_array<OldElement>(count, "elements")) {
        if (old.offset < 0 || old.format >= formats.size() || old.usage >= usages.size())
            malformed(start,
                      "an element has the offset {}, format {} and usage {}; expected at least 0, up to {} "
                      "and up to {}",
                      old.offset, old.format, old.usage, formats.size() - 1, usages.size() - 1);
        if (old.stream != 0) continue;
        const std::int32_t format = formats[old.format];
        const VertexElement element{old.offset, static_cast<VertexFormat>(std::max(format, 0)),
                                    static_cast<VertexUsage>(usages[old.usage]), old.usage_index};
        declaration.stride = std::max(
            declaration.stride, old.offset + (format < 0 ? -format : layout_of(element.format).bytes()));
        if (format >= 0) declaration.elements.push_back(element);
        if (format < 0)
            decoder.warn(start,
                         fmt::format("the vertices' {} is left out, as XNA 4 lacks its format, {}",
                                     name_of(element.usage), old.format),
                         Code::approximated);
    }
    return declaration;
}

VertexDeclaration read_declaration(Decoder& decoder) {
    if (decoder.is_before_xna_4()) return read_old_declaration(decoder);
    const auto number = [&](std::string_view field, std::int64_t least, std::int64_t most) {
        const auto value = decoder.in.read<std::int32_t>(field);
        if (value < least || value > most)
            malformed(at_byte(decoder.in.offset() - 4), "{}: found {}, expected {} to {}", field, value,
                      least, most);
        return value;
    };
    VertexDeclaration declaration{number("stride", 1, INT32_MAX)};
    declaration.elements.resize(number("number of elements", 0, most_elements));
    for (VertexElement& element : declaration.elements) {
        const Place start = decoder.place();
        element = {number("element's offset", 0, INT32_MAX),
                   static_cast<VertexFormat>(number("element's format", 0, std::ssize(element_layouts) - 1)),
                   static_cast<VertexUsage>(number("element's usage", 0, std::ssize(usage_names) - 1)),
                   number("element's usage index", 0, INT32_MAX)};
        if (element.offset > declaration.stride - layout_of(element.format).bytes())
            malformed(start, "a {} at offset {} does not fit in a vertex of {} bytes",
                      name_of(element.format), element.offset, declaration.stride);
    }
    return declaration;
}

// An element of four single bytes is swapped as one 32-bit word.
Blob vertices_from_big_endian(Bytes data, const VertexDeclaration& declaration) {
    std::vector<std::uint8_t> copy(data.begin(), data.end());
    for (std::size_t vertex = 0; vertex < copy.size(); vertex += declaration.stride) {
        for (const VertexElement& element : declaration.elements) {
            const ElementLayout& layout = layout_of(element.format);
            reverse_words(std::span(copy).subspan(vertex + element.offset, layout.bytes()),
                          layout.bytes_each == 2 ? 2 : 4);
        }
    }
    return Blob(std::move(copy));
}

}  // namespace

std::string_view name_of(VertexFormat format) {
    return layout_of(format).name;
}

std::string_view name_of(VertexUsage usage) {
    return usage_names.at(static_cast<std::size_t>(usage));
}

const VertexElement* VertexDeclaration::find(VertexUsage usage, std::int32_t usage_index) const& {
    const auto found = std::ranges::find_if(elements, [&](const VertexElement& element) {
        return element.usage == usage && element.usage_index == usage_index;
    });
    return found == elements.end() ? nullptr : &*found;
}

std::vector<Vec4> attribute_of(const VertexBuffer& buffer, VertexUsage usage, std::int32_t usage_index) {
    const VertexElement* element = buffer.declaration.find(usage, usage_index);
    if (!element || buffer.count <= 0) return {};
    const ElementLayout& layout = layout_of(element->format);
    const std::int64_t stride = buffer.declaration.stride;
    if (element->offset < 0 || element->offset > stride - layout.bytes() ||
        stride * buffer.count > std::ssize(buffer.data.bytes()))
        return {};
    std::vector<Vec4> values(buffer.count, {0, 0, 0, 1});
    for (std::int64_t vertex = 0; vertex < buffer.count; ++vertex) {
        for (std::int64_t i = 0; i < layout.components; ++i)
            values[to_size(vertex)][to_size(i)] = layout.convert(
                &buffer.data.bytes()[to_size(vertex * stride + element->offset + i * layout.bytes_each)]);
    }
    return values;
}

std::uint32_t IndexBuffer::operator[](std::size_t position) const {
    const std::uint8_t* index = &data.bytes()[position * index_bytes];
    return index_bytes == 2 ? load_unaligned<std::uint16_t>(index) : load_unaligned<std::uint32_t>(index);
}

Object read_vertex_declaration(Decoder& decoder) {
    return Object::of(read_declaration(decoder));
}

VertexBuffer declared_buffer(Decoder& decoder, const Blob& data, std::size_t start,
                             const VertexDeclaration& declaration) {
    const std::size_t stride = declaration.stride;
    const std::size_t count = (data.size() - start) / stride;
    VertexBuffer buffer{declaration, static_cast<std::int32_t>(count),
                        data.share(data.bytes().subspan(start, count * stride))};
    const bool has_colors =
        std::ranges::count(declaration.elements, VertexFormat::color, &VertexElement::format) > 0;
    if (has_colors || decoder.is_for_xbox())
        decoder.budget.spend(buffer.data.size(), "bytes of vertices that parts convert");
    if (decoder.is_for_xbox()) buffer.data = vertices_from_big_endian(buffer.data.bytes(), declaration);
    if (!has_colors) return buffer;
    // Blue came first.
    std::vector<std::uint8_t> copy(buffer.data.bytes().begin(), buffer.data.bytes().end());
    for (const VertexElement& element : declaration.elements) {
        for (std::size_t i = element.offset; element.format == VertexFormat::color && i < copy.size();
             i += stride)
            std::swap(copy[i], copy[i + 2]);
    }
    buffer.data = Blob(std::move(copy));
    return buffer;
}

Object read_vertex_buffer(Decoder& decoder) {
    if (decoder.is_before_xna_4()) {
        const Bytes data = read_block(decoder.in, "size of the vertices").rest();
        return Object::of(VertexBuffer{{1}, static_cast<std::int32_t>(data.size()), decoder.share(data)});
    }
    VertexBuffer buffer{read_declaration(decoder)};
    const std::size_t count = read_count(decoder.in, buffer.declaration.stride, "number of vertices");
    const Bytes data = decoder.in.take(count * buffer.declaration.stride, "vertices");
    buffer.count = static_cast<std::int32_t>(count);
    buffer.data =
        decoder.is_for_xbox() ? vertices_from_big_endian(data, buffer.declaration) : decoder.share(data);
    return Object::of(std::move(buffer));
}

Object read_index_buffer(Decoder& decoder) {
    const std::int32_t index_bytes = decoder.read_boolean() ? 2 : 4;
    const Bytes data = read_block(decoder.in, "size of the indices").rest();
    return Object::of(IndexBuffer{
        index_bytes, decoder.is_for_xbox() ? with_words_reversed(data, index_bytes) : decoder.share(data)});
}

}  // namespace urtext::xna

// XNA's vertex and index buffers. Offsets and strides are in bytes. Copies share the data, and any thread may
// read them. A position in an IndexBuffer is not checked.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "urtext/core/bytes.hpp"
#include "urtext/xna/object.hpp"

namespace urtext::xna {

enum class VertexFormat : std::int32_t {
    single,
    vector2,
    vector3,
    vector4,
    color,
    byte4,
    short2,
    short4,
    normalized_short2,
    normalized_short4,
    half_vector2,
    half_vector4,
};

enum class VertexUsage : std::int32_t {
    position,
    color,
    texture_coordinate,
    normal,
    binormal,
    tangent,
    blend_indices,
    blend_weight,
    depth,
    fog,
    point_size,
    sample,
    tessellate_factor,
};

/// As XNA spells them.
std::string_view name_of(VertexFormat format);
std::string_view name_of(VertexUsage usage);

struct VertexElement {
    std::int32_t offset = 0;
    VertexFormat format = VertexFormat::single;
    VertexUsage usage = VertexUsage::position;
    std::int32_t usage_index = 0;
};

struct VertexDeclaration {
    std::int32_t stride = 0;
    std::vector<VertexElement> elements;

    /// Null if there is none. Their order differs from file to file, so always ask by usage.
    const VertexElement* find(VertexUsage usage, std::int32_t usage_index = 0) const&;
    std::optional<VertexElement> find(VertexUsage usage, std::int32_t usage_index = 0) const&& {
        const VertexElement* const found = find(usage, usage_index);
        return found ? std::optional(*found) : std::nullopt;
    }
};

struct VertexBuffer {
    VertexDeclaration declaration;
    std::int32_t count = 0;
    Blob data;  ///< Little-endian, and not aligned.
};

/// That element of every vertex as a shader sees it: what it lacks of (0, 0, 0, 1) is filled in.
/// Empty if the buffer has no such element, or is too short for its declaration.
std::vector<Vec4> attribute_of(const VertexBuffer& buffer, VertexUsage usage, std::int32_t usage_index = 0);

struct IndexBuffer {
    std::int32_t index_bytes = 2;  ///< 2 or 4.
    Blob data;                     ///< Little-endian, and not aligned.

    std::size_t size() const { return data.size() / static_cast<std::size_t>(index_bytes); }
    std::uint32_t operator[](std::size_t position) const;
};

}  // namespace urtext::xna

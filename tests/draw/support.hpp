#pragma once

#include <gmock/gmock.h>

#include "support/folders.hpp"
#include "support/results.hpp"
#include "support/xnb_builder.hpp"
#include "urtext/draw/xna_device.hpp"
#include "urtext/image/compare.hpp"

namespace urtext::testing {

using namespace draw;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using xna::StateId;
using xna::VertexFormat;
using xna::VertexUsage;

/// Floats, with the elements one after the other.
inline DrawCall call_of(std::vector<xna::VertexElement> elements, const std::vector<float>& numbers,
                        Primitive primitive) {
    std::int32_t stride = 0;
    for (xna::VertexElement& element : elements)
        element.offset = std::exchange(stride, stride + 4 * (static_cast<int>(element.format) + 1));
    std::string bytes;
    for (const float number : numbers) append(bytes, number);
    const auto count = static_cast<std::int32_t>(bytes.size()) / stride;
    return {std::make_shared<xna::VertexBuffer>(
                xna::VertexBuffer{xna::VertexDeclaration{stride, elements}, count, exact_copy(bytes)}),
            nullptr, primitive, 0, count};
}

/// Over the whole target at depth 0.5, with u and v from its top left, a normal and a tangent.
inline DrawCall whole_quad() {
    std::vector<float> numbers;
    for (const auto& [x, y] : {std::pair(-1.f, -1.f), {-1, 1}, {1, -1}, {1, 1}})
        numbers.insert(numbers.end(), {x, y, 0.5, (x + 1) / 2, (1 - y) / 2, 0, 0, -1, 1, 0, 0});
    return call_of({{0, VertexFormat::vector3, VertexUsage::position},
                    {0, VertexFormat::vector2, VertexUsage::texture_coordinate},
                    {0, VertexFormat::vector3, VertexUsage::normal},
                    {0, VertexFormat::vector3, VertexUsage::tangent}},
                   numbers, Primitive::triangle_strip);
}

inline xna::Object texture_of(std::int32_t width, std::vector<Rgba> texels) {
    const auto height = static_cast<std::int32_t>(texels.size()) / width;
    return xna::Object::of(to_texture({width, height, std::move(texels)}));
}

/// Each face has one texel.
inline xna::Object cube_of(const std::vector<Rgba>& faces) {
    Texture cube{.kind = TextureKind::cube, .width = 1, .height = 1};
    for (const Rgba& face : faces) cube.levels.push_back(exact_copy(bytes_of(face)));
    return xna::Object::of(std::move(cube));
}

class Drawing : public ::testing::Test {
protected:
    RenderTarget target_of(std::int32_t side, TexelFormat format = TexelFormat::color) const {
        return value_of(RenderTarget::create(context, side, side, format));
    }

    Context context = value_of(Context::create());
    XnaDevice device{context};
};

}  // namespace urtext::testing

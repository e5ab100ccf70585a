#include "scene/building.hpp"

#include <bit>

#include <glm/gtc/quaternion.hpp>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/limits.hpp"
#include "core/portable_math.hpp"
#include "core/unless_broken.hpp"
#include "image/premultiplied.hpp"

namespace urtext::scene {
namespace {

Image with_alpha_for(const Image& image, Mixing mixing) {
    std::vector<Rgba> pixels(image.pixels.begin(), image.pixels.end());
    for (Rgba& pixel : pixels) {
        const auto [least, most] = std::minmax({pixel[0], pixel[1], pixel[2]});
        const bool is_added = mixing == Mixing::added;
        pixel[3] = is_added ? most : static_cast<std::uint8_t>(255 - least);
        for (std::uint8_t& channel : std::span(pixel).first<3>())
            channel = static_cast<std::uint8_t>(is_added ? channel * 255 / std::max<int>(most, 1)
                                                         : channel - least);
    }
    return {image.width, image.height, std::move(pixels)};
}

// Decodes the first level. Texels that are already RGBA are shared, not copied.
Result<Image> image_of(const Texture& texture) {
    const std::size_t count = std::size_t{1} * texture.width * texture.height;
    if (texture.format != TexelFormat::color || texture.levels.empty() ||
        texture.levels[0].size() != count * sizeof(Rgba))
        return decode_texture(texture);
    const auto owner = std::make_shared<const Blob>(texture.levels[0]);
    return Image{texture.width, texture.height,
                 Array<Rgba>({reinterpret_cast<const Rgba*>(owner->bytes().data()), count}, owner)};
}

}  // namespace

Transform placement_from_z_up(const Vec3& origin, const std::array<Vec3, 3>& axes) {
    const auto column = [](const Vec3& v, float w) { return glm::vec4(v[0], v[1], v[2], w); };
    return decomposed(std::bit_cast<Matrix>(
        glm::mat4(column(direction_from_z_up(axes[0]), 0), column(direction_from_z_up(axes[2]), 0),
                  -column(direction_from_z_up(axes[1]), 0), column(point_from_z_up(origin), 1))));
}

Transform decomposed(const Matrix& matrix) {
    glm::mat3 axes(std::bit_cast<glm::mat4>(matrix));
    Transform parts{.translation = {matrix[12], matrix[13], matrix[14]}};
    const float mirror = glm::determinant(axes) < 0 ? -1 : 1;
    for (int i = 0; i < 3; ++i) {
        const float scale = glm::length(axes[i]) * (i == 0 ? mirror : 1);
        parts.scale[i] = std::abs(scale - 1) < 1e-5f ? 1 : scale;
        axes[i] = std::isnormal(scale) ? axes[i] / scale : glm::mat3(1)[i];
    }
    const glm::quat turn = glm::normalize(glm::quat_cast(axes));
    parts.rotation = {turn.x, turn.y, turn.z, turn.w};
    return parts;
}

Matrix composed(const Transform& transform) {
    const auto& [translation, rotation, scale] = transform;
    glm::mat4 matrix =
        glm::mat4_cast(glm::normalize(glm::quat(rotation[3], rotation[0], rotation[1], rotation[2])));
    for (int i = 0; i < 3; ++i) {
        matrix[i] *= scale[i];
        matrix[3][i] = translation[i];
    }
    return std::bit_cast<Matrix>(matrix);
}

Matrix inverse(const Matrix& matrix) {
    return std::bit_cast<Matrix>(glm::inverse(std::bit_cast<glm::mat4>(matrix)));
}

Matrix product(const Matrix& outer, const Matrix& inner) {
    return std::bit_cast<Matrix>(std::bit_cast<glm::mat4>(outer) * std::bit_cast<glm::mat4>(inner));
}

void bake(const Matrix& matrix, Primitive& primitive) {
    const auto whole = std::bit_cast<glm::mat4>(matrix);
    const glm::mat3 for_normals = glm::transpose(glm::inverse(glm::mat3(whole)));
    for (Vec3& point : primitive.positions)
        point = std::bit_cast<Vec3>(glm::vec3(whole * glm::vec4(std::bit_cast<glm::vec3>(point), 1)));
    for (Vec3& normal : primitive.normals)
        normal = std::bit_cast<Vec3>(for_normals * std::bit_cast<glm::vec3>(normal));
}

float to_linear(float shown) {
    return shown <= 0.04045f ? shown / 12.92f : math::pow((shown + 0.055f) / 1.055f, 2.4f);
}

Primitive& primitive_for(Mesh& mesh, std::int32_t material) {
    const auto found = std::ranges::find(mesh.primitives, material, &Primitive::material);
    return found != mesh.primitives.end() ? *found : mesh.primitives.emplace_back(Primitive{material});
}

void add_clockwise(Primitive& primitive, std::span<const std::uint32_t> indices) {
    const auto first = static_cast<std::uint32_t>(primitive.positions.size());
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3)
        primitive.indices.insert(primitive.indices.end(),
                                 {first + indices[i], first + indices[i + 2], first + indices[i + 1]});
}

std::int32_t ImageTable::add(const std::string& file, const Texture& texture, Mixing mixing,
                             std::string_view search_name) {
    const auto [entry, is_new] = added_.try_emplace({file, mixing}, none);
    if (!is_new) return entry->second;
    Result<Image> image = image_of(texture);
    if (!image) {
        scene_.warnings.push_back(
            {Place{file}, as_warning(image.error()).message, Code::unsupported_file, file});
        return none;
    }
    if (exceeds_8_bits(texture.format))
        scene_.warnings.push_back(
            {Place{file},
             fmt::format("glTF takes its {} texels only in 8 bits; export the texture itself to keep them",
                         name_of(texture.format)),
             Code::approximated, file});
    Picture picture{file, mixing == Mixing::normal ? std::move(*image) : with_alpha_for(*image, mixing)};
    if (mixing == Mixing::normal && (ends_without_case(file, ".jpg") || ends_without_case(file, ".jpeg")))
        picture.jpeg = unless_broken(files_.read(search_name.empty() ? file : search_name)).value_or(Blob());
    picture.is_premultiplied = is_premultiplied(texture, picture.image.pixels);
    return entry->second = append(scene_.pictures, std::move(picture));
}

}  // namespace urtext::scene

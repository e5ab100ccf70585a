#include "scene/building.hpp"

#include <bit>
#include <numbers>

#include <glm/gtc/quaternion.hpp>

#include "core/portable_math.hpp"

namespace urtext::scene {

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

Vec3 to_linear(const Vec3& shown) {
    return {to_linear(shown[0]), to_linear(shown[1]), to_linear(shown[2])};
}

void set_brightness(Light& light, const Vec3& seen) {
    constexpr float lumens_per_watt = 683;
    const float brightest = std::ranges::max(seen);
    light.color = brightest > 0 ? seen * (1 / brightest) : Vec3{1, 1, 1};
    light.intensity = brightest * std::numbers::pi_v<float> * lumens_per_watt;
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

Transform aimed_from_z_up(const Vec3& place, const Vec3& ahead) {
    const glm::vec3 forward = glm::normalize(std::bit_cast<glm::vec3>(direction_from_z_up(ahead)));
    const glm::quat turn =
        glm::quatLookAtRH(forward, std::abs(forward.y) < 0.999f ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0));
    return {point_from_z_up(place), {turn.x, turn.y, turn.z, turn.w}};
}

Node players_camera(const Vec3& eye, const Vec3& ahead) {
    constexpr float past_any_sky = 20'000;
    return {.name = "camera",
            .transform = aimed_from_z_up(eye, ahead),
            .camera = Camera{glm::radians(players_vertical_degrees), 4 * metres_per_inch, past_any_sky}};
}

const char* name_of(Shading shading) {
    return std::array{"lit", "prelit", "unlit", "sky"}.at(static_cast<std::size_t>(shading));
}

const char* name_of(Mixing mixing) {
    return std::array{"normal", "added", "multiplied"}.at(static_cast<std::size_t>(mixing));
}

const char* name_of(Light::Kind kind) {
    return std::array{"point", "spot", "directional"}.at(static_cast<std::size_t>(kind));
}

}  // namespace urtext::scene

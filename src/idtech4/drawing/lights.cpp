#include "idtech4/drawing/lights.hpp"

#include "core/ascii.hpp"
#include "core/vector_math.hpp"
#include "idtech4/text/keys.hpp"

namespace urtext::idtech4 {
namespace {

/// In the light's own space.
struct Volume {
    std::array<Vec3, 4> directions{};
    std::array<float, 4> offsets{};
    std::vector<Vec3> corners;
};

Vec3 vector_under(const Keys& keys, std::string_view key, const Vec3& absent = {}) {
    const std::optional<std::string_view> value = keys.find(key);
    return value ? vector_in(*value) : absent;
}

Volume box_volume(const Keys& keys) {
    const float reach = vector_under(keys, "light", {300})[0];
    const Vec3 radius = vector_under(keys, "light_radius", {reach, reach, reach});
    Volume volume{{{{0.5f / radius[0], 0, 0}, {0, 0.5f / radius[1], 0}, {}, {0, 0, 0.5f / radius[2]}}},
                  {0.5f, 0.5f, 1, 0.5f}};
    for (unsigned corner = 0; corner < 8; ++corner) {
        Vec3& point = volume.corners.emplace_back();
        for (std::size_t axis = 0; axis < 3; ++axis)
            point[axis] = (corner >> axis & 1) != 0 ? radius[axis] : -radius[axis];
    }
    return volume;
}

Volume pyramid_volume(const Keys& keys) {
    const Vec3 target = vector_under(keys, "light_target");
    const Vec3 right = vector_under(keys, "light_right");
    const Vec3 up = vector_under(keys, "light_up");
    const Vec3 start = vector_under(keys, "light_start");
    const Vec3 run = vector_under(keys, "light_end", target) - start;
    Vec3 ahead = cross(up, right);
    ahead = ahead * (1 / dot(ahead, target));  // The target's divisor is 1.
    const auto centred = [&](const Vec3& side) {
        const Vec3 across = side * (0.5f / dot(side, side));
        return across + ahead * (0.5f - dot(across, target));
    };
    const Vec3 fading = run * (1 / dot(run, run));
    Volume volume{{centred(right), centred(-up), ahead, fading}, {0, 0, 0, -dot(start, fading)}, {Vec3{}}};
    for (const Vec3& edge :
         {target + right + up, target + right - up, target - right + up, target - right - up}) {
        const float reach = (1 + dot(start, fading)) / dot(edge, fading);
        volume.corners.push_back(edge * (reach > 0 && reach < 16 ? reach : 16));
    }
    return volume;
}

/// For a light whose images the game lacks: bright in the middle, and dark at the edges.
const Texture& soft_spot() {
    constexpr int side = 64;
    static const Texture texture = [] {
        const auto profile = [](int place) {
            const float off_centre = 2 * static_cast<float>(place) / (side - 1) - 1;
            return 1 - off_centre * off_centre;
        };
        std::vector<Rgba> pixels;
        for (int i = 0; i < side * side; ++i) {
            const auto level = static_cast<std::uint8_t>(255 * profile(i % side) * profile(i / side));
            pixels.push_back({level, level, level, 255});
        }
        return to_texture({side, side, std::move(pixels)});
    }();
    return texture;
}

}  // namespace

std::optional<Light> light_of(const Instance& instance) {
    const Keys& keys = instance.keys;
    if ((!equal_without_case(keys.find("classname").value_or(""), "light") &&
         keys.find("spawnclass") != "idLight") ||
        keys.is_set("start_off") || instance.is_hidden)
        return std::nullopt;
    const Transform transform = Transform::of(keys, "light_");
    const bool is_projected = keys.find("light_target").has_value();
    const Volume volume = is_projected ? pyramid_volume(keys) : box_volume(keys);
    const bool is_parallel = !is_projected && keys.is_set("parallel");
    Vec3 centre = is_projected ? Vec3{} : vector_under(keys, "light_center");
    if (is_parallel) {
        constexpr float far_away = 100'000;
        if (normalise(centre) == 0) centre = {0, 0, 1};
        centre = centre * far_away;
    }
    Light light{.origin = transform.origin,
                .source = transform.point_at(centre),
                .parameters = parameters_of(keys),
                .material = std::string(keys.find("texture").value_or(
                    is_projected ? "lights/defaultProjectedLight" : "lights/defaultPointLight")),
                .is_projected = is_projected,
                .is_parallel = is_parallel,
                .casts_shadows = !keys.is_set("noshadows")};
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec3 normal = transform.turned(volume.directions[i]);
        light.planes[i] = {normal[0], normal[1], normal[2],
                           volume.offsets[i] - dot(normal, transform.origin)};
        if (!std::isfinite(light.planes[i][3])) return std::nullopt;
    }
    light.bounds = {transform.origin, transform.origin};
    for (const Vec3& corner : volume.corners) light.corners.push_back(transform.point_at(corner));
    for (const Vec3& corner : light.corners) include(light.bounds, {corner, corner});
    return light;
}

std::optional<LightImages> images_of(const Light& light, MaterialCache& materials) {
    const Material& material = materials.material(light.material);
    if (material.light != LightKind::plain && material.light != LightKind::ambient) return std::nullopt;
    const auto or_soft = [&](const ImageProgram& program, Wrapping wrapping) {
        const Texture* const texture = materials.image(program, wrapping).texture.get();
        return texture != nullptr ? texture : &soft_spot();
    };
    const ImageProgram& falloff = material.light_falloff.text.empty() && !light.is_projected
                                      ? materials.material("lights/defaultPointLight").light_falloff
                                      : material.light_falloff;
    LightImages images{&material, light.is_projected ? materials.image(falloff).texture.get()
                                                     : or_soft(falloff, Wrapping::clamps)};
    for (const MaterialStage& stage : material.stages)
        images.stages.push_back(or_soft(stage.image, stage.wrapping));
    images.casts_shadows = light.casts_shadows && material.light == LightKind::plain &&
                           (material.casts_shadows || materials.is_stand_in(light.material));
    return images;
}

}  // namespace urtext::idtech4

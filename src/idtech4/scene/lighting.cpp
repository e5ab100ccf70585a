#include "idtech4/scene/lighting.hpp"

#include "core/portable_math.hpp"
#include "core/unless_broken.hpp"
#include "scene/building.hpp"

namespace urtext::idtech4 {
namespace {

/// What a light gives at each point, as a displayed level of 1 for white.
class LightField {
public:
    LightField(Light own_light, const LightImages& images, MaterialCache& materials)
        : light(std::move(own_light)), falloff_(small_copy_of(images.falloff)) {
        const std::vector<StageValues> values = materials.evaluator().usual_values(*images.material, light.parameters);
        for (std::size_t i = 0; i < values.size() && stages_.size() < most_stages; ++i) {
            if (values[i].is_active) stages_.emplace_back(small_copy_of(images.stages[i]), values[i].color);
        }
    }

    /// Empty outside its volume.
    std::optional<Vec3> at(const Vec3& point) const {
        Vec4 own{};
        for (std::size_t i = 0; i < 4; ++i)
            own[i] = dot(point, {light.planes[i][0], light.planes[i][1], light.planes[i][2]}) + light.planes[i][3];
        const Vec3 place{own[0] / own[2], own[1] / own[2], own[3]};
        if (!(own[2] > 0) || !std::ranges::all_of(place, [](float part) { return part >= 0 && part <= 1; })) return std::nullopt;
        const Vec4 fading = sample_of(falloff_, {place[2], 0.5f}, true);
        Vec3 sum{};
        for (const auto& [image, color] : stages_) {
            const Vec4 levels = sample_of(image, {place[0], place[1]}, true);
            for (std::size_t i = 0; i < 3; ++i) sum[i] += light_scale * std::fmax(color[i], 0.0f) * levels[i] * fading[i] / (255 * 255);
        }
        return sum;
    }

    Light light;

private:
    static constexpr std::size_t most_stages = 8;

    /// From a mipmap, where decoding the whole for each light would take long.
    static Image small_copy_of(const Texture* texture) {
        constexpr std::int32_t side = 32;
        std::int32_t level = 0;
        while (texture != nullptr && level + 1 < texture->level_count && texture->width >> level > side) ++level;
        const std::optional<Image> image =
            texture == nullptr ? std::nullopt : unless_broken(level == 0 ? first_level_of(*texture) : decode_texture(*texture, level));
        return image.value_or(Image{1, 1, std::vector{Rgba{255, 255, 255, 255}}});
    }

    Image falloff_;
    std::vector<std::pair<Image, Vec4>> stages_;
};

/// The linear colour at 1 m with which the light's volume is as bright on the screen as in the engine, on
/// average.
Vec3 matching_brightness(const LightField& field) {
    constexpr int steps = 8;
    const Light& light = field.light;
    Vec3 levels{};
    float unit_levels = 0;
    for (int i = 0; i < steps * steps * steps; ++i) {
        const std::array cell{i % steps, i / steps % steps, i / (steps * steps)};
        Vec3 point = light.bounds.mins;
        for (std::size_t axis = 0; axis < 3; ++axis)
            point[axis] += (light.bounds.maxs[axis] - light.bounds.mins[axis]) * (static_cast<float>(cell[axis]) + 0.5f) / steps;
        const std::optional<Vec3> there = field.at(point);
        if (!there) continue;
        const float metres = light.is_parallel ? 1 : std::max(length(point - light.source) * scene::metres_per_inch, 0.05f);
        levels = levels + *there;
        unit_levels += math::pow(metres, -2 / 2.2f);
    }
    for (float& level : levels) level = unit_levels > 0 ? math::pow(level / unit_levels, 2.2f) : 0;
    return levels;
}

/// Where it shines, or nothing for a point light. It also sets the light's kind and cone.
Vec3 aim(scene::Light& made, const Light& light) {
    if (light.is_parallel) {
        made.kind = scene::Light::Kind::directional;
        return light.origin - light.source;
    }
    if (!light.is_projected) return {};
    Vec3 ahead{};
    for (const Vec3& corner : light.corners) ahead = ahead + (corner - light.source) * 0.25f;
    made.kind = scene::Light::Kind::spot;
    made.cone = math::atan2(length(light.corners.back() - light.source - ahead), length(ahead));
    return ahead;
}

}  // namespace

void add_light(scene::Scene& made, std::int32_t node, const Instance& instance, MaterialCache& materials) {
    const std::optional<Light> light = light_of(instance);
    const std::optional<LightImages> images = light ? images_of(*light, materials) : std::nullopt;
    if (!light || !images || images->material->light == LightKind::ambient) return;
    scene::Light converted{.casts_shadows = images->casts_shadows};
    set_brightness(converted, matching_brightness(LightField(*light, *images, materials)));
    for (const Vec3& corner : light->corners)
        converted.range = std::max(converted.range, length(corner - light->source) * scene::metres_per_inch);
    const Vec3 ahead = aim(converted, *light);
    const Vec3 place = light->is_parallel ? light->origin : light->source;
    if (ahead == Vec3{} && place == instance.transform.origin && made.nodes[node].mesh == scene::none) {
        made.nodes[node].light = converted;
        return;
    }
    const scene::Transform in_level =
        std::isnormal(length(ahead)) ? scene::aimed_from_z_up(place, ahead) : scene::Transform{scene::point_from_z_up(place)};
    const scene::Matrix to_own = scene::inverse(scene::composed(made.nodes[node].transform));
    made.nodes.push_back({.name = instance.name + " light",
                          .parent = node,
                          .transform = scene::decomposed(scene::product(to_own, scene::composed(in_level))),
                          .light = converted});
}

std::map<std::string, float> ambience_of(const Layout& layout, MaterialCache& materials) {
    constexpr std::size_t most_lights = 64;
    constexpr std::int32_t samples_of_a_surface = 4;
    std::vector<LightField> fields;
    for (const Instance& instance : layout.instances) {
        const std::optional<Light> light = light_of(instance);
        const std::optional<LightImages> images = light ? images_of(*light, materials) : std::nullopt;
        if (light && images && images->material->light == LightKind::ambient && fields.size() < most_lights)
            fields.emplace_back(*light, *images, materials);
    }
    std::map<std::string, Vec2> sums;
    for (const Instance& instance : layout.instances) {
        if (instance.shape < 0 || fields.empty()) continue;
        const Shape& shape = layout.shapes[instance.shape];
        for (std::int32_t i = 0; i < shape.surfaces.count * samples_of_a_surface; ++i) {
            const Range vertices = shape.geometry.surfaces[shape.surfaces.first + i / samples_of_a_surface].vertices;
            if (vertices.count == 0) continue;
            const Vertex& vertex = shape.geometry.vertices[vertices.first + vertices.count / samples_of_a_surface * (i % samples_of_a_surface)];
            auto& [levels, count] = sums[shape.materials[i / samples_of_a_surface]];
            for (const LightField& field : fields)
                levels += dot(field.at(instance.transform.point_at(vertex.position)).value_or(Vec3{}), {0.3f, 0.6f, 0.1f});
            ++count;
        }
    }
    std::map<std::string, float> means;
    for (const auto& [name, sum] : sums) {
        if (sum[0] > sum[1] / 255) means[name] = std::min(sum[0] / sum[1], 1.0f);
    }
    return means;
}

}  // namespace urtext::idtech4

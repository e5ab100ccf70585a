#include "idtech4/scene/lighting.hpp"

#include "core/portable_math.hpp"
#include "core/unless_broken.hpp"
#include "image/pixel_work.hpp"
#include "image/sampling.hpp"
#include "scene/building.hpp"

namespace urtext::idtech4 {
namespace {

/// What a light gives at each point, as a displayed level of 1 for white.
class LightField {
public:
    LightField(Light own_light, const LightImages& images, MaterialCache& materials)
        : light(std::move(own_light)), falloff_(small_copy_of(images.falloff)) {
        const std::vector<StageValues> values =
            materials.evaluator().usual_values(*images.material, light.parameters);
        for (std::size_t i = 0; i < values.size() && stages_.size() < most_stages; ++i) {
            if (values[i].is_active) stages_.emplace_back(small_copy_of(images.stages[i]), values[i].color);
        }
    }

    /// Empty outside its volume.
    std::optional<Vec3> at(const Vec3& point) const {
        Vec4 own{};
        for (std::size_t i = 0; i < 4; ++i)
            own[i] =
                dot(point, {light.planes[i][0], light.planes[i][1], light.planes[i][2]}) + light.planes[i][3];
        const Vec3 place{own[0] / own[2], own[1] / own[2], own[3]};
        if (!(own[2] > 0) || !std::ranges::all_of(place, [](float part) { return part >= 0 && part <= 1; }))
            return std::nullopt;
        const Color fading = sample_of(falloff_, {place[2], 0.5f});
        Vec3 sum{};
        for (const auto& [image, color] : stages_) {
            const Color levels = sample_of(image, {place[0], place[1]});
            for (std::size_t i = 0; i < 3; ++i)
                sum[i] += light_scale * std::fmax(color[i], 0.0f) * levels[i] * fading[i];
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
        while (texture != nullptr && level + 1 < texture->level_count && texture->width >> level > side)
            ++level;
        const std::optional<Image> image =
            texture == nullptr
                ? std::nullopt
                : unless_broken(level == 0 ? first_level_of(*texture) : decode_texture(*texture, level));
        return image.value_or(Image{1, 1, std::vector{Rgba{255, 255, 255, 255}}});
    }

    Image falloff_;
    std::vector<std::pair<Image, Vec4>> stages_;
};

using SurfacePoint = LightConverter::SurfacePoint;

float range_of(const Light& light) {
    float range = 0;
    for (const Vec3& corner : light.corners) range = std::max(range, length(corner - light.source));
    return range;
}

/// Sums the displayed levels that the engine's light gives, and those that one of glTF would. A point counts
/// for as much as the light shows there.
class BrightnessFit {
public:
    explicit BrightnessFit(const LightField& field) : field_(field) {}

    void add(const Vec3& point, float cosine, float weight) {
        const Light& light = field_.light;
        const std::optional<Vec3> there = field_.at(point);
        if (!(cosine > 0) || !there) return;
        const float metres =
            light.is_parallel ? 1 : std::max(length(point - light.source) * scene::metres_per_inch, 0.05f);
        weight *= std::ranges::max(*there) * cosine;
        levels_ = levels_ + *there * (cosine * weight);
        unit_levels_ += weight * math::pow(cosine / (metres * metres), 1 / gamma);
    }

    /// Linear, at 1 m.
    Vec3 color() const {
        Vec3 color = levels_;
        for (float& level : color)
            level = unit_levels_ > 0 ? allowance * math::pow(level / unit_levels_, gamma) : 0;
        return color;
    }

private:
    static constexpr float gamma = 2.2f;
    /// Lights that overlap add up to less than the engine's, and Blender's Eevee cuts off what is faint.
    static constexpr float allowance = 2;

    const LightField& field_;
    Vec3 levels_{};
    float unit_levels_ = 0;
};

Vec3 matching_brightness(const LightField& field, std::span<const SurfacePoint> points) {
    const Light& light = field.light;
    BrightnessFit fit(field);
    // Points throughout its volume count as a few of the surfaces', for a light that reaches hardly any.
    constexpr int steps = 6;
    for (int i = 0; i < steps * steps * steps; ++i) {
        const std::array cell{i % steps, i / steps % steps, i / (steps * steps)};
        Vec3 point = light.bounds.mins;
        for (std::size_t axis = 0; axis < 3; ++axis)
            point[axis] += (light.bounds.maxs[axis] - light.bounds.mins[axis]) *
                           (static_cast<float>(cell[axis]) + 0.5f) / steps;
        fit.add(point, 0.7f, 4.0f / (steps * steps * steps));
    }
    for (const auto& [position, normal] : points) {
        if (!touches(light.bounds, {position, position})) continue;
        Vec3 way = light.source - position;
        normalise(way);
        fit.add(position, dot(way, normal), 1);
    }
    return fit.color();
}

/// Calls `visit` with the corners of each triangle of the level's own models that light falls on.
void for_each_lit_triangle(const Layout& layout, MaterialCache& materials, const auto& visit) {
    std::vector<bool> is_met(layout.shapes.size());
    for (const Instance& instance : layout.instances) {
        if (instance.shape < 0 || is_met[instance.shape]) continue;
        is_met[instance.shape] = true;
        const Shape& shape = layout.shapes[instance.shape];
        for (std::size_t number = 0; const Surface& surface : shape.surfaces.of(shape.geometry.surfaces)) {
            const std::vector<MaterialStage>& stages = materials.material(shape.materials[number++]).stages;
            if (stages.empty() || std::ranges::any_of(stages, is_sky_stage)) continue;
            const std::span<const std::uint32_t> indices = surface.indices.of(shape.geometry.indices);
            const auto corner = [&](std::size_t i) {
                return instance.transform.point_at(
                    shape.geometry.vertices[surface.vertices.first + indices[i]].position);
            };
            for (std::size_t i = 0; i + 2 < indices.size(); i += 3)
                visit(corner(i), corner(i + 1), corner(i + 2));
        }
    }
}

std::vector<SurfacePoint> points_on_surfaces(const Layout& layout, MaterialCache& materials,
                                             std::size_t count) {
    const auto area_of = [](const Vec3& a, const Vec3& b, const Vec3& c) {
        const float area = length(cross(c - a, b - a));
        return std::isfinite(area) ? f64(area) : 0;
    };
    double total = 0;
    for_each_lit_triangle(layout, materials,
                          [&](const Vec3& a, const Vec3& b, const Vec3& c) { total += area_of(a, b, c); });
    std::vector<SurfacePoint> points;
    double covered = 0;
    for_each_lit_triangle(layout, materials, [&](const Vec3& a, const Vec3& b, const Vec3& c) {
        covered += area_of(a, b, c);
        Vec3 normal = cross(c - a, b - a);
        normalise(normal);
        while (static_cast<double>(points.size()) * total < covered * static_cast<double>(count)) {
            // Multiples of these two fill a square evenly, which is then folded into a triangle.
            const auto share = [&](double step) {
                return f32(std::fmod(step * static_cast<double>(points.size()), 1.0));
            };
            const float u = share(0.754877666);
            const float v = share(0.569840291);
            points.push_back(
                {u + v > 1 ? a + (b - a) * (1 - u) + (c - a) * (1 - v) : a + (b - a) * u + (c - a) * v,
                 normal});
        }
    });
    return points;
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

LightConverter::LightConverter(const Layout& layout, MaterialCache& materials) : materials_(materials) {
    constexpr std::size_t most_points = 1 << 14;
    constexpr std::size_t most_pairs = 1 << 24;
    const std::size_t lights = std::ranges::count_if(
        layout.instances, [](const Instance& one) { return light_of(one).has_value(); });
    if (lights > 0)
        points_ = points_on_surfaces(layout, materials, std::min(most_points, most_pairs / lights));
}

void LightConverter::add(scene::Scene& made, std::int32_t node, const Instance& instance) {
    const std::optional<Light> light = light_of(instance);
    const std::optional<LightImages> images = light ? images_of(*light, materials_) : std::nullopt;
    if (!light || !images || images->material->light == LightKind::ambient) return;
    scene::Light converted{.range = range_of(*light) * scene::metres_per_inch,
                           .casts_shadows = images->casts_shadows};
    set_brightness(converted, matching_brightness(LightField(*light, *images, materials_), points_));
    const Vec3 ahead = aim(converted, *light);
    const Vec3 place = light->is_parallel ? light->origin : light->source;
    if (ahead == Vec3{} && place == instance.transform.origin && made.nodes[node].mesh == scene::none) {
        made.nodes[node].light = converted;
        return;
    }
    const scene::Transform in_level = std::isnormal(length(ahead))
                                          ? scene::aimed_from_z_up(place, ahead)
                                          : scene::Transform{scene::point_from_z_up(place)};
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
            const Range vertices =
                shape.geometry.surfaces[shape.surfaces.first + i / samples_of_a_surface].vertices;
            if (vertices.count == 0) continue;
            const Vertex& vertex =
                shape.geometry.vertices[vertices.first +
                                        vertices.count / samples_of_a_surface * (i % samples_of_a_surface)];
            auto& [levels, count] = sums[shape.materials[i / samples_of_a_surface]];
            for (const LightField& field : fields)
                levels += dot(field.at(instance.transform.point_at(vertex.position)).value_or(Vec3{}),
                              {0.3f, 0.6f, 0.1f});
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

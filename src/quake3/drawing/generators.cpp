// A stage's colours and texture coordinates.
#include "core/vector_math.hpp"
#include "quake3/drawing/shading.hpp"

namespace urtext::quake3 {
namespace {

using Generator = Stage::Generator;

Vec3 toward(const Vec3& from, const Vec3& to) {
    Vec3 direction = to - from;
    normalise(direction);
    return direction;
}

Vec3 mirrored(const Vec3& direction, const Vec3& normal) {
    return normal * (2 * dot(normal, direction)) - direction;
}

std::uint8_t channel_of(const Stage& stage, std::size_t channel, const DrawVertex& vertex,
                        const FrameState& frame) {
    const bool is_alpha = channel == 3;
    switch (is_alpha ? stage.alpha : stage.color) {
        case Generator::constant: return level_of(stage.constant[channel]);
        case Generator::wave:
            return level_of(value_of(is_alpha ? stage.alpha_wave : stage.color_wave, frame.seconds));
        case Generator::entity: return 0;
        case Generator::vertex:
        case Generator::exact_vertex: return vertex.color[channel];
        case Generator::one_minus_vertex: return 255 - vertex.color[channel];
        case Generator::lighting_diffuse: {
            const auto& [ambient, directed, direction] = frame.light;
            const float facing = std::max(dot(vertex.normal, direction), 0.0f);
            return is_alpha ? 255 : level_of((ambient[channel] + facing * directed[channel]) / 255);
        }
        case Generator::lighting_specular: {
            constexpr Vec3 fixed_light{-960, 1980, 96};
            const float gleam = dot(mirrored(toward(vertex.position, fixed_light), vertex.normal),
                                    toward(vertex.position, frame.eye));
            return gleam > 0 ? level_of(gleam * gleam * gleam * gleam) : 0;
        }
        case Generator::portal: return level_of(length(vertex.position - frame.eye) / stage.portal_range);
        default: return 255;
    }
}

Vec2 source_coordinates(const Stage& stage, const DrawVertex& vertex, const FrameState& frame) {
    switch (stage.coordinates) {
        case Stage::Coordinates::lightmap: return vertex.lightmap;
        case Stage::Coordinates::vectors:
            return {dot(vertex.position, stage.vectors[0]), dot(vertex.position, stage.vectors[1])};
        case Stage::Coordinates::environment: {
            const Vec3 reflection = mirrored(toward(vertex.position, frame.eye), vertex.normal);
            return {0.5f + reflection[1] / 2, 0.5f - reflection[2] / 2};
        }
        default: return vertex.texture;
    }
}

Vec2 modified(const Vec2& place, const TextureModifier& modifier, const Vec3& position, double seconds) {
    const auto [s, t] = place;
    const auto& [kind, wave, numbers] = modifier;
    switch (kind) {
        case TextureModifier::Kind::turbulence: {
            const double now = f64(wave.phase) + seconds * f64(wave.frequency);
            return {s + wave.amplitude * table_sine(f64(position[0] + position[2]) / 1024 + now),
                    t + wave.amplitude * table_sine(f64(position[1]) / 1024 + now)};
        }
        case TextureModifier::Kind::stretch: {
            const float scale = 1 / value_of(wave, seconds);
            return {(s - 0.5f) * scale + 0.5f, (t - 0.5f) * scale + 0.5f};
        }
        case TextureModifier::Kind::scale: return {s * numbers[0], t * numbers[1]};
        case TextureModifier::Kind::scroll:
            return {s + f32(fraction_of(f64(numbers[0]) * seconds)),
                    t + f32(fraction_of(f64(numbers[1]) * seconds))};
        case TextureModifier::Kind::transform:
            return {s * numbers[0] + t * numbers[2] + numbers[4],
                    s * numbers[1] + t * numbers[3] + numbers[5]};
        case TextureModifier::Kind::rotate: {
            const double turns = std::trunc(-f64(numbers[0]) * seconds * 1024 / 360) / 1024;
            const float sine = table_sine(turns);
            const float cosine = table_sine(turns + 0.25);
            return {(s - 0.5f) * cosine - (t - 0.5f) * sine + 0.5f,
                    (s - 0.5f) * sine + (t - 0.5f) * cosine + 0.5f};
        }
        default: return place;
    }
}

}  // namespace

std::vector<Stage> stages_of(const Material& material, std::int32_t lightmap) {
    if (material.origin != Material::Origin::image) return material.stages;
    Stage image = material.stages[0];
    if (lightmap == unlit) image.color = Generator::lighting_diffuse;
    if (lightmap == vertex_lit) image.color = Generator::exact_vertex;
    if (lightmap == unlit || lightmap == vertex_lit) return {image};
    image.source_factor = BlendFactor::destination_color;
    return {Stage{.source = Stage::Source::lightmap, .coordinates = Stage::Coordinates::lightmap}, image};
}

Joining joining_of(std::span<const Stage> stages) {
    using enum BlendFactor;
    const auto own_joining = [](const Stage& stage) {
        const std::pair factors(stage.source_factor, stage.destination_factor);
        if (factors == std::pair(one, one)) return Joining::added;
        return factors == std::pair(destination_color, zero) || factors == std::pair(zero, source_color)
                   ? Joining::multiplied
                   : Joining::none;
    };
    const auto traits = [](const Stage& stage) {
        return std::tuple(stage.alpha_test, stage.needs_equal_depth, stage.color, stage.alpha,
                          stage.color_wave, stage.alpha_wave);
    };
    if (stages.size() < 2 || traits(stages[0]) != traits(stages[1])) return Joining::none;
    const Joining second = own_joining(stages[1]);
    const bool fits = !stages[0].blends() || own_joining(stages[0]) == second;
    return fits && (second != Joining::added || stages[0].color == Generator::identity) ? second
                                                                                        : Joining::none;
}

Rgba color_of(const Stage& stage, const DrawVertex& vertex, const FrameState& frame) {
    Rgba color{};
    for (std::size_t i = 0; i < color.size(); ++i) color[i] = channel_of(stage, i, vertex, frame);
    if (stage.color == Generator::vertex && stage.alpha == Generator::identity) color[3] = vertex.color[3];
    return color;
}

Vec2 coordinates_of(const Stage& stage, const DrawVertex& vertex, const FrameState& frame) {
    Vec2 place = source_coordinates(stage, vertex, frame);
    for (const TextureModifier& modifier : stage.modifiers)
        place = modified(place, modifier, vertex.position, frame.seconds);
    return place;
}

const std::string& image_of(const Stage& stage, double seconds) {
    const double frame = std::floor(seconds * f64(stage.frames_per_second));
    const auto count = static_cast<double>(stage.images.size());
    return stage
        .images[frame > 0 && std::isfinite(frame) ? static_cast<std::size_t>(std::fmod(frame, count)) : 0];
}

}  // namespace urtext::quake3

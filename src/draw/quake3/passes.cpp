#include "draw/quake3/passes.hpp"

#include "core/vector_math.hpp"
#include "quake3/drawing/shading.hpp"

namespace urtext::draw {
namespace {

using quake3::DrawSurface;
using quake3::DrawVertex;
using quake3::FrameState;
using quake3::Stage;

constexpr float opaque_sort = 3;

glm::vec2 kept_by(Stage::AlphaTest test) {
    switch (test) {
        case Stage::AlphaTest::above_0: return {0.5f / 255, HUGE_VALF};
        case Stage::AlphaTest::below_128: return {-HUGE_VALF, 0.5f};
        case Stage::AlphaTest::from_128: return {0.5f, HUGE_VALF};
        default: return RenderState().kept_alpha;
    }
}

/// The colour channels that fog scales down in a blended stage, which gets no fog pass of its own.
Range faded_channels(const Stage& stage) {
    using enum BlendFactor;
    const std::pair factors(stage.source_factor, stage.destination_factor);
    if (factors == std::pair(one, one) || factors == std::pair(zero, one_minus_source_color)) return {0, 3};
    if (factors == std::pair(source_alpha, one_minus_source_alpha)) return {3, 1};
    return factors == std::pair(one, one_minus_source_alpha) ? Range{0, 4} : Range{};
}

Vec3 in_world(const Batch& batch, const DrawVertex& vertex) {
    return attached({vertex.position}, batch.pose).origin;
}

FrameState within(const Batch& batch, FrameState view) {
    const auto& axes = batch.pose.axes;
    const auto to_local = [&](const Vec3& v) {
        return Vec3{dot(v, axes[0]), dot(v, axes[1]), dot(v, axes[2])};
    };
    const float scale = length(axes[0]);
    view.eye = to_local(view.eye - batch.pose.origin) * (1 / (scale * scale));
    for (Vec3* direction : {&view.forward, &view.left, &view.up})
        *direction = to_local(*direction) * (1 / scale);
    view.light = {batch.light.ambient, batch.light.directed, to_local(batch.light.direction)};
    if (batch.material->clamp_seconds > 0)
        view.seconds = std::min(view.seconds, f64(batch.material->clamp_seconds));
    return view;
}

}  // namespace

MaterialPasses::MaterialPasses(const quake3::Level* level, Renderer& renderer)
    : level_(level), renderer_(renderer) {
    for (std::size_t i = 0; level != nullptr && i < level->bsp.fogs.size(); ++i)
        fogs_.emplace_back(*level, i);
}

std::int32_t MaterialPasses::fog_around(const Vec3& point) const {
    const auto found =
        std::ranges::find_if(fogs_, [&](const quake3::FogVolume& fog) { return fog.holds(point); });
    return found == fogs_.end() ? -1 : static_cast<std::int32_t>(found - fogs_.begin());
}

void MaterialPasses::draw_pass(const Batch& batch, const DrawSurface& surface, const RenderState& state,
                               const auto& describe) {
    std::vector<RenderVertex> vertices(surface.vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        vertices[i] = {surface.vertices[i].position, surface.vertices[i].texture};
        describe(surface.vertices[i], vertices[i]);
    }
    triangles_.fill(vertices, surface.indices);
    renderer_.draw(triangles_, to_glm(batch.pose.origin, batch.pose.axes), state);
}

GLuint MaterialPasses::texture_named(const std::string& image, const Batch& batch) {
    const auto [entry, is_new] = images_.try_emplace(image);
    if (is_new) entry->second = quake3::with_mipmaps(batch.images->at(image));
    return renderer_.texture_of(entry->second);
}

Layer MaterialPasses::layer_for(const Stage& stage, const Batch& batch, double seconds) {
    if (stage.source == Stage::Source::images)
        return {texture_named(image_of(stage, seconds), batch), stage.clamps, batch.material->has_mipmaps};
    if (stage.source == Stage::Source::video) return {renderer_.texture_of(placeholder_)};
    if (stage.source == Stage::Source::white || batch.lightmap < 0) return {};
    const auto [entry, is_new] = lightmaps_.try_emplace(batch.lightmap);
    if (is_new) entry->second = to_texture(quake3::lightmap_image(level_->bsp.lightmaps[batch.lightmap]));
    return {renderer_.texture_of(entry->second), true, false};
}

void MaterialPasses::draw_stages(const Batch& batch, const DrawSurface& surface, const FrameState& view,
                                 const RenderState& base) {
    const FrameState frame = within(batch, view);
    const std::vector<Stage> stages = stages_of(*batch.material, batch.lightmap);
    const quake3::Joining joining = joining_of(stages);
    for (const Stage& stage : stages) {
        if (joining != quake3::Joining::none && &stage == &stages[1]) continue;
        RenderState own = base;
        own.layer = layer_for(stage, batch, frame.seconds);
        if (joining != quake3::Joining::none && &stage == stages.data())
            own.second = layer_for(stages[1], batch, frame.seconds);
        own.adds_second = joining == quake3::Joining::added;
        own.kept_alpha = kept_by(stage.alpha_test);
        own.source = blend_factor(stage.source_factor);
        own.destination = blend_factor(stage.destination_factor);
        own.depth_test = stage.needs_equal_depth ? GL_EQUAL : GL_LEQUAL;
        own.writes_depth = stage.writes_depth;
        const Range faded = batch.fog >= 0 && stages[0].blends() ? faded_channels(stage) : Range{};
        draw_pass(batch, surface, own, [&](const DrawVertex& vertex, RenderVertex& out) {
            out.coordinates = coordinates_of(stage, vertex, frame);
            if (own.second) out.second_coordinates = coordinates_of(stages[1], vertex, frame);
            out.color = color_of(stage, vertex, frame);
            for (std::uint8_t& channel : faded.of(out.color)) {
                const float density =
                    quake3::FogVolume::density(fogs_[batch.fog].coordinates(in_world(batch, vertex), view));
                channel = static_cast<std::uint8_t>(static_cast<float>(channel) * (1 - density));
            }
        });
    }
}

void MaterialPasses::draw_fog(const Batch& batch, const DrawSurface& surface, const FrameState& view,
                              RenderState state) {
    const bool is_opaque = batch.material->sort <= opaque_sort;
    if (batch.fog < 0 || (!is_opaque && std::ranges::count(batch.material->surface_parameters, "fog") == 0))
        return;
    state.layer = {renderer_.texture_of(fog_densities_), true, false};
    state.writes_depth = false;
    state.source = GL_SRC_ALPHA;
    state.destination = GL_ONE_MINUS_SRC_ALPHA;
    state.depth_test = is_opaque ? GL_EQUAL : GL_LEQUAL;
    draw_pass(batch, surface, state,
              [&, &fog = fogs_[batch.fog]](const DrawVertex& vertex, RenderVertex& out) {
                  out.coordinates = fog.coordinates(in_world(batch, vertex), view);
                  out.color = fog.color();
              });
}

// As in the engine, sky surfaces write no depth. They only mark where the sky shows, here in the stencil.
void MaterialPasses::draw_sky(const Batch& batch, const DrawSurface& surface, const FrameState& view,
                              float distance) {
    const auto unchanged = [](const DrawVertex&, RenderVertex&) {};
    draw_pass(batch, surface,
              {.source = GL_ZERO,
               .destination = GL_ONE,
               .writes_depth = false,
               .culled = 0,
               .stencil = Stencil::marks},
              unchanged);
    const quake3::Material::Sky& sky = *batch.material->sky;
    const Batch around_the_eye{
        .material = batch.material, .lightmap = batch.lightmap, .images = batch.images};
    const RenderState far{.is_farthest = true, .culled = 0, .stencil = Stencil::needs_mark};
    for (std::size_t i = 0; i < sky.outer_box.size(); ++i) {
        if (sky.outer_box[i].empty()) continue;
        RenderState face = far;
        face.layer = {texture_named(sky.outer_box[i], batch), true};
        draw_pass(around_the_eye, quake3::sky_face(i, view.eye, distance), face, unchanged);
    }
    draw_stages(around_the_eye, quake3::cloud_layer(sky.cloud_height, view.eye, distance), view, far);
}

void MaterialPasses::draw(const Batch& batch, DrawSurface surface, const FrameState& view,
                          float sky_distance) {
    const quake3::Material& material = *batch.material;
    if (material.sky) return draw_sky(batch, surface, view, sky_distance);
    for (const quake3::Deformation& deformation : material.deformations)
        deform(surface, deformation, within(batch, view));
    constexpr std::array<GLenum, 3> culled{GL_BACK, GL_FRONT, 0};
    const RenderState base{.is_decal = material.has_polygon_offset,
                           .culled = culled.at(static_cast<std::size_t>(material.drawn_sides))};
    if (material.origin == quake3::Material::Origin::placeholder)
        draw_pass(batch, surface, {.layer = {renderer_.texture_of(placeholder_)}},
                  [](const DrawVertex&, RenderVertex&) {});
    draw_stages(batch, surface, view, base);
    draw_fog(batch, surface, view, base);
}

}  // namespace urtext::draw

#include "core/failure.hpp"
#include "draw/idtech4/shadows.hpp"
#include "draw/idtech4/surfaces.hpp"
#include "draw/subjects.hpp"
#include "idtech4/drawing/portals.hpp"

namespace urtext::draw {
namespace {

class Idtech4Level : public Subject {
public:
    Idtech4Level(const idtech4::Level& level, std::string_view entity_filter)
        : layout_(lay_out(level, entity_filter)),
          renderer_(idtech4::MaterialCache(level)),
          shapes_(layout_.shapes.size()) {
        warnings_ = level.warnings;
        for (const idtech4::Instance& instance : layout_.instances) {
            if (instance.shape >= 0 && !instance.is_hidden) add_pieces(instance);
            const std::optional<idtech4::Light> light = light_of(instance);
            std::optional<idtech4::LightImages> images =
                light ? images_of(*light, renderer_.materials) : std::nullopt;
            if (light && images)
                lights_.push_back(
                    {*light, std::move(*images),
                     areas_within(layout_.areas, light->is_parallel ? light->origin : light->source,
                                  light->bounds)});
        }
    }

    Camera default_camera() const override {
        const std::optional<idtech4::Transform> eye = first_view(layout_);
        return eye ? extent_.seen_from(eye->origin, eye->axes[0]) : extent_.framed({0, 0, 1});
    }

    Result<Drawn> draw(const RenderTarget& target, const Frame& frame) override {
        return guarded({}, [&] {
            const glm::mat4 to_clip = endless_world_to_clip(frame.camera, target);
            renderer_.gl.begin(target, Projection{to_clip});
            const auto rows = std::bit_cast<std::array<std::array<float, 4>, 4>>(glm::transpose(to_clip));
            const std::vector<bool> seen =
                areas_seen(layout_.areas, frame.camera.eye, {rows[0], rows[1], rows[3]});
            std::vector<const Piece*> pieces;
            std::vector<SurfacePasses> surfaces;
            for (const Piece& piece : pieces_) {
                if (!piece.lies_in(seen) || !may_be_in_view(to_clip, piece.bounds)) continue;
                pieces.push_back(&piece);
                surfaces.push_back(renderer_.passes_of(piece.placed, frame.seconds));
            }
            Drawn drawn = renderer_.fill_depth(surfaces);
            for (PlacedLight& placed : lights_) {
                std::vector<const SurfacePasses*> reached;
                for (std::size_t i = 0; i < pieces.size() && may_be_in_view(to_clip, placed.light.bounds);
                     ++i) {
                    if (!surfaces[i].lit.empty() && placed.reaches(*pieces[i]))
                        reached.push_back(&surfaces[i]);
                }
                const Scissors scissors(placed.light.corners, to_clip, target);
                if (!reached.empty()) draw_light(placed, reached, frame);
            }
            const Light headlight = Light::headlight(frame.camera);
            renderer_.finish(surfaces, frame.camera.eye, lights_.empty() ? &headlight : nullptr);
            return drawn;
        });
    }

private:
    struct Piece {
        PlacedSurface placed;
        Bounds bounds;
        std::vector<std::int32_t> areas;
        const idtech4::Instance* instance;
        std::int32_t surface;  ///< In its geometry.

        bool lies_in(const std::vector<bool>& reached) const {
            return areas.empty() ||
                   std::ranges::any_of(areas, [&](std::int32_t area) { return reached[area]; });
        }
    };

    struct PlacedLight {
        idtech4::Light light;
        idtech4::LightImages images;
        std::vector<bool> areas;
        /// Of the materials that shadow themselves, and of the others. They are made when first needed.
        std::shared_ptr<const std::array<Triangles, 2>> shadows = {};

        bool reaches(const Piece& piece) const {
            return touches(piece.bounds, light.bounds) && piece.lies_in(areas);
        }
    };

    void add_pieces(const idtech4::Instance& instance) {
        const idtech4::Shape& shape = layout_.shapes[instance.shape];
        std::vector<RenderSurface>& surfaces = shapes_[instance.shape];
        if (surfaces.empty()) surfaces = renderer_.upload(shape);
        const glm::mat4 to_world = to_glm(instance.transform.origin, instance.transform.axes);
        const idtech4::Parameters parameters = idtech4::parameters_of(instance.keys);
        for (std::int32_t i = 0; i < shape.surfaces.count; ++i) {
            if (surfaces[i].triangles.count() == 0) continue;
            Extent own;
            own.add(surfaces[i].bounds, to_world);
            extent_.add(surfaces[i].bounds, to_world);
            pieces_.push_back(
                {{&surfaces[i], to_world, parameters},
                 own.bounds(),
                 instance.area >= 0 ? std::vector{instance.area} : areas_touched(layout_.areas, own.bounds()),
                 &instance,
                 shape.surfaces.first + i});
        }
    }

    std::shared_ptr<const std::array<Triangles, 2>> shadows_of(PlacedLight& placed) {
        if (placed.shadows) return placed.shadows;
        std::array volumes{ShadowVolume(placed.light), ShadowVolume(placed.light)};
        for (const Piece& piece : pieces_) {
            const idtech4::Material& material = *piece.placed.surface->material;
            if (!material.casts_shadows || !placed.reaches(piece) || piece.instance->keys.is_set("noshadows"))
                continue;
            const idtech4::Geometry& geometry = layout_.shapes[piece.instance->shape].geometry;
            volumes[material.shadows_itself ? 0 : 1].add(geometry, geometry.surfaces[piece.surface],
                                                         piece.instance->transform);
        }
        auto made = std::make_shared<const std::array<Triangles, 2>>(
            std::array{volumes[0].finish(), volumes[1].finish()});
        if (kept_shadows_.covers((*made)[0].count() + (*made)[1].count())) placed.shadows = made;
        return made;
    }

    /// One for each active stage of its material.
    std::vector<Light> stages_of(const PlacedLight& placed, const Frame& frame) {
        const idtech4::Material& material = *placed.images.material;
        const std::vector<idtech4::StageValues> values =
            renderer_.materials.evaluator().values_at(material, placed.light.parameters, frame.seconds);
        std::vector<Light> stages;
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (!values[i].is_active) continue;
            stages.push_back(
                {.source = to_glm(placed.light.source),
                 .color = idtech4::light_scale * glm::vec3(std::bit_cast<glm::vec4>(values[i].color)),
                 .ambience = material.light == idtech4::LightKind::ambient ? 1.0f : 0.0f,
                 .projection = glm::transpose(std::bit_cast<glm::mat4>(placed.light.planes)),
                 .image = renderer_.layer_of(placed.images.stages[i], material.stages[i], values[i]),
                 .falloff =
                     placed.images.falloff != nullptr ? renderer_.gl.texture_of(*placed.images.falloff) : 0,
                 .eye = to_glm(frame.camera.eye)});
            stages.back().image.has_mipmaps = false;
        }
        return stages;
    }

    // As in the engine, what does not shadow itself is lit before the shadows of its kind are added.
    void draw_light(PlacedLight& placed, std::span<const SurfacePasses* const> reached, const Frame& frame) {
        const std::vector<Light> stages = stages_of(placed, frame);
        if (stages.empty()) return;
        const auto shadows = placed.images.casts_shadows ? shadows_of(placed) : nullptr;
        if (shadows) glClear(GL_STENCIL_BUFFER_BIT);
        for (const bool shadows_itself : {false, true}) {
            if (shadows)
                renderer_.gl.draw((*shadows)[shadows_itself ? 1 : 0], glm::mat4(1),
                                  {.writes_depth = false, .culled = 0, .stencil = Stencil::counts_shadows},
                                  stages.data());
            for (const SurfacePasses* surface : reached) {
                if (surface->placed->surface->material->shadows_itself != shadows_itself) continue;
                for (const Light& stage : stages)
                    renderer_.draw_lit(*surface, stage,
                                       shadows ? Stencil::needs_no_shadow : Stencil::ignored);
            }
        }
    }

    idtech4::Layout layout_;
    SurfaceRenderer renderer_;
    std::vector<std::vector<RenderSurface>> shapes_;
    std::vector<Piece> pieces_;
    std::vector<PlacedLight> lights_;
    WorkBudget kept_shadows_ = WorkBudget::for_vertices();
    Extent extent_;
};

}  // namespace

std::unique_ptr<Subject> show_idtech4_level(const idtech4::Level& level, std::string_view entity_filter) {
    return std::make_unique<Idtech4Level>(level, entity_filter);
}

}  // namespace urtext::draw

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/vector_math.hpp"
#include "draw/idtech4/surfaces.hpp"
#include "draw/subjects.hpp"
#include "idtech4/drawing/lights.hpp"
#include "idtech4/drawing/portals.hpp"

namespace urtext::draw {
namespace {

/// For a light whose images the game lacks: bright in the middle, and dark at the edges.
Texture soft_spot() {
    constexpr int side = 64;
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
}

Bounds placed_bounds(const Bounds& box, const glm::mat4& to_world) {
    Extent extent;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::bvec3 is_high(corner & 1, corner & 2, corner & 4);
        extent.add(to_world * glm::vec4(glm::mix(to_glm(box.mins), to_glm(box.maxs), is_high), 1));
    }
    return extent.bounds();
}

class Idtech4Level : public Subject {
public:
    Idtech4Level(const idtech4::Level& level, std::string_view entity_filter)
        : layout_(lay_out(level, entity_filter)), renderer_(idtech4::MaterialCache(level)) {
        warnings_ = level.warnings;
        for (const idtech4::Shape& shape : layout_.shapes) shapes_.push_back(renderer_.upload(shape));
        for (const idtech4::Instance& instance : layout_.instances) {
            if (instance.shape >= 0) add_pieces(instance);
            if (const std::optional<idtech4::Light> light = light_of(instance)) add_light(*light);
        }
    }

    Camera default_camera() const override {
        constexpr Vec3 eye_height{0, 0, 68};
        for (const std::string_view kind : {"info_player_start", "info_player_"}) {
            for (const idtech4::Instance& instance : layout_.instances) {
                if (starts_without_case(instance.keys.find("classname").value_or(""), kind))
                    return extent_.seen_from(instance.transform.origin + eye_height,
                                             instance.transform.axes[0]);
            }
        }
        return extent_.framed({0, 0, 1});
    }

    Result<Drawn> draw(const RenderTarget& target, const Frame& frame) override {
        return guarded({}, [&] {
            renderer_.gl.begin(target, frame.camera);
            const glm::mat4& to_clip = renderer_.gl.to_clip();
            const auto rows = std::bit_cast<std::array<std::array<float, 4>, 4>>(glm::transpose(to_clip));
            const std::vector<bool> seen =
                areas_seen(layout_.areas, frame.camera.eye, {rows[0], rows[1], rows[3]});
            std::vector<const Piece*> pieces;
            std::vector<PlacedSurface> surfaces;
            for (const Piece& piece : pieces_) {
                if (!piece.lies_in(seen) || !may_be_in_view(to_clip, piece.bounds)) continue;
                pieces.push_back(&piece);
                surfaces.push_back(piece.placed);
            }
            Drawn drawn = renderer_.fill_depth(surfaces);
            for (const PlacedLight& placed : lights_) {
                if (!may_be_in_view(to_clip, placed.bounds)) continue;
                for (const Piece* piece : pieces) {
                    if (touches(piece->bounds, placed.bounds) && piece->lies_in(placed.areas))
                        renderer_.draw_lit(piece->placed, placed.light);
                }
            }
            const Light headlight = Light::headlight(frame.camera);
            renderer_.finish(surfaces, lights_.empty() ? &headlight : nullptr);
            return drawn;
        });
    }

private:
    struct Piece {
        PlacedSurface placed;
        Bounds bounds;
        std::vector<std::int32_t> areas;

        bool lies_in(const std::vector<bool>& reached) const {
            return areas.empty() ||
                   std::ranges::any_of(areas, [&](std::int32_t area) { return reached[area]; });
        }
    };

    struct PlacedLight {
        Light light;
        Bounds bounds;
        std::vector<bool> areas;
    };

    void add_pieces(const idtech4::Instance& instance) {
        const auto& [origin, axes] = instance.transform;
        const glm::mat4 to_world = glm::translate(glm::mat4(1), to_glm(origin)) *
                                   glm::mat4(glm::mat3(to_glm(axes[0]), to_glm(axes[1]), to_glm(axes[2])));
        for (const RenderSurface& surface : shapes_[instance.shape]) {
            if (surface.triangles.count() == 0) continue;
            const Bounds bounds = placed_bounds(surface.bounds, to_world);
            pieces_.push_back(
                {{&surface, to_world},
                 bounds,
                 instance.area >= 0 ? std::vector{instance.area} : areas_touched(layout_.areas, bounds)});
            extent_.add(to_glm(bounds.mins));
            extent_.add(to_glm(bounds.maxs));
        }
    }

    void add_light(const idtech4::Light& light) {
        constexpr float light_scale = 2;
        const idtech4::Material& material = renderer_.materials.material(light.material);
        if (material.light != idtech4::LightKind::plain && material.light != idtech4::LightKind::ambient)
            return;
        const GLuint soft = renderer_.gl.texture_of(soft_spot_);
        const idtech4::ImageProgram& falloff =
            material.light_falloff.text.empty() && !light.is_projected
                ? renderer_.materials.material("lights/defaultPointLight").light_falloff
                : material.light_falloff;
        Light made{.source = to_glm(light.source),
                   .ambience = material.light == idtech4::LightKind::ambient ? 1.0f : 0.0f,
                   .projection = glm::transpose(std::bit_cast<glm::mat4>(light.planes)),
                   .falloff = renderer_.texture_of(falloff)};
        if (made.falloff == 0 && !light.is_projected) made.falloff = soft;
        for (const idtech4::MaterialStage& stage : material.stages) {
            if (!stage.is_active) continue;
            made.color = light_scale * to_glm(light.color) * glm::vec3(std::bit_cast<glm::vec4>(stage.color));
            made.image = renderer_.texture_of(stage.image);
            if (made.image == 0) made.image = soft;
            lights_.push_back({made, light.bounds, areas_within(layout_.areas, light.source, light.bounds)});
        }
    }

    idtech4::Layout layout_;
    Texture soft_spot_ = soft_spot();
    SurfaceRenderer renderer_;
    std::vector<std::vector<RenderSurface>> shapes_;
    std::vector<Piece> pieces_;
    std::vector<PlacedLight> lights_;
    Extent extent_;
};

}  // namespace

std::unique_ptr<Subject> show_idtech4_level(const idtech4::Level& level, std::string_view entity_filter) {
    return std::make_unique<Idtech4Level>(level, entity_filter);
}

}  // namespace urtext::draw

#include "core/failure.hpp"
#include "draw/idtech4/surfaces.hpp"
#include "draw/subjects.hpp"

namespace urtext::draw {
namespace {

class Idtech4Model : public Subject {
public:
    explicit Idtech4Model(idtech4::StandaloneModel model)
        : model_(std::move(model)),
          renderer_(idtech4::MaterialCache(model_.declarations)),
          surfaces_(renderer_.upload(model_.shape)) {
        warnings_ = model_.warnings;
        std::ranges::move(renderer_.materials.warnings(), std::back_inserter(warnings_));
        for (const idtech4::StandaloneModel::Animation& animation : model_.animations)
            animations_.push_back(animation.name);
        for (const idtech4::Vertex& vertex : model_.shape.geometry.vertices)
            extent_.add(to_glm(vertex.position));
    }

    Camera default_camera() const override { return extent_.framed({0, 0, 1}); }

    Result<Drawn> draw(const RenderTarget& target, const Frame& frame) override {
        return guarded({}, [&] {
            idtech4::Shape posed = model_.shape;
            if (const std::optional<std::size_t> chosen = chosen_animation(*this, frame)) {
                const double milliseconds = std::fmin(std::fmax(frame.seconds * 1000, 0.0), 1e15);
                posed.geometry = unwrap(
                    skin_at(*model_.mesh, model_.animations[*chosen].frames, std::llround(milliseconds)));
            }
            if (!animations_.empty()) SurfaceRenderer::set_pose(posed, surfaces_);
            std::vector<PlacedSurface> placed;
            placed.reserve(surfaces_.size());
            for (const RenderSurface& surface : surfaces_) placed.push_back({&surface, glm::mat4(1)});
            renderer_.gl.begin(target, frame.camera);
            const Light headlight = Light::headlight(frame.camera);
            Drawn drawn = renderer_.fill_depth(placed);
            renderer_.finish(placed, &headlight);
            return drawn;
        });
    }

private:
    idtech4::StandaloneModel model_;
    SurfaceRenderer renderer_;
    std::vector<RenderSurface> surfaces_;
    Extent extent_;
};

}  // namespace

std::unique_ptr<Subject> show_idtech4_model(idtech4::StandaloneModel model) {
    return std::make_unique<Idtech4Model>(std::move(model));
}

}  // namespace urtext::draw

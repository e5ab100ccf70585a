#include "core/failure.hpp"
#include "draw/idtech4/surfaces.hpp"
#include "draw/subjects.hpp"

namespace urtext::draw {
namespace {

class Idtech4Model : public Subject {
public:
    explicit Idtech4Model(idtech4::StandaloneModel model)
        : layout_(std::move(model.layout)), renderer_(idtech4::MaterialCache(model.declarations)) {
        for (const idtech4::Instance& instance : layout_.instances) {
            const idtech4::Shape& shape = layout_.shapes[instance.shape];
            surfaces_.push_back(renderer_.upload(shape));
            for (const idtech4::Vertex& vertex : shape.geometry.vertices)
                extent_.add(to_glm(instance.transform.point_at(vertex.position)));
        }
        warnings_ = std::move(model.warnings);
        std::ranges::move(renderer_.materials.warnings(), std::back_inserter(warnings_));
        for (std::size_t i = 0; body().rig && i < body().rig->animations.size(); ++i)
            animations_.push_back(body().rig->animations[i].name);
    }

    Camera default_camera() const override { return extent_.framed({0, 0, 1}); }

    Result<Drawn> draw(const RenderTarget& target, const Frame& frame) override {
        return guarded({}, [&] {
            const std::vector<PlacedSurface> placed = posed(frame);
            std::vector<SurfacePasses> passes;
            passes.reserve(placed.size());
            for (const PlacedSurface& surface : placed)
                passes.push_back(renderer_.passes_of(surface, frame.seconds));
            renderer_.gl.begin(target, frame.camera);
            const Light headlight = Light::headlight(frame.camera);
            Drawn drawn = renderer_.fill_depth(passes);
            renderer_.finish(passes, frame.camera.eye, &headlight);
            return drawn;
        });
    }

private:
    const idtech4::Shape& body() const { return layout_.shapes[layout_.instances[0].shape]; }

    void take_pose(const idtech4::Rig::Animation* animation, std::int64_t milliseconds) {
        if (pose_ == std::pair(animation, milliseconds)) return;
        idtech4::Shape shape = body();
        joints_ = shape.rig->pose_in(animation, milliseconds);
        shape.geometry = shape.rig->geometry_in(animation, milliseconds);
        SurfaceRenderer::set_pose(shape, surfaces_[0]);
        pose_ = {animation, milliseconds};
    }

    std::vector<PlacedSurface> posed(const Frame& frame) {
        if (const std::optional<std::size_t> chosen = chosen_animation(*this, frame)) {
            take_pose(&body().rig->animations[*chosen],
                      std::llround(std::fmin(std::fmax(frame.seconds * 1000, 0.0), 1e15)));
        } else if (body().rig) {
            take_pose(body().pose, 0);
        }
        std::vector<PlacedSurface> placed;
        for (std::size_t i = 0; i < surfaces_.size(); ++i) {
            const auto& attachment = layout_.instances[i].attachment;
            const idtech4::Transform place =
                attachment ? idtech4::Transform::of(joints_[attachment->joint]).placed(attachment->on_joint)
                           : idtech4::Transform();
            for (const RenderSurface& surface : surfaces_[i])
                placed.push_back({&surface, to_glm(place.origin, place.axes),
                                  idtech4::parameters_of(layout_.instances[i].keys)});
        }
        return placed;
    }

    idtech4::Layout layout_;
    SurfaceRenderer renderer_;
    std::vector<std::vector<RenderSurface>> surfaces_;  // For each instance.
    Extent extent_;
    std::optional<std::pair<const idtech4::Rig::Animation*, std::int64_t>> pose_;  // That is uploaded.
    std::vector<idtech4::JointPose> joints_;
};

}  // namespace

std::unique_ptr<Subject> show_idtech4_model(idtech4::StandaloneModel model) {
    return std::make_unique<Idtech4Model>(std::move(model));
}

}  // namespace urtext::draw

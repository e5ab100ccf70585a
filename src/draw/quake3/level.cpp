#include "draw/quake3/level_view.hpp"
#include "draw/subjects.hpp"
#include "quake3/level/props.hpp"

namespace urtext::draw {
namespace {

LevelView::BrushModels brush_models_of(const quake3::Level& level) {
    LevelView::BrushModels models;
    for (const quake3::Entity& entity : level.entities) {
        if (const std::int32_t model = submodel_of(level.bsp, entity); model != 0)
            models.emplace_back(model, quake3::Pose{entity.find_vector("origin").value_or(Vec3{})});
    }
    return models;
}

class Quake3Level : public Subject {
public:
    explicit Quake3Level(const quake3::Level& level) : brush_models_(brush_models_of(level)) {
        warnings_ = warnings_for_showing(level);
        view_.emplace(level, brush_models_, warnings_);
    }

    Camera default_camera() const override {
        const quake3::Pose eye = first_view(view_->level);
        return view_->extent.seen_from(eye.origin, eye.axes[0]);
    }

    Result<Drawn> draw(const RenderTarget& target, const Frame& frame) override {
        const quake3::Level& level = view_->level;
        return guarded(level.bsp.name, [&] {
            std::vector<quake3::PosedModel> models;
            for (const quake3::Prop& prop : level.props)
                add_posed(models, level.models, prop.look, prop.origin, prop.entity, 1000 * frame.seconds);
            return view_->draw(target, frame, {brush_models_, models, level.images});
        });
    }

private:
    LevelView::BrushModels brush_models_;
    std::optional<LevelView> view_;
};

}  // namespace

std::unique_ptr<Subject> show_quake3_level(const quake3::Level& level) {
    return std::make_unique<Quake3Level>(level);
}

}  // namespace urtext::draw

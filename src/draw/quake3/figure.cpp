// A model or a player by itself.
#include "core/vector_math.hpp"
#include "draw/quake3/painter.hpp"
#include "draw/subjects.hpp"
#include "quake3/model/animations.hpp"

namespace urtext::draw {
namespace {

class Quake3Figure : public Subject {
public:
    explicit Quake3Figure(quake3::Figure figure) : figure_(std::move(figure)) {
        warnings_ = figure_.set.warnings;
        if (!figure_.player && own_mesh().frames.size() > 1)
            animations_.emplace_back(quake3::all_frames_name);
        for (std::size_t row = 0; figure_.player && row < figure_.player->animations.animations.size(); ++row)
            animations_.emplace_back(quake3::animation_name(row));
    }

    Camera default_camera() const override {
        Extent extent;
        for (const quake3::PosedModel& part : posed({}, 0)) {
            const quake3::Md3& mesh = part.model->details[0].mesh;
            for (const quake3::Md3::Surface& surface : mesh.surfaces) {
                for (const quake3::DrawVertex& vertex : surface_at(mesh, surface, part.frames).vertices)
                    extent.add(to_glm(attached({vertex.position}, part.pose).origin));
            }
        }
        // A player is so slender that its head and feet touch the sphere around it.
        const auto [mins, maxs] = extent.bounds();
        extent.add(to_glm(mins - (maxs - mins) * 0.125f));
        extent.add(to_glm(maxs + (maxs - mins) * 0.125f));
        return extent.framed({0, 0, 1});
    }

    Result<Drawn> draw(const RenderTarget& target, const Frame& frame) override {
        return guarded({}, [&] {
            painter_.begin(target, frame);
            for (const quake3::PosedModel& part : posed(chosen_animation(*this, frame), 1000 * frame.seconds))
                painter_.add(part, figure_.set.images);
            return painter_.finish();
        });
    }

private:
    const quake3::Md3& own_mesh() const { return figure_.set.models[0].details[0].mesh; }

    // The half of a player that the animation leaves alone stands.
    std::vector<quake3::PosedModel> posed(std::optional<std::size_t> row, double milliseconds) const {
        if (!figure_.player)
            return {
                {figure_.set.models.data(),
                 {},
                 row ? frames_at(quake3::all_frames_of(own_mesh()), milliseconds) : quake3::FrameBlend()}};
        const auto frames = [&](bool moves, std::size_t standing) {
            return frames_at(figure_.player->animations.animations[moves ? *row : standing],
                             moves ? milliseconds : 0);
        };
        std::vector<quake3::PosedModel> parts;
        add_posed(parts, figure_.set.models, *figure_.player,
                  {.legs = frames(row && quake3::moves_legs(*row), quake3::animation_row::idle),
                   .torso = frames(row && quake3::moves_torso(*row), quake3::animation_row::stand)});
        return parts;
    }

    quake3::Figure figure_;
    Painter painter_{nullptr};
};

}  // namespace

std::unique_ptr<Subject> show_quake3_figure(quake3::Figure figure) {
    return std::make_unique<Quake3Figure>(std::move(figure));
}

}  // namespace urtext::draw

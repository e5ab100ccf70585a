// A demo, as its client would show it.
#include "core/vector_math.hpp"
#include "draw/quake3/level_view.hpp"
#include "draw/subjects.hpp"

namespace urtext::draw {
namespace {

class Quake3Replay : public Subject {
public:
    Quake3Replay(std::string name, quake3::Replay replay)
        : name_(std::move(name)), replay_(replay), playback_(std::move(replay)) {
        warnings_ = replay_.cast->set.warnings;
        duration_ = replay_.cast->duration / 1000.0;
        first_camera_ = camera_of(moment_at(0));
    }

    Camera default_camera() const override { return first_camera_; }

    Result<Camera> camera_at(double seconds) override {
        return guarded(name_, [&] { return camera_of(moment_at(seconds)); });
    }

    Result<Drawn> draw(const RenderTarget& target, const Frame& frame) override {
        return guarded(name_, [&] {
            constexpr float arms_length = 24;
            quake3::Moment moment = moment_at(frame.seconds);
            if (length(frame.camera.eye - moment.eye.origin) > arms_length)
                std::ranges::move(std::exchange(moment.own_body, {}), std::back_inserter(moment.models));
            return view_->draw(
                target, {frame.camera, moment.server_seconds},
                {moment.brush_models, moment.models, replay_.cast->set.images, moment.own_body});
        });
    }

private:
    quake3::Moment moment_at(double seconds) {
        // A time that was typed in decimals is meant to hit a snapshot.
        quake3::Moment moment = playback_.at(std::round(seconds * 1e4) / 10);
        if (!view_ || moment.map_file != map_file_) {
            view_.reset();
            quake3::Level level = replay_.load_level(moment.map_file);
            if (maps_seen_.insert(moment.map_file).second)
                std::ranges::copy(level.warnings, std::back_inserter(warnings_));
            view_.emplace(std::move(level), LevelView::BrushModels(), warnings_);
            map_file_ = moment.map_file;
        }
        return moment;
    }

    Camera camera_of(const quake3::Moment& moment) const {
        const auto is_finite = [](const Vec3& vector) { return std::isfinite(dot(vector, vector)); };
        const quake3::Pose eye =
            is_finite(moment.eye.origin) && is_finite(moment.eye.axes[0]) ? moment.eye : quake3::Pose();
        return view_->extent.seen_from(eye.origin, eye.axes[0]);
    }

    std::string name_;
    quake3::Replay replay_;
    quake3::Playback playback_;
    std::optional<LevelView> view_;
    std::string map_file_;
    std::set<std::string> maps_seen_;
    Camera first_camera_;
};

}  // namespace

std::unique_ptr<Subject> show_quake3_replay(const std::string& name, quake3::Replay replay) {
    return std::make_unique<Quake3Replay>(name, std::move(replay));
}

}  // namespace urtext::draw

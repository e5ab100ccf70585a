#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "draw/subjects.hpp"
#include "urtext/xna/effect.hpp"

namespace urtext::draw {
namespace {

/// Adds collision to a subject. That is made when it is first shown.
class WithCollision : public Subject {
public:
    WithCollision(std::string name, std::unique_ptr<Subject> drawn,
                  std::function<scene::Scene()> make_collision)
        : name_(std::move(name)), drawn_(std::move(drawn)), make_collision_(std::move(make_collision)) {
        animations_ = drawn_->animations();
        warnings_ = drawn_->warnings();
        duration_ = drawn_->duration();
    }

    Camera default_camera() const override { return drawn_->default_camera(); }
    Result<Camera> camera_at(double seconds) override { return drawn_->camera_at(seconds); }

    Result<Drawn> draw(const RenderTarget& target, const Frame& frame) override {
        return guarded(name_, [&] {
            chosen_animation(*this, frame);
            if (frame.shows_collision && !collision_) collision_ = show_solids(make_collision_());
            return unwrap((frame.shows_collision ? collision_ : drawn_)->draw(target, frame));
        });
    }

private:
    std::string name_;
    std::unique_ptr<Subject> drawn_, collision_;
    std::function<scene::Scene()> make_collision_;
};

struct Shower {
    std::unique_ptr<Subject> operator()(const AnyLevel& level) const { return std::visit(*this, level); }
    std::unique_ptr<Subject> operator()(const quake3::Level& level) const { return show_quake3_level(level); }
    std::unique_ptr<Subject> operator()(const quake3::Figure& figure) const {
        return show_quake3_figure(figure);
    }
    std::unique_ptr<Subject> operator()(const quake3::Replay& replay) const {
        return show_quake3_replay(name, replay);
    }
    std::unique_ptr<Subject> operator()(const idtech4::Level& level) const {
        return show_idtech4_level(level, entity_filter);
    }
    std::unique_ptr<Subject> operator()(const xna::Level& /*level*/) const {
        fail(ErrorCode::invalid_argument, {}, "XNA content is drawn through Subject::load");
    }
    std::unique_ptr<Subject> operator()(const idtech4::StandaloneModel& model) const {
        return show_idtech4_model(model);
    }
    std::unique_ptr<Subject> operator()(const formats::LinkedAsset& asset) const {
        const bool is_effect = asset.asset->root.get<xna::Effect>() != nullptr;
        return (is_effect ? show_xna_effect : show_xna_model)(*context, name, asset, *options);
    }
    std::unique_ptr<Subject> operator()(const scene::Scene& scene) const { return show_solids(scene); }

    std::string_view entity_filter;
    std::string name = {};
    const Context* context = nullptr;
    const SubjectOptions* options = nullptr;
};

}  // namespace

std::optional<std::size_t> chosen_animation(const Subject& subject, const Frame& frame) {
    const std::vector<std::string>& names = subject.animations();
    const auto found = std::ranges::find(names, frame.animation);
    if (frame.animation.empty()) return std::nullopt;
    if (found == names.end())
        fail(ErrorCode::invalid_argument, {}, "there is no animation {}; it has {}", quote(frame.animation),
             names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", ")));
    return found - names.begin();
}

Result<std::unique_ptr<Subject>> Subject::load(const Context& context, const Target& target,
                                               const SubjectOptions& options) {
    return guarded(target.name, [&]() -> std::unique_ptr<Subject> {
        const std::shared_ptr<formats::Document> document = formats::open_document(target);
        std::unique_ptr<Subject> drawn =
            std::visit(Shower{target.game.options().entity_filter, target.name, &context, &options},
                       document->drawable({.animations = options.animations, .jobs = options.jobs}));
        require_readable(drawn->warnings());
        return std::make_unique<WithCollision>(target.name, std::move(drawn),
                                               [document] { return document->scene({.collision = true}); });
    });
}

Result<std::unique_ptr<Subject>> Subject::of_level(const AnyLevel& level, std::string_view entity_filter) {
    return guarded({}, [&]() -> std::unique_ptr<Subject> {
        return std::make_unique<WithCollision>(
            "", Shower{entity_filter}(level), [level, filter = std::string(entity_filter)] {
                return formats::scene_of_level(level, SearchPath(), filter, {.collision = true});
            });
    });
}

}  // namespace urtext::draw

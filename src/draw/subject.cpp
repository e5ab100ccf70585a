#include <fmt/format.h>

#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "draw/subjects.hpp"
#include "formats/scenes.hpp"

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
    }

    Camera default_camera() const override { return drawn_->default_camera(); }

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

std::unique_ptr<Subject> show_level(const std::string& name, const AnyLevel& level,
                                    std::string_view entity_filter) {
    if (std::holds_alternative<xna::Level>(level))
        fail(ErrorCode::invalid_argument, {}, "XNA content is drawn through Subject::load");
    const auto* const map = std::get_if<quake3::Level>(&level);
    return std::make_unique<WithCollision>(
        name,
        map ? show_quake3_level(*map) : show_idtech4_level(std::get<idtech4::Level>(level), entity_filter),
        [level, filter = std::string(entity_filter)] {
            return formats::scene_of_level(level, SearchPath(), filter, true);
        });
}

std::unique_ptr<Subject> show_file(const Context& context, const Target& target,
                                   const SubjectOptions& options) {
    const formats::Format& format = formats::recognise(target);
    if (&format == &formats::xna_asset) return load_xna_model(context, target, options);
    if (format.to_scene == formats::idtech4_model_scene)
        return show_idtech4_model(formats::load_idtech4_model(target, options.animations));
    return show_solids(unwrap(scene_of(target)));
}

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
        if (is_level(target))
            return show_level(target.name, formats::load_level_of(target, options.jobs),
                              target.entity_filter);
        return std::make_unique<WithCollision>(target.name, show_file(context, target, options), [target] {
            return unwrap(scene_of(target, {.collision = true}));
        });
    });
}

Result<std::unique_ptr<Subject>> Subject::of_level(const Context& /*context*/, const AnyLevel& level,
                                                   std::string_view entity_filter) {
    return guarded({}, [&] { return show_level({}, level, entity_filter); });
}

}  // namespace urtext::draw

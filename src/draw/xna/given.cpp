#include "draw/xna/given.hpp"

#include <fmt/format.h>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/slashed_names.hpp"
#include "core/typed_text.hpp"
#include "draw/gl/textures.hpp"

namespace urtext::draw {

GivenValues::GivenValues(const std::vector<std::string>& assignments, Game game, std::string subject,
                         Warnings& warnings)
    : game_(std::move(game)), subject_(std::move(subject)), warnings_(warnings) {
    for (const std::string& text : assignments) assignments_.emplace_back(text);
}

const Assignment* GivenValues::find(std::string_view name) {
    const Assignment* last = nullptr;
    for (Assignment& assignment : assignments_) {
        if (assignment.name != name) continue;
        assignment.is_used = true;
        last = &assignment;
    }
    return last;
}

xna::Object GivenValues::texture_for(const std::string& parameter, const xna::Reference& reference,
                                     TextureKind kind) {
    const auto* const own = reference ? reference->target.get<Texture>() : nullptr;
    const Assignment* given = find(parameter);
    if (given == nullptr && own == nullptr && reference)
        given = find(std::string(last_part_of(reference->name)));
    if (given) return given->texture(kind, game_);
    if (own) return reference->target;

    // The stand-in normal map is flat whether a shader takes x from red or from alpha.
    const std::string hint = lower_case(parameter);
    const bool is_normal_map =
        hint.find("normal") != std::string::npos || hint.find("bump") != std::string::npos;
    warn(Code::approximated, parameter,
         fmt::format("{} has no texture, and gets a {} stand-in", quote(parameter),
                     is_normal_map ? "flat" : "white"));
    return xna::Object::of(
        plain_texture(is_normal_map ? Rgba{128, 128, 255, 128} : Rgba{255, 255, 255, 255}, kind));
}

std::vector<Tracked> GivenValues::set_numbers(xna::EffectInstance& instance) {
    std::vector<Tracked> tracked = find_tracked(instance.effect());
    for (const xna::EffectParameter& parameter : instance.effect().parameters) {
        if (is_texture(parameter.type) || is_sampler(parameter.type)) continue;
        if (const Assignment* const given = find(parameter.name)) assign_numbers(*given, instance, tracked);
    }
    return tracked;
}

void GivenValues::warn(Code code, const std::string& subject, std::string message) {
    if (warned_.emplace(code, subject).second)
        warnings_.push_back({Place{subject_}, std::move(message), code, subject});
}

void GivenValues::warn_of_unused() {
    for (const Assignment& assignment : assignments_) {
        if (!assignment.is_used)
            warn(Code::unmatched_option, assignment.name,
                 fmt::format("no effect has a parameter {}, and no missing texture has that name",
                             quote(assignment.name)));
    }
}

}  // namespace urtext::draw

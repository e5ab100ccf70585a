#include "urtext/xna/effect_instance.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/failure.hpp"
#include "core/typed_text.hpp"

namespace urtext::xna {
namespace {

std::size_t settable_parameter(const EffectInstance& instance, std::string_view name, bool as_texture) {
    const std::optional<std::size_t> index = instance.find(name);
    if (!index) fail(ErrorCode::invalid_argument, {}, "the effect has no parameter {}", quote(name));
    if (is_texture(instance.effect().parameters[*index].type) != as_texture)
        fail(ErrorCode::invalid_argument, {}, "the parameter {} {} a texture", quote(name),
             as_texture ? "is not" : "is");
    return *index;
}

}  // namespace

EffectInstance::EffectInstance(std::shared_ptr<const Effect> effect)
    : EffectInstance(std::move(effect), Material()) {}

EffectInstance::EffectInstance(std::shared_ptr<const Effect> effect, const Material& material)
    : effect_(std::move(effect)) {
    for (ParameterValue& value : parameter_values(*effect_, material)) {
        numbers_.push_back(std::move(value.numbers));
        textures_.push_back(value.texture ? value.texture->target : Object());
    }
}

std::optional<std::size_t> EffectInstance::find(std::string_view parameter) const {
    const auto found = std::ranges::find(effect_->parameters, parameter, &EffectParameter::name);
    return found == effect_->parameters.end()
               ? std::nullopt
               : std::optional<std::size_t>(found - effect_->parameters.begin());
}

Result<void> EffectInstance::set(std::string_view parameter, std::span<const float> numbers) {
    return guarded({}, [&] {
        std::vector<float>& own = numbers_[settable_parameter(*this, parameter, false)];
        if (numbers.size() > own.size())
            fail(ErrorCode::invalid_argument, {}, "the parameter {} is given {} numbers, but has {}",
                 quote(parameter), numbers.size(), own.size());
        std::ranges::copy(numbers, own.begin());
    });
}

Result<void> EffectInstance::set(std::string_view parameter, Object texture) {
    return guarded({}, [&] { textures_[settable_parameter(*this, parameter, true)] = std::move(texture); });
}

Result<std::size_t> EffectInstance::technique(std::string_view name) const {
    return guarded({}, [&]() -> std::size_t {
        const std::vector<EffectTechnique>& all = effect_->techniques;
        const auto found = std::ranges::find(all, name, &EffectTechnique::name);
        if (found == all.end())
            fail(ErrorCode::invalid_argument, {}, "the effect has no technique {}, only: {}", quote(name),
                 fmt::join(all | std::views::transform(&EffectTechnique::name), ", "));
        return found - all.begin();
    });
}

}  // namespace urtext::xna

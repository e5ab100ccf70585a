// Where each pass of an effect that is drawn alone gets its textures.
#pragma once

#include "draw/xna/given.hpp"

namespace urtext::draw {

struct SamplerBinding {
    xna::ShaderStage stage{};
    std::int32_t number = 0;
    xna::Object texture = {};
    std::optional<std::size_t> result_of = {};  ///< The pass whose picture takes the texture's place.
};

/// For each of the first `passes`, what to bind once it is applied. Throws a Failure.
std::vector<std::vector<SamplerBinding>> plan_samplers(const xna::EffectInstance& instance,
                                                       std::size_t technique, std::size_t passes,
                                                       const EffectOptions& options, GivenValues& given);

}  // namespace urtext::draw

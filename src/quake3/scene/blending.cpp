#include "quake3/scene/blending.hpp"

#include "core/reader.hpp"
#include "core/unless_broken.hpp"
#include "image/pixel_work.hpp"

namespace urtext::quake3 {
namespace {

/// Each is a sum of multiples, which needs no branch.
struct LinearFactor {
    explicit LinearFactor(BlendFactor factor) {
        using enum BlendFactor;
        const auto sign = [&](BlendFactor itself, BlendFactor one_minus) {
            return static_cast<float>(factor == itself) - static_cast<float>(factor == one_minus);
        };
        of_source = sign(source_color, one_minus_source_color);
        of_alpha = sign(source_alpha, one_minus_source_alpha);
        of_behind = sign(destination_color, one_minus_destination_color);
        constant =
            factor == one || factor == destination_alpha || of_source + of_alpha + of_behind < 0 ? 1 : 0;
    }

    float operator()(float source, float alpha, float behind) const {
        return constant + of_source * source + of_alpha * alpha + of_behind * behind;
    }

    float constant, of_source, of_alpha, of_behind;
};

/// `mix(own, alpha, behind)` gives each channel. Its alpha is the texel's own, from 0 to 255.
void mix_into(std::array<std::vector<float>, 3>& channels, std::span<const Rgba> texels, const Color& tint,
              const auto& mix) {
    for (std::uint32_t channel = 0; channel < channels.size(); ++channel) {
        const float scale = tint[channel] / 255;
        float* const screen = channels[channel].data();
        for (std::size_t i = 0; i < texels.size(); ++i) {
            const auto texel = load_unaligned<std::uint32_t>(texels[i].data());
            screen[i] = mix(static_cast<float>(static_cast<std::int32_t>(texel >> 8 * channel & 255)) * scale,
                            static_cast<std::int32_t>(texel >> 24), screen[i]);
        }
    }
}

}  // namespace

Image image_named(const std::string& name, const std::map<std::string, Texture>& images) {
    const auto found = images.find(name);
    return found == images.end() ? Image() : unless_broken(first_level_of(found->second)).value_or(Image());
}

void ScreenRow::clear(std::size_t length, float grey) {
    for (std::vector<float>& channel : channels_) channel.assign(length, grey);
}

void ScreenRow::blend(const Stage& stage, std::span<const Rgba> texels, const Color& tint) {
    using enum BlendFactor;
    const std::pair factors(stage.source_factor, stage.destination_factor);
    // The usual ones are quicker so.
    if (stage.alpha_test == Stage::AlphaTest::none) {
        if (factors == std::pair(one, zero))
            return mix_into(channels_, texels, tint, [](float own, std::int32_t, float) { return own; });
        if (factors == std::pair(one, one))
            return mix_into(channels_, texels, tint,
                            [](float own, std::int32_t, float behind) { return own + behind; });
        if (factors == std::pair(destination_color, zero))
            return mix_into(channels_, texels, tint,
                            [](float own, std::int32_t, float behind) { return own * behind; });
    }
    const LinearFactor own_share(factors.first);
    const LinearFactor share_behind(factors.second);
    const std::int32_t least = std::array{0, 1, 0, 128}.at(static_cast<std::size_t>(stage.alpha_test));
    const std::int32_t most = stage.alpha_test == Stage::AlphaTest::below_128 ? 127 : 255;
    mix_into(channels_, texels, tint,
             [=, scale = tint[3] / 255](float own, std::int32_t level, float behind) {
                 const auto passes = static_cast<float>(static_cast<std::int32_t>(level >= least) &
                                                        static_cast<std::int32_t>(level <= most));
                 const float alpha = static_cast<float>(level) * scale;
                 return behind + passes * (own * own_share(own, alpha, behind) +
                                           behind * share_behind(own, alpha, behind) - behind);
             });
}

}  // namespace urtext::quake3

#include "quake3/scene/flattening.hpp"

#include "image/sampling.hpp"
#include "quake3/drawing/shading.hpp"
#include "quake3/scene/blending.hpp"
#include "scene/pictures.hpp"

namespace urtext::quake3 {
namespace {

constexpr float half_a_level = 0.5f / 255;

/// What depends neither on the vertex nor on the eye. A wave is taken where it is fairly bright.
Color tint_of(const Stage& stage) {
    Color tint{};
    for (std::size_t i = 0; i < 4; ++i) {
        const Stage::Generator generator = i < 3 ? stage.color : stage.alpha;
        const Wave& wave = i < 3 ? stage.color_wave : stage.alpha_wave;
        float share = generator == Stage::Generator::constant ? stage.constant[i] : 1;
        if (generator == Stage::Generator::wave) share = wave.base + std::abs(wave.amplitude) / 2;
        if (generator == Stage::Generator::lighting_specular) share = 0.25f;
        tint[i] = static_cast<float>(level_of(share)) / 255;
    }
    return tint;
}

/// Fine grain or a sheen. Leaving it out keeps the image under it as the game has it.
bool is_ornament(const Stage& stage) {
    return stage.blends() && (stage.is_detail || stage.alpha == Stage::Generator::lighting_specular);
}

bool lie_alike(const Stage& one, const Stage& other) {
    const auto is_same = [](const TextureModifier& a, const TextureModifier& b) {
        return a.kind == b.kind && a.wave == b.wave && a.numbers == b.numbers;
    };
    return one.coordinates == other.coordinates && one.vectors == other.vectors &&
           std::ranges::equal(one.modifiers, other.modifiers, is_same);
}

bool is_near(const Color& one, const Color& other) {
    return std::max((one - other).most(), (other - one).most()) < half_a_level;
}

/// Of a sample of its texels.
Color mean_of(const Image& image, bool weighs_by_alpha) {
    const std::size_t step = image.pixels.size() / 1024 | 1;
    Color sum{};
    float count = 0;
    for (std::size_t i = 0; i < image.pixels.size(); i += step, ++count) {
        const Color color = Color::of(image.pixels[i]);
        sum = sum + (weighs_by_alpha ? color.with_alpha(1) * color[3] : color);
    }
    return (sum * (1 / std::max(weighs_by_alpha ? sum[3] : count, half_a_level))).with_alpha(sum[3] / count);
}

class Flattener {
public:
    Flattener(std::span<const Stage> stages, const Stage& shown, const std::map<std::string, Texture>& images)
        : is_see_through_(std::ranges::all_of(stages, &Stage::blends)) {
        for (const Stage& stage : stages) {
            if (&stage == &shown) {
                shown_ = layers_.size();
            } else if (!layers_.empty() && is_ornament(stage)) {
                continue;
            }
            Layer layer{&stage, tint_of(stage), is_lightmap(stage) || takes_vertex_light(stage)};
            if (stage.source == Stage::Source::images && !is_lightmap(stage))
                layer.image = image_named(stage.images[0], images);
            // What is seen through has its outline from its images, so they keep their place.
            if (!is_see_through_ && &stage != &shown && !layer.image.pixels.empty() &&
                !lie_alike(stage, shown))
                layer.texel =
                    mean_of(std::exchange(layer.image, {}), stage.source_factor == BlendFactor::source_alpha)
                        .texel();
            is_lit_ = is_lit_ || layer.is_lit;
            width_ = std::max(width_, layer.image.width);
            height_ = std::max(height_, layer.image.height);
            layers_.push_back(std::move(layer));
        }
    }

    Flattened flattened(WorkBudget& budget) { return is_see_through_ ? see_through(budget) : opaque(budget); }

private:
    struct Layer {
        const Stage* stage;
        Color tint;
        bool is_lit;
        Image image = {};  ///< Without pixels if it is `texel` everywhere.
        Rgba texel{255, 255, 255, 255};
    };

    /// What the stages come to at one place.
    struct Result {
        Color own;  ///< The shown stage's texel.
        Color lit;  ///< In full light, over black.
        /// Of what is opaque, in the dark. Otherwise in full light, over white.
        Color other;

        Color passed() const { return other - lit; }
    };

    Flattened opaque(WorkBudget& budget) {
        Flattened made;
        needs_other_ = is_lit_ && !always([](const Result& at) { return is_near(at.other, Color{}); });
        const auto color = [](const Result& at) { return (at.lit - at.other).with_alpha(at.own[3]); };
        if (!always([&](const Result& at) { return is_near(color(at), at.own); }))
            made.color = painted(budget, color);
        if (needs_other_)
            made.glow = painted(budget, [](const Result& at) { return at.other.with_alpha(1); });
        return made;
    }

    Flattened see_through(WorkBudget& budget) {
        const auto mixed = [&](scene::Mixing mixing, const auto& color) {
            return Flattened{painted(budget,
                                     [&](const Result& at) {
                                         return scene::with_alpha_for(mixing,
                                                                      std::invoke(color, at).clamped());
                                     }),
                             {},
                             mixing};
        };
        needs_other_ = !always([](const Result& at) { return is_near(at.passed(), Color::all(1)); });
        if (!needs_other_) return mixed(scene::Mixing::added, &Result::lit);
        if (always([](const Result& at) { return is_near(at.lit, Color{}); }))
            return mixed(scene::Mixing::multiplied, &Result::passed);
        if (always([](const Result& at) {
                return is_near(at.lit, at.own * at.own[3]) && is_near(at.passed(), Color::all(1 - at.own[3]));
            }))
            return {};
        return {painted(budget, [](const Result& at) {
            const float alpha = std::clamp(std::max(1 - at.passed().least(), at.lit.most()), 0.0f, 1.0f);
            return (at.lit * (1 / std::max(alpha, half_a_level))).with_alpha(alpha);
        })};
    }

    /// `take(layer)` fills texels_ for one that has an image.
    void blend_row(std::size_t length, const auto& take) {
        lit_.clear(length, 0);
        other_.clear(length, is_see_through_ ? 1 : 0);
        for (const Layer& layer : layers_) {
            texels_.assign(length, layer.texel);
            if (!layer.image.pixels.empty()) take(layer);
            if (&layer == &layers_[shown_]) own_ = texels_;
            lit_.blend(*layer.stage, texels_, layer.tint);
            if (needs_other_)
                other_.blend(
                    *layer.stage, texels_,
                    layer.is_lit && !is_see_through_ ? Color{}.with_alpha(layer.tint[3]) : layer.tint);
        }
    }

    Result result_at(std::size_t i) const { return {Color::of(own_[i]), lit_[i], other_[i]}; }

    /// Blending is a polynomial of the texels, so what holds for some odd ones holds for all.
    bool always(const auto& holds) {
        std::array<Rgba, 2> odd{{{79, 211, 151, 237}, {186, 59, 120, 145}}};
        blend_row(odd.size(), [&](const Layer& /*layer*/) {
            for (Rgba& texel : odd)
                texel = {texel[1], texel[2], static_cast<std::uint8_t>(texel[0] * 7 / 8), texel[3]};
            texels_.assign(odd.begin(), odd.end());
        });
        return holds(result_at(0)) && holds(result_at(1));
    }

    Image painted(WorkBudget& budget, const auto& color_of) {
        budget.spend(std::uint64_t{1} * width_ * height_, "pixels of blended stages");
        std::vector<Rgba> pixels(std::size_t{1} * width_ * height_);
        for (std::int32_t y = 0; y < height_; ++y) {
            blend_row(width_, [&](const Layer& layer) { take_row(layer, y); });
            const std::span row(&pixels[std::size_t{1} * y * width_], width_);
            for (std::size_t x = 0; x < row.size(); ++x) row[x] = color_of(result_at(x)).texel();
        }
        return {width_, height_, std::move(pixels)};
    }

    void take_row(const Layer& layer, std::int32_t y) {
        const Image& image = layer.image;
        if (image.width == width_ && image.height == height_) {
            std::copy_n(&image.pixels[std::size_t{1} * y * width_], width_, texels_.begin());
        } else {
            const float start = 0.5f / static_cast<float>(width_);
            const float down = (static_cast<float>(y) + 0.5f) / static_cast<float>(height_);
            sample_line(image, {start, down}, {start + 1, down}, layer.stage->clamps, texels_);
        }
    }

    bool is_see_through_;
    std::size_t shown_ = 0;
    std::vector<Layer> layers_;
    std::int32_t width_ = 1, height_ = 1;
    bool is_lit_ = false;
    bool needs_other_ = true;
    std::vector<Rgba> texels_, own_;
    ScreenRow lit_, other_;
};

}  // namespace

Flattened flatten(std::span<const Stage> stages, const Stage& shown,
                  const std::map<std::string, Texture>& images, WorkBudget& budget) {
    return Flattener(stages, shown, images).flattened(budget);
}

}  // namespace urtext::quake3

// Altered files give an error, or content that can be used. The sanitizer build is what sees a fault.
#include "loading.hpp"
#include "support/effect_builder.hpp"
#include "support/lzx_builder.hpp"
#include "urtext/formats/export.hpp"
#include "urtext/formats/report.hpp"
#include "urtext/formats/summary.hpp"

namespace urtext::testing {
namespace {

// Changes fall in the first `reach` bytes, where a large file has its structure.
void run_campaign(const std::string& name, const std::string& file, int tries, bool is_exported,
                  std::size_t reach = SIZE_MAX) {
    std::mt19937 random(10);
    int loaded = 0;
    for (int i = 0; i < tries; ++i) {
        std::string changed = file;
        // Many fields lie at odd offsets.
        for (auto changes = 1 + random() % 3; changes > 0; --changes)
            damage(std::span(changed).first(std::min(reach, file.size())).subspan(random() % 4), random);
        if (i % 16 == 0) changed.resize(random() % changed.size());
        if (i % 16 == 0 && name.ends_with(".xnb") && changed.size() > 10)
            changed = with_value_at(changed, 6, static_cast<std::uint32_t>(changed.size()));
        const Target target{name, exact_copy(changed), name};
        if (!summary_of(target)) continue;
        ++loaded;
        if (is_exported && report_of(target)) static_cast<void>(export_target(target));
    }
    EXPECT_GT(loaded, 0) << name;
    EXPECT_LT(loaded, tries) << name;
}

TEST(Mutations, OfAModel) {
    XnbBuilder builder;
    run_campaign("model.xnb", model_xnb(builder, {.material = sample_material(builder, "lit", "sky")}), 2000,
                 true);
}

TEST(Mutations, OfAnLzxFile) {
    const std::string payload = texture_xnb(0, 96, 96, lzx_sample(std::size_t{4} * 96 * 96, 4)).substr(10);
    const std::string chunks = compress_lzx(payload, lzx_plans().back());
    run_campaign("lzx.xnb",
                 xnb_file(bytes_of(static_cast<std::uint32_t>(payload.size())) + chunks, Header::lzx), 2000,
                 false);
}

TEST(Mutations, OfAnEffect) {
    run_campaign("effect.fxb", build_effect(sample_effect()), 2000, true);
}

TEST(Mutations, OfRealFiles) {
    if (!corpus()) GTEST_SKIP();
    const auto file = [](const char* name) { return read_text(*corpus() / "xna" / name); };
    run_campaign("cube.xnb", file("monogame/Models/BlenderDefaultCube.xnb"), 2000, true);
    run_campaign("lzx.xnb", file("lzx/FontCalibri14.xnb"), 2000, false);
    run_campaign("texture.xnb", file("monogame/Textures/random_16px_dxt_alpha.xnb"), 500, true);
    run_campaign("sound.xnb", file("monogame/Audio/tone_stereo_44khz_msadpcm.xnb"), 200, true, 140);
    run_campaign("cues.xsb", file("monogame/Audio/Tests.xsb"), 500, true);
    run_campaign("settings.xgs", file("monogame/Audio/Tests.xgs"), 500, true);
    run_campaign("waves.xwb", file("monogame/Audio/Tests.xwb"), 100, true, 220);
}

TEST(Mutations, OfARealEffect) {
    if (!external()) GTEST_SKIP();
    run_campaign("effect.xnb", read_text(*external() / "xna/effects/ParticleEffect.xnb"), 2000, true);
    run_campaign("effect.fxb", read_text(*external() / "xna/stock/DualTextureEffect.fxb"), 2000, true);
}

}  // namespace
}  // namespace urtext::testing

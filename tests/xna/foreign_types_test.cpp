// What games add to XNA 4's own types, and what came before them.
#include "loading.hpp"
#include "support/table.hpp"
#include "support/xna_samples.hpp"
#include "urtext/xna/media.hpp"
#include "urtext/xna/monogame_effect.hpp"
#include "urtext/xna/scene.hpp"
#include "urtext/xna/xact.hpp"

namespace urtext::testing {
namespace {

TEST(Enums, HaveTheWidthThatFitsTheFile) {
    const auto read = [](const std::string& items, const std::string& listed = {}) {
        XnbBuilder builder;
        const std::string root = builder.id("ListReader`1[[Own.Mood, Own]]");
        builder.id("EnumReader`1[[Own.Mood, Own]]");
        if (!listed.empty()) builder.id(listed);
        return json_of(builder.file(root + bytes_of(2) + items));
    };
    EXPECT_EQ(read("\1\xff"), "[1,255]");
    EXPECT_EQ(read("\1\xff", "SByteReader"), "[1,-1]");
    EXPECT_EQ(read("\1\0\2\0"s, "ByteReader"), "[1,2]");
    EXPECT_EQ(read(bytes_of(1, -2)), "[1,-2]");
    EXPECT_EQ(read(bytes_of(1, 0, 0, 1)), "[1,4294967296]");
}

TEST(SkinnedModels, AreKnownUnderAnyNamespaceAndWithTheOldReaders) {
    for (const bool with_readers : {false, true}) {
        const scene::Scene scene =
            value_of(to_scene(root_of<Model>(skinned_model_xnb("My.Game", with_readers))));
        ASSERT_EQ(scene.animations.size(), 1U);
        EXPECT_EQ(scene.animations[0].name, "walk");
    }
}

TEST(SkinnedModels, WhoseTypesDifferKeepTheirTriangles) {
    for (const std::string& file : {replaced(skinned_model_xnb(), "SkinningData", "SkinningInfo"),
                                    replaced(skinned_model_xnb(), bytes_of(2, -1, 0), bytes_of(1, -1, 0))}) {
        const Asset asset = value_of(parsed(file));
        EXPECT_THAT(text_of(asset.warnings), HasSubstr("the model's tag is left out: "));
        EXPECT_FALSE(asset.is_whole);
        EXPECT_EQ(asset.root.get<Model>()->meshes.at(0).parts.at(0).vertices->count, 3);
    }
}

TEST(OldModels, HaveXna4sBuffersOnEitherPlatform) {
    for (const char platform : {'w', 'x'}) {
        const Asset asset = value_of(parsed(old_model_xnb(platform)));
        EXPECT_THAT(text_of(asset.warnings), HasSubstr("the vertices' Normal is left out"));
        const MeshPart& part = asset.root.get<Model>()->meshes.at(0).parts.at(0);
        EXPECT_THAT(attribute_of(*part.vertices, VertexUsage::position),
                    ElementsAre(Vec4{0, 0, 0, 1}, Vec4{1, 0, 0, 1}, Vec4{0, 1, 0, 1}));
        EXPECT_EQ(attribute_of(*part.vertices, VertexUsage::color).at(2),
                  (Vec4{3.f / 255, 2.f / 255, 1.f / 255, 4.f / 255}));
        EXPECT_EQ(std::pair((*part.indices)[2], part.material->diffuse), std::pair(2U, Vec3{1, 0, 0}));
    }
    EXPECT_THAT(
        error_of(parsed(replaced(old_model_xnb(), bytes_of(4, 0, 3, 0, 1, 0), bytes_of(4, 0, 3, 0, 1, 1)))),
        HasSubstr("found declaration 1"));
}

TEST(MonoGameEffects, OfEachVersionAndProfileAreRead) {
    for (int i = 2 * 5; i < 2 * 12; ++i) {
        const std::string code = monogame_effect(i / 2, i % 2);
        const MonoGameEffect effect = value_of(parse_monogame_effect(exact_copy(code)));
        EXPECT_THAT(effect.parameters.at(0).numbers, ElementsAre(1, 2)) << i;
        EXPECT_THAT(effect.parameters.at(1).words, ElementsAre(3, 4));
        const MonoGameEffect::Pass& pass = effect.techniques.at(0).passes.at(0);
        EXPECT_EQ(std::pair(pass.name, pass.vertex_shader.has_value()), std::pair("P0"s, false));
        const MonoGameEffect::Shader& shader = effect.shaders.at(pass.pixel_shader.value());
        EXPECT_EQ(std::pair(shader.code.text(), effect.parameters[shader.samplers.at(0).parameter].name),
                  std::pair(std::string_view("void main() {}"), "Skin"s));
        EXPECT_FALSE(parse_monogame_effect(exact_copy(code.substr(0, code.size() - 1))));
    }
}

TEST(MonoGameEffects, AnArrayOfStringsHoldsNoNumbers) {
    std::string code = monogame_effect(10, 0);
    code[code.find("\6Counts") - 1] = static_cast<char>(ParameterType::string);
    EXPECT_THAT(error_of(parse_monogame_effect(exact_copy(code))),
                HasSubstr("a parameter of type 4 cannot hold numbers"));
}

TEST(MonoGameEffects, ThatCannotBeReadKeepTheirBytesInAnAsset) {
    XnbBuilder builder;
    const Asset asset = value_of(parsed(builder.file(builder.id("EffectReader") + sized("MGFXc"))));
    EXPECT_THAT(text_of(asset.warnings),
                HasSubstr("MGFX version: found 99, expected 5 to 11; only its bytes are kept"));
    EXPECT_EQ(asset.root.get<EmbeddedFile>()->content.text(), "MGFXc");
}

TEST(Schemas, HaveGenericsAndStopATypeThatGrowsForEver) {
    XnbBuilder builder;
    std::string root =
        builder.id("ReflectiveReader`1[[Game.Named`1[[System.Byte]], Game]]") + bytes_of(7, '\2');
    root += builder.id("Int32Reader") + bytes_of(9);
    const std::string file = builder.file(root);
    EXPECT_EQ(json_of(file, types_of("class Game.Pair<K, V> { K Key; V Value } class Game.Named<T> : "
                                     "Pair<int, T> { boxed int More }")),
              R"({"$type":"Game.Named","Key":7,"Value":2,"More":9})");
    EXPECT_THAT(error_of(parsed(file, types_of("struct Game.Named<T> { Named<Dictionary<T, T>> Next }"))),
                HasSubstr("grows past 4096 bytes"));
}

TEST(Xact, ACuePlaysTheWavesOfItsSoundsAndEvents) {
    const SoundBank bank = value_of(parse_sound_bank(as_bytes(sound_bank())));
    std::vector<std::vector<std::size_t>> numbers;
    for (const auto& waves : bank.waves)
        std::ranges::transform(waves, std::back_inserter(numbers.emplace_back()), &SoundBank::Wave::number);
    EXPECT_THAT(numbers, ElementsAre(ElementsAre(1), ElementsAre(0, 2, 1, 3, 4, 5)));
}

TEST(Xact, XmaAndWmaGetWhatTheirDecodersNeed) {
    const auto riff_of = [](std::uint32_t tag) {
        return std::string(
            value_of(encode_riff(value_of(parse_wave_bank(exact_copy(wave_bank(1, tag)))).waves.at(0).sound))
                .text());
    };
    EXPECT_EQ(riff_of(3).substr(8),
              "XWMAfmt " + sized(bytes_of(0x10161, 44100, 24000, 2230 | 16 << 16, std::uint16_t{0})) +
                  "dpds" + sized(bytes_of(4096)) + "data" + sized("abcd"));
    EXPECT_EQ(riff_of(1).substr(8), "WAVEfmt " +
                                        sized(bytes_of(0x10166, 44100, 88200, 2 | 16 << 16, 34 | 1 << 16, 4,
                                                       2, 65536, 0, 2, 0, 0, 0x10400)) +
                                        "data" + sized("abcd"));
}

}  // namespace
}  // namespace urtext::testing

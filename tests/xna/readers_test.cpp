#include "loading.hpp"
#include "urtext/xna/media.hpp"

namespace urtext::testing {
namespace {

std::string single_object(const std::string& reader, const std::string& data, char platform = 'w',
                          std::uint8_t version = 5) {
    XnbBuilder builder;
    builder.platform = platform;
    builder.version = version;
    return builder.file(builder.id(reader) + data);
}

TEST(Readers, ReadEveryValueType) {
    const std::string four = bytes_of(1.f, 2.f, 3.f, 4.f);
    const std::string sixteen = "[1.0,2.0,3.0,4.0,1.0,2.0,3.0,4.0,1.0,2.0,3.0,4.0,1.0,2.0,3.0,4.0]";
    const std::vector<std::array<std::string, 3>> cases{
        {"Boolean", "\2", "true"},
        {"Byte", "\xff", "255"},
        {"SByte", "\xff", "-1"},
        {"Int16", "\xff\xff", "-1"},
        {"UInt16", "\xff\xff", "65535"},
        {"Int32", bytes_of(-1), "-1"},
        {"UInt32", bytes_of(-1), "4294967295"},
        {"Int64", bytes_of(-1, -1), "-1"},
        {"UInt64", bytes_of(-1, -1), "\"18446744073709551615\""},
        {"Single", bytes_of(0.1f), "0.1"},
        {"Double", bytes_of(0.25), "0.25"},
        {"Char", "\xe2\x82\xac", "8364"},
        {"TimeSpan", bytes_of(5, 0), "5"},
        {"DateTime", bytes_of(5, 1 << 30), R"({"ticks":5,"kind":1})"},
        {"Decimal", bytes_of(1, 2, 3, 4), "[1,2,3,4]"},
        {"Vector2", four.substr(8), "[3.0,4.0]"},
        {"Vector3", four.substr(4), "[2.0,3.0,4.0]"},
        {"Vector4", four, "[1.0,2.0,3.0,4.0]"},
        {"Quaternion", four, "[1.0,2.0,3.0,4.0]"},
        {"Plane", four, "[1.0,2.0,3.0,4.0]"},
        {"BoundingSphere", four, "[1.0,2.0,3.0,4.0]"},
        {"BoundingBox", four + four.substr(8), "[1.0,2.0,3.0,4.0,3.0,4.0]"},
        {"Ray", four + four.substr(8), "[1.0,2.0,3.0,4.0,3.0,4.0]"},
        {"Matrix", four + four + four + four, sixteen},
        {"Color", "\1\2\3\4", "[1,2,3,4]"},
        {"Point", bytes_of(1, 2), "[1,2]"},
        {"Rectangle", bytes_of(1, 2, 3, 4), "[1,2,3,4]"}};
    for (const auto& [type, data, json] : cases) {
        EXPECT_EQ(json_of(single_object(type + "Reader", data)), json);
        EXPECT_EQ(json_of(single_object("ArrayReader`1[[System." + type + ", mscorlib, Version=4.0.0.0]]",
                                        bytes_of(1) + data)),
                  '[' + json + ']');
    }
    EXPECT_EQ(json_of(single_object("BoundingFrustumReader", four + four + four + four)), sixteen);
    EXPECT_EQ(
        json_of(single_object("CurveReader", bytes_of(1, 2, 1) + four + bytes_of(1))),
        R"({"pre_loop":1,"post_loop":2,"keys":[{"position":1.0,"value":2.0,"tangent_in":3.0,"tangent_out":4.0,"continuity":1}]})");
    EXPECT_THAT(error_of(parsed(single_object("CharReader", "\xe2(("))), HasSubstr("not UTF-8"));
}

TEST(Readers, CollectionsHoldValueTypesBareAndOthersAsObjects) {
    XnbBuilder builder;
    const std::string numbers = "ArrayReader`1[[System.Nullable`1[[System.Int32, mscorlib]], mscorlib]]";
    builder.id("EnumReader`1[[Game.Things+Kind, Game]]");
    builder.id("Never.Used, Game");
    std::string root = builder.id(
        "DictionaryReader`2[[Game.Things+Kind, Game],[System.Nullable`1[[System.Int32, mscorlib]][], "
        "mscorlib]], Microsoft.Xna.Framework");
    root += bytes_of(2, 7) + builder.id(numbers) + bytes_of(2, true, 5, false) + bytes_of(8, '\0');
    EXPECT_EQ(json_of(builder.file(root)), "[[7,[5,null]],[8,null]]");
    EXPECT_EQ(value_of(outline_of(value_of(parse_container(exact_copy(builder.file(root)))))).root_reader,
              "DictionaryReader`2[Game.Things+Kind,System.Nullable`1[System.Int32][]]");
}

TEST(Readers, RefuseWhatIsNestedTooDeep) {
    XnbBuilder builder;
    std::string lists;
    for (int i = 0; i < 1000; ++i) lists += builder.id("ListReader`1[[System.Object]]") + bytes_of(1);
    EXPECT_EQ(parsed(builder.file(lists + '\0')).error().code, ErrorCode::limit);
    EXPECT_EQ(parsed(single_object("ListReader`1" + std::string(5000, '['), "")).error().code,
              ErrorCode::limit);
}

TEST(Textures, AreNumberedByVersionAndOrderedByPlatform) {
    const auto first_pixel = [](std::int32_t format, const std::string& texels, char platform,
                                std::uint8_t version) {
        return value_of(
                   decode_texture(root_of<Texture>(single_object(
                       "Texture2DReader", bytes_of(format, 1, 1, 1) + sized(texels), platform, version))))
            .pixels[0];
    };
    EXPECT_EQ(first_pixel(0, "\1\2\3\4", 'w', 5), (Rgba{1, 2, 3, 4}));
    EXPECT_EQ(first_pixel(0, "\1\2\3\4", 'x', 5), (Rgba{4, 3, 2, 1}));
    EXPECT_EQ(first_pixel(1, "\1\2\3\4", 'w', 2), (Rgba{3, 2, 1, 4}));
    EXPECT_EQ(first_pixel(1, "\1\2\3\4", 'x', 4), (Rgba{2, 3, 4, 1}));
    EXPECT_EQ(first_pixel(21, "\1\2\3\4", 'd', 5), (Rgba{3, 2, 1, 4}));
    EXPECT_EQ(first_pixel(4, "\xff\xff\xf8\0\0\1\0\0"s, 'x', 5), (Rgba{255, 0, 0, 255}));
    EXPECT_EQ(first_pixel(28, "\xff\xff\0\xf8\1\0\0\0"s, 'w', 3), (Rgba{255, 0, 0, 255}));
    EXPECT_EQ(root_of<Texture>(texture_xnb(96, 4, 4, "astc")).format, TexelFormat::other);
    const auto volume = root_of<Texture>(
        single_object("Texture3DReader", bytes_of(12, 1, 1, 2, 2) + sized("ab") + sized("c")));
    EXPECT_EQ(value_of(decode_texture(volume)).pixels[1][3], 'b');
}

TEST(Sounds, HaveABigEndianFormatOnTheXbox) {
    const std::string format = "\x01\x66\0\2\0\0\xac\x44\0\0\0\0\0\4\0\x10"s;
    const Sound sound =
        root_of<SoundEffect>(
            single_object("SoundEffectReader", sized(format) + sized("data") + bytes_of(1, 2, 3), 'x'))
            .sound;
    EXPECT_EQ(sound.encoding, SoundEncoding::xma2);
    EXPECT_EQ(sound.channels, 2);
    EXPECT_EQ(sound.rate, 44'100U);
    EXPECT_EQ(sound.loop_length, 2U);
}

TEST(StockEffects, ReadTheirFieldsInOrder) {
    const auto skinned = root_of<Material>(single_object(
        "SkinnedEffectReader", counted("a") + bytes_of(2, Vec3{1}, Vec3{2}, Vec3{3}, 4.f, 5.f)));
    EXPECT_THAT((std::array{skinned.diffuse[0], skinned.emissive[0], skinned.specular[0],
                            skinned.specular_power, skinned.alpha}),
                ElementsAre(1, 2, 3, 4, 5));
    EXPECT_EQ(skinned.weights_per_vertex, 2);
    EXPECT_EQ(skinned.texture->name, "Folder/a");
    const auto shiny = root_of<Material>(
        single_object("EnvironmentMapEffectReader",
                      '\0' + counted("..\\b") + bytes_of(1.f, Vec3{2}, 3.f, Vec3{4}, Vec3{5}, 6.f)));
    EXPECT_THAT((std::array{shiny.environment_amount, shiny.specular[0], shiny.fresnel_factor,
                            shiny.diffuse[0], shiny.emissive[0], shiny.alpha}),
                ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_EQ(shiny.texture, nullptr);
    EXPECT_EQ(shiny.second_texture->name, "b");
    const auto tested =
        root_of<Material>(single_object("AlphaTestEffectReader", bytes_of('\0', 6, 128, Vec3{1}, 2.f, true)));
    EXPECT_EQ(std::tuple(tested.alpha_function, tested.reference_alpha, tested.diffuse[0], tested.alpha,
                         tested.vertex_color),
              std::tuple(6, 128, 1, 2, true));
    const auto dual = root_of<Material>(
        single_object("DualTextureEffectReader", counted("a") + counted("A") + bytes_of(Vec3{1}, 2.f, true)));
    EXPECT_EQ(dual.texture, dual.second_texture);
    EXPECT_EQ(dual.alpha, 2);
}

}  // namespace
}  // namespace urtext::testing

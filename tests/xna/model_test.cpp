#include <cmath>

#include "loading.hpp"
#include "support/effect_builder.hpp"

namespace urtext::testing {
namespace {

std::string plain_model(const ModelParts& parts = {}) {
    XnbBuilder builder;
    return model_xnb(builder, parts);
}

// Each float of the second vertex is its own offset.
VertexBuffer buffer_laid_out(std::int32_t stride,
                             const std::vector<std::array<std::int32_t, 3>>& offset_format_usage) {
    ModelParts parts{bytes_of(stride, static_cast<std::int32_t>(offset_format_usage.size())), {}};
    for (const auto& element : offset_format_usage) append(parts.declaration, element, 0);
    for (std::int32_t offset = -stride; offset < 2 * stride; offset += 4)
        append(parts.vertices, static_cast<float>(offset));
    return *root_of<Model>(plain_model(parts)).meshes[0].parts[0].vertices;
}

TEST(Vertices, AreBoundByUsageInEachOfTheRacingGamesLayouts) {
    using enum VertexUsage;
    const VertexBuffer tangent_frame =
        buffer_laid_out(56, {{0, 2, 0}, {12, 2, 3}, {24, 1, 2}, {32, 2, 5}, {44, 2, 4}});
    EXPECT_THAT(attribute_of(tangent_frame, normal).at(1), ElementsAre(12, 16, 20, 1));
    EXPECT_THAT(attribute_of(tangent_frame, texture_coordinate).at(1), ElementsAre(24, 28, 0, 1));
    EXPECT_THAT(attribute_of(tangent_frame, binormal).at(1), ElementsAre(44, 48, 52, 1));
    const VertexBuffer cube = buffer_laid_out(24, {{0, 2, 0}, {12, 2, 3}});
    EXPECT_THAT(attribute_of(cube, normal).at(2), ElementsAre(36, 40, 44, 1));
    EXPECT_THAT(attribute_of(cube, texture_coordinate), ::testing::IsEmpty());
    const VertexBuffer own = buffer_laid_out(44, {{0, 2, 0}, {12, 1, 2}, {20, 2, 3}, {32, 2, 5}});
    EXPECT_THAT(attribute_of(own, texture_coordinate).at(1), ElementsAre(12, 16, 0, 1));
    EXPECT_THAT(attribute_of(own, normal).at(1), ElementsAre(20, 24, 28, 1));
    EXPECT_THAT(attribute_of(own, tangent).at(1), ElementsAre(32, 36, 40, 1));
}

TEST(Vertices, OfEveryFormatBecomeFloats) {
    const auto value = [](VertexFormat format, const std::string& data) {
        return attribute_of({{static_cast<std::int32_t>(data.size()), {{0, format}}}, 1, exact_copy(data)},
                            VertexUsage::position)
            .at(0);
    };
    const std::string shorts = bytes_of(std::array<std::int16_t, 4>{32767, -32768, 0, 0x3c00});
    EXPECT_THAT(value(VertexFormat::single, bytes_of(-7.f)), ElementsAre(-7, 0, 0, 1));
    EXPECT_THAT(value(VertexFormat::color, "\xff\x33\0\0"s), ElementsAre(1, 0.2f, 0, 0));
    EXPECT_THAT(value(VertexFormat::byte4, "\xff\2\3\4"), ElementsAre(255, 2, 3, 4));
    EXPECT_THAT(value(VertexFormat::short2, shorts), ElementsAre(32767, -32768, 0, 1));
    EXPECT_THAT(value(VertexFormat::short4, shorts), ElementsAre(32767, -32768, 0, 15360));
    EXPECT_THAT(value(VertexFormat::normalized_short2, shorts), ElementsAre(1, -1, 0, 1));
    EXPECT_THAT(value(VertexFormat::half_vector4, bytes_of(0xc0003800U, 0x00017bffU)),
                ElementsAre(0.5f, -2, 65504, 0x1p-24f));
}

TEST(Vertices, AndIndicesAreTurnedRoundOnTheXbox) {
    XnbBuilder builder;
    builder.platform = 'x';
    const auto vertices = root_of<VertexBuffer>(builder.file(builder.id("VertexBufferReader") +
                                                             bytes_of(8, 2, 0, 0, 0, 0, 4, 6, 3, 0, 1) +
                                                             "\x3f\x80\0\0\0\1\0\2"s));
    EXPECT_EQ(vertices.data.text(), bytes_of(1.f, 0x00020001));
    EXPECT_EQ(
        root_of<IndexBuffer>(builder.file(builder.id("IndexBufferReader") + '\0' + sized("\0\1\0\2"s)))[0],
        0x10002U);
}

TEST(Models, HaveBonesPartsAndTheirSharedResources) {
    const auto model = root_of<Model>(plain_model());
    EXPECT_EQ(model.bones[0].name, std::nullopt);
    EXPECT_THAT(model.bones[0].children, ElementsAre(1));
    EXPECT_THAT(absolute_transforms(model)[1], ElementsAre(2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 10, 0, 0, 1));
    const MeshPart& part = model.meshes.at(0).parts.at(0);
    EXPECT_EQ((*part.indices)[2], 2U);
    EXPECT_EQ(std::tuple(part.material->diffuse[1], part.material->specular_power, part.material->alpha,
                         part.material->vertex_color),
              std::tuple(0.5f, 8, 0.75f, true));
}

TEST(Models, With255BonesHaveWideLinks) {
    XnbBuilder builder;
    std::string model = builder.id("ModelReader") + bytes_of(255);
    for (int i = 0; i < 255; ++i) append(model, '\0', Matrix{});
    for (int i = 0; i < 255; ++i) append(model, i, 0);
    EXPECT_EQ(root_of<Model>(builder.file(model + bytes_of(0, 255, '\0'))).root, 254);
}

TEST(Models, HaveEveryIndexChecked) {
    const std::string file = plain_model();
    const auto error = [&](const std::string& part, const std::string& replacement) {
        return error_of(parsed(replaced(file, part, replacement)));
    };
    EXPECT_THAT(error(bytes_of('\0', 1, '\2'), bytes_of('\2', 1, '\2')),
                HasSubstr("a bone is its own ancestor"));
    EXPECT_THAT(error("hand\2", "hand\3"), HasSubstr("mesh's bone: found bone 2, but there are 2"));
    EXPECT_THAT(error(bytes_of(0, 3, 0, 1), bytes_of(1, 3, 0, 1)),
                HasSubstr("part's vertices: found 3 from 1, but its buffer has 3"));
    EXPECT_THAT(error(bytes_of(0, 3, 0, 1), bytes_of(1, 2, 0, 1)),
                HasSubstr("part's index 2: found vertex 3"));
    EXPECT_THAT(error(bytes_of(0, 3, 0, 1), bytes_of(0, 3, 1, 1)),
                HasSubstr("part's triangles: found 1 from index 1"));
    EXPECT_THAT(error(bytes_of(0, 3, 0, 1), bytes_of(0, 3, -1, 1)), HasSubstr("part's ranges: found -1"));
    EXPECT_THAT(error("\1\2\3\1", "\1\2\4\1"), HasSubstr("shared resource: found 4, but there are 3"));
    EXPECT_THAT(error(bytes_of(12, 1, 0, 2), bytes_of(12, 1, 4, 2)),
                HasSubstr("a Vector3 at offset 4 does not fit"));
    EXPECT_THAT(error("XNBw\5", "XNBw\4"), HasSubstr("vertex declaration: found null"));
    EXPECT_THAT(text_of(value_of(parsed(replaced(file, "\1\2\3\1", "\2\2\3\1"))).warnings),
                HasSubstr("this part has no vertex buffer"));
}

class Content : public ::testing::Test {
protected:
    Content() {
        XnbBuilder builder;
        folder.write("Models/Car.xnb",
                     model_xnb(builder, {.material = sample_material(builder, "..\\shaders\\lit",
                                                                     "..\\textures\\SKY")}));
        folder.write("Shaders/Lit.fxb", build_effect(sample_effect()));
    }

    ScratchFolder folder;
};

TEST_F(Content, KeepsOneInstanceOfEachNameAndResolvesReferencesWithoutCase) {
    folder.write("Textures/Sky.png", value_of(encode_png({1, 1, std::vector<Rgba>{{1, 2, 3, 4}}})).text());
    ContentManager content = content_in(folder.path());
    const auto car = value_of(content.load<Model>("Models/Car"));
    EXPECT_EQ(car, value_of(content.load<Model>("shaders\\..\\MODELS\\car")));
    EXPECT_THAT(error_of(content.load<Texture>("Models/Car")), HasSubstr("not of the type asked for"));
    EXPECT_EQ(text_of(content.take_warnings()), "");

    const Material& material = *car->meshes[0].parts[0].material;
    const auto effect = value_of(content.load<Effect>("Shaders/Lit"));
    ASSERT_EQ(material.effect->target.get<Effect>(), effect.get());
    const std::vector<ParameterValue> values = parameter_values(*effect, material);
    EXPECT_THAT(values[0].numbers, ElementsAre(0, 2, 3));
    EXPECT_THAT(std::span(values[1].numbers).first(13),
                ElementsAre(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0));
    EXPECT_EQ(values[3].texture->target.get<Texture>()->levels[0].text(), "\1\2\3\4");
    EXPECT_THAT(effect->parameters[0].numbers, ElementsAre(1, 2, 3));

    folder.write("Textures/Sky.xnb", texture_xnb(0, 1, 1, "abcd"));
    EXPECT_EQ(value_of(content_in(folder.path()).load<Texture>("textures/sky"))->levels[0].text(), "abcd");
}

TEST_F(Content, AMissingBrokenOrCircularReferenceIsAWarning) {
    const auto warnings = [&] {
        ContentManager content = content_in(folder.path());
        Report report;
        report_model(*value_of(content.load<Model>("Models/Car")), "Car", report);
        EXPECT_THAT(std::move(report).finish(),
                    HasSubstr("TEXTURECUBE asset=Car mesh=0 part=0 parameter=\"sky\" *\n"));
        return text_of(content.take_warnings());
    };
    EXPECT_THAT(warnings(), HasSubstr("Car.xnb: goes without textures/SKY: the content has no .xnb"));
    folder.write("textures/sky.dds", "DDS ");
    EXPECT_THAT(warnings(), HasSubstr("sky.dds: byte 0: header"));
    XnbBuilder builder;
    folder.write("textures/sky.xnb",
                 builder.file(builder.id("ExternalReferenceReader") + counted("../Models/Car")));
    EXPECT_THAT(warnings(), HasSubstr("goes without Models/Car: it refers back"));
}

TEST_F(Content, AReferenceCannotLeadOutside) {
    folder.write("secret.xnb", texture_xnb(0, 1, 1, "abcd"));
    XnbBuilder builder;
    folder.write("Models/Spy.xnb",
                 builder.file(builder.id("ExternalReferenceReader") + counted("..\\secret")));
    EXPECT_TRUE(value_of(content_in(folder / "Models").load<ExternalReference>("Spy"))->target.is_null());
}

TEST(RealModels, EveryPartHasBuffersAnEffectPositiveCountsAndFiniteBounds) {
    if (!corpus()) GTEST_SKIP();
    ContentManager content = content_in(*corpus() / "xna", example_types("aether.schema"));
    int parts = 0;
    for (const char* name :
         {"racing/Models/Car", "racing/Models/CarMonoGame", "monogame/Models/BlenderDefaultCube",
          "reach/dude", "reach/grid", "reach/model", "reach/saucer", "reach/tank", "shadow/grid",
          "lzx/aether/dude", "lzx/aether/dude_GPU"}) {
        for (const Mesh& mesh : value_of(content.load<Model>(name))->meshes) {
            EXPECT_TRUE(std::ranges::all_of(mesh.sphere, [](float value) { return std::isfinite(value); }))
                << name;
            for (const MeshPart& part : mesh.parts) {
                EXPECT_TRUE(part.vertices && part.indices && part.material && part.vertex_count > 0 &&
                            part.triangle_count > 0)
                    << name;
                ++parts;
            }
        }
    }
    EXPECT_EQ(parts, 12 + 12 + 1 + 5 + 1 + 7 + 3 + 12 + 1 + 5 + 5);
}

TEST(EffectMaterials, TakeTextsAndArraysAndPassOverOtherValues) {
    XnbBuilder builder;
    std::string root = builder.id("EffectMaterialReader") + counted("effect");
    root += builder.id("DictionaryReader`2[[System.String],[System.Object]]") + bytes_of(3);
    root += builder.text("Note");
    root += builder.text("given");
    root += builder.text("Turn");
    root += builder.id("ArrayReader`1[[System.Single]]") + bytes_of(4, 1.f, 2.f, 3.f, 4.f);
    root += builder.text("Tint");
    root += builder.id("ColorReader") + bytes_of(0);
    const Asset asset = value_of(parsed(builder.file(root)));
    EXPECT_THAT(text_of(asset.warnings), HasSubstr("\"Tint\" is of a type that no parameter takes"));

    Effect effect;
    effect.parameters.resize(2);
    EffectParameter& note = effect.parameters[0];
    note.name = "Note";
    note.type = ParameterType::string;
    EffectParameter& turn = effect.parameters[1];
    turn.name = "Turn";
    turn.kind = ParameterClass::column_matrix;
    turn.rows = turn.columns = 2;
    turn.numbers.resize(4);
    const std::vector<ParameterValue> values = parameter_values(effect, *asset.root.get<Material>());
    EXPECT_EQ(values.at(0).text, "given");
    EXPECT_THAT(values.at(1).numbers, ElementsAre(1, 2, 3, 4));
}

}  // namespace
}  // namespace urtext::testing

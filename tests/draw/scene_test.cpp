// The corpus's scenes, which real XNA 4 has drawn.
#include <map>

#include "draw/support.hpp"
#include "support/table.hpp"

namespace urtext::testing {
namespace {

class SceneFile {
public:
    explicit SceneFile(const std::filesystem::path& path) {
        for (const std::string& line : split(read_text(path), '\n')) {
            std::string& value = values_[line.substr(0, line.find('='))];
            value.append(value.empty() ? "" : ",").append(line.substr(line.find('=') + 1));
        }
    }

    std::string word(const std::string& key) const { return values_.contains(key) ? values_.at(key) : ""; }

    std::vector<float> numbers(const std::string& key) const {
        std::vector<float> all;
        for (const std::string& part : split(word(key), ',')) all.push_back(std::stof(part));
        return all;
    }

    float number(const std::string& key, float absent) const {
        return word(key).empty() ? absent : numbers(key)[0];
    }
    Vec3 vector(const std::string& key, Vec3 absent = {}) const {
        return word(key).empty() ? absent : Vec3{numbers(key)[0], numbers(key)[1], numbers(key)[2]};
    }

    std::vector<Rgba> colors(const std::string& key) const {
        const std::vector<float> parts = numbers(key);
        std::vector<Rgba> all(parts.size() / 4);
        for (std::size_t i = 0; i < parts.size(); ++i)
            all[i / 4][i % 4] = static_cast<std::uint8_t>(parts[i]);
        return all;
    }

    int choice(const std::string& key, const std::vector<std::string>& words) const {
        return static_cast<int>((std::ranges::find(words, word(key)) - words.begin()) % std::ssize(words));
    }

private:
    std::map<std::string, std::string> values_;
};

StockEffect effect_of(const SceneFile& scene) {
    StockEffect effect;
    xna::Material& material = effect.material;
    material.kind = static_cast<xna::MaterialKind>(
        1 + scene.choice("effect", {"BasicEffect", "SkinnedEffect", "DualTextureEffect",
                                    "EnvironmentMapEffect", "AlphaTestEffect"}));
    material.diffuse = scene.vector("diffusecolor", {1, 1, 1});
    material.vertex_color = scene.word("vertexcolor") == "true";
    material.weights_per_vertex = static_cast<int>(scene.number("weightspervertex", 4));
    material.environment_amount = scene.number("environmentmapamount", 1);
    material.fresnel_factor = scene.number("fresnelfactor", 1);
    material.alpha_function = scene.choice("alphafunction", {"Always", "Never", "Less", "LessEqual", "Equal",
                                                             "GreaterEqual", "Greater", "NotEqual"});
    material.reference_alpha = static_cast<std::uint32_t>(scene.number("referencealpha", 0));
    if (scene.word("texture") == "true")
        effect.texture =
            texture_of(static_cast<int>(scene.number("texturewidth", 1)), scene.colors("texturepixel"));
    if (scene.word("texture2") == "true")
        effect.second_texture = texture_of(1, scene.colors("texture2pixel"));
    if (scene.word("environmentmap") == "true")
        effect.second_texture = cube_of(std::vector(6, scene.colors("environmentmappixel")[0]));
    effect.is_lit = scene.word("lighting") == "true";
    effect.lights_pixels = scene.word("preferpixellighting") == "true";
    effect.ambient = scene.vector("ambientcolor");
    if (scene.word("light0enabled") == "true")
        effect.lights[0] = {scene.vector("light0direction"), scene.vector("light0diffuse")};
    effect.has_fog = scene.word("fogenabled") == "true";
    effect.fog_color = scene.vector("fogcolor");
    effect.fog_start = scene.number("fogstart", 0);
    effect.fog_end = scene.number("fogend", 1);
    effect.bones.assign(2, xna::identity_matrix);
    std::ranges::copy(scene.vector("bone1translate"), &effect.bones[1][12]);
    return effect;
}

DrawCall vertices_of(const SceneFile& scene) {
    const std::string format = scene.word("vertexformat");
    const auto has = [&](const char* part) { return format.find(part) != std::string::npos; };
    std::vector<xna::VertexElement> elements{{0, VertexFormat::vector3, VertexUsage::position}};
    std::vector<float> numbers = scene.numbers("vertex");
    if (has("Normal")) elements.push_back({0, VertexFormat::vector3, VertexUsage::normal});
    if (has("Texture")) elements.push_back({0, VertexFormat::vector2, VertexUsage::texture_coordinate});
    if (has("Dual")) elements.push_back({0, VertexFormat::vector2, VertexUsage::texture_coordinate, 1});
    if (!has("Texture")) {
        elements.push_back({0, VertexFormat::vector4, VertexUsage::color});
        for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] /= i % 7 < 3 ? 1.0f : 255.0f;
    }
    if (has("Weights")) {
        const bool has_two = scene.number("weightspervertex", 4) == 2;
        for (const VertexUsage usage : {VertexUsage::blend_indices, VertexUsage::blend_weight})
            elements.push_back({0, has_two ? VertexFormat::vector2 : VertexFormat::single, usage});
        for (std::size_t i = 9; has_two && i < numbers.size(); i += 12) std::swap(numbers[i], numbers[i + 1]);
    }
    return call_of(elements, numbers,
                   scene.word("primitive") == "LineList" ? Primitive::line_list : Primitive::triangle_list);
}

TEST_F(Drawing, AllTwentyScenesAreWithinOneLevelOfRealXna) {
    if (!corpus()) GTEST_SKIP();
    int drawn = 0;
    for (const TableRow& row : read_table(*corpus() / "xna/expected/scenes.tsv")) {
        const std::string name = *corpus() / "xna/scenes" / row.at("scene");
        if (row.at("scene").starts_with("sprite")) continue;
        const SceneFile scene(name + ".scene");
        const RenderTarget target = target_of(256);
        target.clear(scene.colors("clearcolor")[0]);
        device.state() = {};
        device.state()[StateId::cull_mode] = scene.word("cullmode") == "CullClockwiseFace" ? 2 : 3;
        device.state().pixel.samplers[0] = {
            .address = {3, 3, 3}, .mag_filter = 1, .min_filter = 1, .mip_filter = 1};
        value_of(device.apply(effect_of(scene)));
        value_of(device.draw(target, vertices_of(scene)));
        EXPECT_EQ(value_of(compare_pictures(target.read(),
                                            value_of(decode_png(as_bytes(read_text(name + ".png")))), {1}))
                      .beyond_tolerance,
                  0)
            << name;
        ++drawn;
    }
    EXPECT_EQ(drawn, 20);
}

}  // namespace
}  // namespace urtext::testing

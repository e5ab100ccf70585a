#include "fuzz/target.hpp"
#include "support/effect_builder.hpp"
#include "support/folders.hpp"
#include "support/lzx_builder.hpp"
#include "support/results.hpp"
#include "support/xnb_builder.hpp"
#include "urtext/formats/export.hpp"
#include "urtext/formats/report.hpp"
#include "urtext/formats/summary.hpp"
#include "urtext/xna/assembly.hpp"
#include "urtext/xna/effect_instance.hpp"
#include "urtext/xna/glsl.hpp"

namespace urtext::testing {
namespace {

using namespace std::string_literals;

bool use_content(const std::string& name, const Blob& content, const xna::GameTypes& types = {}) {
    const Target target{name, content, name, value_of(Game::from_sources({}, {.types = types}))};
    if (!summary_of(target)) return false;
    survive(report_of(target));
    survive(export_target(target, {.scene = {.jobs = 1}}));
    return true;
}

/// The size in its header is put right, or nearly every change would end there.
Blob with_true_size(const Blob& input) {
    const std::string file(input.text());
    return exact_copy(file.size() < 10 ? file
                                       : with_value_at(file, 6, static_cast<std::uint32_t>(file.size())));
}

bool fuzz_shader(const Blob& input) {
    const Result<xna::GlslShader> glsl = xna::parse_shader(input).and_then([](const xna::Shader& shader) {
        survive(disassemble(shader));
        return translate(shader);
    });
    if (glsl) survive(to_program(*glsl, *glsl, xna::GlslDialect::es_300));
    return glsl.has_value();
}

bool fuzz_effect(const Blob& input) {
    if (!use_content("a.fxb", input)) return false;
    const auto effect = std::make_shared<const xna::Effect>(xna::parse_effect(input).value_or(xna::Effect()));
    const xna::EffectInstance instance(effect);
    xna::DeviceState state;
    for (std::size_t technique = 0; technique < effect->techniques.size(); ++technique) {
        for (std::size_t pass = 0; pass < effect->techniques[technique].passes.size(); ++pass)
            survive(instance.apply(technique, pass, state));
    }
    return true;
}

std::vector<std::string> asset_seeds() {
    std::vector<std::string> seeds;
    const auto add = [&](const auto& root) {
        XnbBuilder builder;
        const std::string content = root(builder);
        seeds.push_back(content.starts_with("XNB") ? content : builder.file(content));
    };
    add([](XnbBuilder& b) { return model_xnb(b); });
    add([](XnbBuilder& b) { return model_xnb(b, {.material = sample_material(b, "lit", "sky")}); });
    add([](XnbBuilder&) { return texture_xnb(4, 4, 4, "12345678"); });
    add([](XnbBuilder& b) {
        return b.id("TextureCubeReader") + bytes_of(0, 1, 1) + sized("aaaa") + sized("bbbb") + sized("cccc") +
               sized("dddd") + sized("eeee") + sized("ffff");
    });
    add([](XnbBuilder& b) { return b.id("Texture3DReader") + bytes_of(12, 1, 1, 2, 1) + sized("ab"); });
    add([](XnbBuilder& b) { return b.id("ListReader`1[[System.Int32]]") + bytes_of(2, 7, 8); });
    add([](XnbBuilder& b) {
        const std::string head = b.id("DictionaryReader`2[[System.String],[System.Object]]") + bytes_of(1);
        const std::string key = b.text("key");
        return head + key + b.id("CurveReader") + bytes_of(0, 1, 1, 0.f, 1.f, 2.f, 3.f, 0);
    });
    add([](XnbBuilder& b) {
        std::string font = b.id("SpriteFontReader");
        font += b.id("Texture2DReader") + bytes_of(0, 1, 1, 1) + sized("rgba");
        for (int i = 0; i < 2; ++i)
            font += b.id("ListReader`1[[Microsoft.Xna.Framework.Rectangle]]") + bytes_of(1, 0, 0, 1, 1);
        font += b.id("ListReader`1[[System.Char]]") + bytes_of(1) + "\xc3\xa9" + bytes_of(9, 1.f);
        return font + b.id("ListReader`1[[Microsoft.Xna.Framework.Vector3]]") +
               bytes_of(1, 0.f, 1.f, 0.f, true, 'a');
    });
    add([](XnbBuilder& b) {
        const std::string head = b.id("SongReader") + counted("a.wma");
        return head + b.id("Int32Reader") + bytes_of(9);
    });
    for (const char* effect : {"Skinned", "DualTexture", "EnvironmentMap", "AlphaTest"})
        add([&](XnbBuilder& b) { return b.id(effect + "EffectReader"s) + std::string(60, '\0'); });
    add([](XnbBuilder& b) {
        b.platform = 'x';
        return model_xnb(b);
    });
    for (const std::uint16_t encoding : std::array<std::uint16_t, 3>{1, 2, 0x11}) {
        add([&](XnbBuilder& b) {
            const auto bits = static_cast<std::uint16_t>(encoding == 1 ? 16 : 4);
            return b.id("SoundEffectReader") +
                   sized(bytes_of(encoding, std::uint16_t{1}, 8000, 16000, std::uint16_t{12}, bits,
                                  std::uint16_t{0})) +
                   sized(std::string(24, '\1')) + bytes_of(0, 4, 1);
        });
    }
    return seeds;
}

std::string reflective_reader(const std::string& type) {
    return "ReflectiveReader`1[[" + type + ", Game]]";
}

std::string skinned_model_seed() {
    XnbBuilder b;
    const auto matrices = [&] {
        return b.id("ListReader`1[[Microsoft.Xna.Framework.Matrix]]") +
               bytes_of(2, xna::identity_matrix, xna::identity_matrix);
    };
    std::string tag = b.id(reflective_reader("SkinnedModel.SkinningData"));
    tag += b.id("DictionaryReader`2[[System.String],[SkinnedModel.AnimationClip]]") + bytes_of(1);
    tag += b.text("walk");
    tag += b.id(reflective_reader("SkinnedModel.AnimationClip")) + bytes_of(std::int64_t{9'000'000});
    tag += b.id("ListReader`1[[SkinnedModel.Keyframe]]") + bytes_of(2);
    for (const std::int64_t ticks : {0, 5'000'000})
        tag += b.id(reflective_reader("SkinnedModel.Keyframe")) + bytes_of(1, ticks, xna::identity_matrix);
    tag += matrices();
    tag += matrices();
    tag += b.id("ListReader`1[[System.Int32]]") + bytes_of(2, -1, 0);
    const std::string vertex = bytes_of(0.f, 1.f, 0.f, 1, 1.f, 0.f, 0.f, 0.f);
    return model_xnb(b, {.declaration = bytes_of(32, 3, 0, 2, 0, 0, 12, 5, 6, 0, 16, 3, 7, 0),
                         .vertices = vertex + vertex + vertex,
                         .tag = tag});
}

/// A schema, a NUL and a file.
std::string typed_seed() {
    XnbBuilder b;
    std::string root = b.id(reflective_reader("Game.Imp"));
    root += b.text("imp") + bytes_of('\2', '\1', true, 1.5f) + counted("bare");
    root += b.id("ArrayReader`1[[Game.Drop, Game]]") + bytes_of(1, 7, 0.5f);
    return "class Game.Thing { string Name } enum Game.Temper : byte struct Game.Drop { int a; float b }\n"
           "class Game.Imp : Thing { Temper Mood; shared object Leader; float? Speed; bare string b; Drop[] Drops }\0"s +
           b.file(root, {b.text("shared")});
}

bool fuzz_typed_content(const Blob& input) {
    const std::size_t end = input.text().find('\0');
    xna::GameTypes types;
    return end != std::string_view::npos && types.add_schema(input.text().substr(0, end)) &&
           use_content("a.xnb", with_true_size(input.share(input.bytes().subspan(end + 1))), types);
}

std::string names_seed(const std::string& signature, const std::string& counts, std::size_t offsets) {
    std::string bank = signature + bytes_of(std::uint16_t{46}) + std::string(13, '\0') + counts;
    bank.resize(offsets);
    for (int part = 0; part < 10; ++part) bank += bytes_of(140);
    bank.resize(140);
    return bank + "one\0two\0"s + std::string(64, '\0');
}

std::vector<std::string> compressed_seeds() {
    const std::string payload = texture_xnb(0, 16, 16, lzx_sample(1024, 4)).substr(10);
    std::vector<std::string> seeds;
    for (const LzxPlan& plan : lzx_plans())
        seeds.push_back(
            xnb_file(bytes_of(static_cast<std::uint32_t>(payload.size())) + compress_lzx(payload, plan),
                     xna::Header::lzx));
    return seeds;
}

std::string wave_bank_seed() {
    return "WBND" + bytes_of(46, 44, 52, 96, 148, 8, 0, 0, 156, 8, 164, 6, 0x30000, 2) + "Bank" +
           std::string(60, '\0') + bytes_of(4, 4, 4, 1U << 31 | 8000 << 5 | 1 << 2, 0, 0, 2U << 21, 1) +
           "one\0two\0\1\0--\2\0"s;
}

}  // namespace

void add_xna_targets(FuzzTargets& targets) {
    BuiltEffect for_xbox = sample_effect();
    for_xbox.is_big_endian = true;
    targets.push_back({"xnb", asset_seeds(),
                       [](const Blob& input) { return use_content("a.xnb", with_true_size(input)); }});
    targets.push_back({"skinned_xnb", {skinned_model_seed()}, targets.back().run});
    targets.push_back({"typed_xnb", {typed_seed()}, fuzz_typed_content});
    targets.push_back({"lzx", compressed_seeds(), [](const Blob& input) {
                           return xna::parse_container(with_true_size(input)).has_value();
                       }});
    targets.push_back({"effect", {build_effect(sample_effect()), build_effect(for_xbox)}, fuzz_effect});
    targets.push_back({"direct3d_shader",
                       {bytes_of(0xffff0104, 64, 0x80070000, 0xb0e40000, 66, 0x800f0001, 0xb0e40000, 2,
                                 0x800f0000, 0x80e40000, 0xa0e40005, 0xffff),
                        bytes_of(0xfffe0300, 0x0200001f, 0x80000000, 0xe00f0000, 0x01000026, 0xf0e40000,
                                 0x02000001, 0xe00f0000, 0xa0e40000, 39, 0xffff)},
                       fuzz_shader});
    targets.push_back(
        {"schema",
         {read_text(source_folder() / "examples/xna/samples.schema"),
          read_text(source_folder() / "examples/xna/aether.schema")},
         [](const Blob& input) { return xna::GameTypes().add_schema(input.text()).has_value(); }});
    targets.push_back({"xact",
                       {wave_bank_seed(), names_seed("SDBK", bytes_of(0x10001, 0, 1), 34),
                        names_seed("XGSF", bytes_of(0x10001), 33)},
                       [](const Blob& input) { return use_content("a.xwb", input); }});
}

}  // namespace urtext::testing

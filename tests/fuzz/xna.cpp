#include "fuzz/target.hpp"
#include "support/effect_builder.hpp"
#include "support/folders.hpp"
#include "support/lzx_builder.hpp"
#include "support/results.hpp"
#include "support/xna_samples.hpp"
#include "urtext/audio/sound.hpp"
#include "urtext/formats/export.hpp"
#include "urtext/formats/report.hpp"
#include "urtext/formats/summary.hpp"
#include "urtext/xna/assembly.hpp"
#include "urtext/xna/effect_instance.hpp"
#include "urtext/xna/glsl.hpp"
#include "urtext/xna/packing.hpp"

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

std::map<std::string, Blob> files_of(const xna::Unpacked& unpacked) {
    std::map<std::string, Blob> files{{"a.json", unpacked.json}};
    for (const auto& [name, content] : unpacked.files) files.emplace(name, content);
    return files;
}

Result<xna::Packed> packed_from(const Blob& json, const std::map<std::string, Blob>& files) {
    return xna::pack(json, "a.json", [&](const std::string& name) -> Result<Blob> {
        if (files.contains(name)) return files.at(name);
        return tl::unexpected(Error{ErrorCode::not_found, Place{name}, "no such file"});
    });
}

bool use_xnb(const Blob& file, const xna::GameTypes& types = {}) {
    if (!use_content("a.xnb", file, types)) return false;
    const Result<xna::Container> container = xna::parse_container(file);
    const Result<xna::Unpacked> unpacked = container.and_then(
        [&](const xna::Container& parsed) { return xna::unpack(parsed, {}, {"a", types}); });
    if (unpacked)
        insist(value_of(xna::parse_container(value_of(packed_from(unpacked->json, files_of(*unpacked))).file))
                       .payload.text() == container->payload.text(),
               "an asset that was not edited has the same payload");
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
           use_xnb(with_true_size(input.share(input.bytes().subspan(end + 1))), types);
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

/// Each JSON is changed, and finds the files of its own seed by their names.
FuzzTarget json_target() {
    std::vector<std::string> assets = sample_assets();
    assets.push_back(skinned_model_xnb());
    std::vector<std::string> seeds;
    std::map<std::string, Blob> files;
    for (const std::string& asset : assets) {
        const xna::Unpacked unpacked = value_of(xna::unpack(value_of(xna::parse_container(exact_copy(asset))),
                                                            {}, {std::to_string(seeds.size())}));
        seeds.emplace_back(unpacked.json.text());
        files.merge(files_of(unpacked));
    }
    for (const char* name : {"all.png", "all.wav"})
        files.emplace(name, exact_copy(read_text(own_data("stored/0.2") / name)));
    seeds.push_back(read_text(own_data("stored/0.2/all.json")));
    seeds.push_back(read_text(own_data("cases/xna/edited_dictionary.json")));
    seeds.push_back(xnbcli_json("Texture2DReader", R"({"format": 4, "levels": "all", "export": "2.png"})"));
    return {"xnb_json", seeds, [files](const Blob& input) { return packed_from(input, files).has_value(); }};
}

bool fuzz_wav(const Blob& input) {
    for (const char* encoding : {"PCM8", "Float32", "MS-ADPCM", "IMA-ADPCM", "XMA2"})
        survive(
            packed_from(exact_copy(xnbcli_json("SoundEffectReader",
                                               R"({"export": "a.wav", "encoding": ")"s + encoding + "\"}")),
                        {{"a.wav", input}}));
    return xna::pack(input, "a.wav", {}).has_value();
}

std::vector<std::string> wav_seeds() {
    const Blob samples = exact_copy(lzx_sample(96, 1));
    std::vector<std::string> seeds;
    for (const Sound& sound : {Sound{SoundEncoding::pcm, 2, 8000, 6, 24, {}, samples, 1, 2},
                               Sound{SoundEncoding::floating, 1, 8000, 4, 32, {}, samples}})
        seeds.emplace_back(value_of(encode_wav(sound)).text());
    for (const auto encoding : {SoundEncoding::xma2, SoundEncoding::wma, static_cast<SoundEncoding>(0xfffe)})
        seeds.emplace_back(value_of(encode_riff({encoding, 1, 8000, 2, 16,
                                                 exact_copy(bytes_of(0, 1 << 16, 9, 0, 0, 0, 0, 0, 0)),
                                                 samples, 0, 0, 0, samples}))
                               .text());
    return seeds;
}

bool fuzz_assembly(const Blob& input) {
    xna::GameTypes types;
    if (!types.add_assemblies(std::array{xna::TypeSource{"a.dll", input}})) return false;
    survive(xna::GameTypes().add_schema(types.schema()));
    return true;
}

}  // namespace

void add_xna_targets(FuzzTargets& targets) {
    BuiltEffect for_xbox = sample_effect();
    for_xbox.is_big_endian = true;
    targets.push_back(
        {"xnb", sample_assets(), [](const Blob& input) { return use_xnb(with_true_size(input)); }});
    targets.push_back(
        {"skinned_xnb", {skinned_model_xnb(), skinned_model_xnb("Own", true)}, targets.back().run});
    targets.push_back({"typed_xnb", {typed_seed()}, fuzz_typed_content});
    targets.push_back({"lzx", compressed_seeds(), [](const Blob& input) {
                           return xna::parse_container(with_true_size(input)).has_value();
                       }});
    targets.push_back({"effect", {build_effect(sample_effect()), build_effect(for_xbox)}, fuzz_effect});
    targets.push_back(
        {"mgfx",
         {monogame_effect(10), monogame_effect(5, 1), monogame_effect(9), monogame_effect(11, 1)},
         [](const Blob& input) { return use_content("a.mgfxo", input); }});
    targets.push_back(json_target());
    targets.push_back({"wav", wav_seeds(), fuzz_wav});
    targets.push_back({"dotnet_assembly", {read_text(own_data("xna/Rules.dll"))}, fuzz_assembly});
    targets.push_back({"direct3d_shader",
                       {bytes_of(0xffff0104, 64, 0x80070000, 0xb0e40000, 66, 0x800f0001, 0xb0e40000, 2,
                                 0x800f0000, 0x80e40000, 0xa0e40005, 0xffff),
                        bytes_of(0xfffe0300, 0x0200001f, 0x80000000, 0xe00f0000, 0x01000026, 0xf0e40000,
                                 0x02000001, 0xe00f0000, 0xa0e40000, 39, 0xffff)},
                       fuzz_shader});
    targets.push_back(
        {"schema",
         {read_text(source_folder() / "examples/xna/samples.schema"),
          read_text(source_folder() / "examples/xna/aether.schema"), read_text(own_data("xna/Rules.schema"))},
         [](const Blob& input) { return xna::GameTypes().add_schema(input.text()).has_value(); }});
    targets.push_back({"xact",
                       {wave_bank_seed(), wave_bank(2, 1), wave_bank(1, 3), sound_bank(),
                        names_seed("XGSF", bytes_of(0x10001), 33)},
                       [](const Blob& input) { return use_content("a.xwb", input); }});
}

}  // namespace urtext::testing

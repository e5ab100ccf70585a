#include "urtext/xna/xact.hpp"

#include "formats/format.hpp"

namespace urtext::formats {
namespace {

std::string_view encoding_name(SoundEncoding encoding) {
    if (encoding == SoundEncoding::pcm) return "PCM";
    if (encoding == SoundEncoding::ms_adpcm) return "ADPCM";
    return encoding == SoundEncoding::wma ? "WMA" : "XMA";
}

struct XactFile : Document {
    using Document::Document;

    void export_to(Exporter& exporter) override { exporter.add_json(to_indented_json(summary())); }
};

struct WaveBankFile : XactFile {
    using XactFile::XactFile;

    Record summary() override {
        List waves;
        for (const auto& [name, frames, sound] : bank.waves) {
            waves.emplace_back(Record{{"name", name},
                                      {"tag", encoding_name(sound.encoding)},
                                      {"channels", sound.channels},
                                      {"rate", sound.rate},
                                      {"frames", frames},
                                      {"loop_start", sound.loop_start},
                                      {"loop_length", sound.loop_length}});
        }
        return {{"name", bank.name}, {"waves", std::move(waves)}};
    }

    void export_to(Exporter& exporter) override {
        for (std::size_t i = 0; const xna::WaveBank::Wave& wave : bank.waves)
            exporter.add_sound(fmt::format("{}{}{}", i++, wave.name.empty() ? "" : "-", wave.name),
                               wave.sound);
        XactFile::export_to(exporter);
    }

    const xna::WaveBank bank = unwrap(xna::parse_wave_bank(target.content, target.name));
};

struct SoundBankFile : XactFile {
    using XactFile::XactFile;

    Record summary() override {
        return {{"name", bank.name},
                {"wave_banks", to_list(bank.wave_banks)},
                {"simple_cues", bank.simple_cues},
                {"complex_cues", bank.complex_cues},
                {"cues", to_list(bank.cues)}};
    }

    const xna::SoundBank bank = unwrap(xna::parse_sound_bank(target.content.bytes(), target.name));
};

struct AudioSettingsFile : XactFile {
    using XactFile::XactFile;

    Record summary() override {
        return {{"categories", to_list(settings.categories)}, {"variables", to_list(settings.variables)}};
    }

    const xna::AudioSettings settings =
        unwrap(xna::parse_audio_settings(target.content.bytes(), target.name));
};

template <char... Letters>
bool starts_either_way(std::string_view content) {
    const std::string signature{Letters...};
    return content.starts_with(signature) ||
           content.starts_with(std::string(signature.rbegin(), signature.rend()));
}

}  // namespace

extern const Format xna_wave_bank{
    "xact-waves",         ".xwb", "xna", Category::media, starts_either_way<'W', 'B', 'N', 'D'>,
    open_as<WaveBankFile>};
extern const Format xna_sound_bank{
    "xact-sounds",         ".xsb", "xna", Category::media, starts_either_way<'S', 'D', 'B', 'K'>,
    open_as<SoundBankFile>};
extern const Format xna_audio_settings{
    "xact-settings",           ".xgs", "xna", Category::media, starts_either_way<'X', 'G', 'S', 'F'>,
    open_as<AudioSettingsFile>};

}  // namespace urtext::formats

#include "formats/exporter.hpp"
#include "urtext/xna/xact.hpp"

namespace urtext::formats {
namespace {

std::string_view encoding_name(SoundEncoding encoding) {
    if (encoding == SoundEncoding::pcm) return "PCM";
    if (encoding == SoundEncoding::ms_adpcm) return "ADPCM";
    return encoding == SoundEncoding::wma ? "WMA" : "XMA";
}

Record wave_bank_fields(const xna::WaveBank& bank) {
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

Summary summarise_wave_bank(const Target& target) {
    return {wave_bank_fields(unwrap(xna::parse_wave_bank(target.content, target.name)))};
}

Export export_wave_bank(const Target& target, const ExportOptions& options) {
    const xna::WaveBank bank = unwrap(xna::parse_wave_bank(target.content, target.name));
    Exporter exporter(target, options);
    for (std::size_t i = 0; const xna::WaveBank::Wave& wave : bank.waves)
        exporter.add_sound(fmt::format("{}{}{}", i++, wave.name.empty() ? "" : "-", wave.name), wave.sound);
    exporter.add_json(wave_bank_fields(bank));
    return exporter.finish();
}

Summary summarise_sound_bank(const Target& target) {
    const xna::SoundBank bank = unwrap(xna::parse_sound_bank(target.content.bytes(), target.name));
    return {{{"name", bank.name},
             {"wave_banks", to_list(bank.wave_banks)},
             {"simple_cues", bank.simple_cues},
             {"complex_cues", bank.complex_cues},
             {"cues", to_list(bank.cues)}}};
}

Summary summarise_audio_settings(const Target& target) {
    const xna::AudioSettings settings =
        unwrap(xna::parse_audio_settings(target.content.bytes(), target.name));
    return {{{"categories", to_list(settings.categories)}, {"variables", to_list(settings.variables)}}};
}

template <auto Summarise>
Export export_summary(const Target& target, const ExportOptions& options) {
    Exporter exporter(target, options);
    exporter.add_json(Summarise(target).fields);
    return exporter.finish();
}

template <char... Letters>
bool starts_either_way(std::string_view content) {
    const std::string signature{Letters...};
    return content.starts_with(signature) ||
           content.starts_with(std::string(signature.rbegin(), signature.rend()));
}

}  // namespace

const Format xna_wave_bank{"xact-waves",        ".xwb",  starts_either_way<'W', 'B', 'N', 'D'>,
                           summarise_wave_bank, nullptr, export_wave_bank};
const Format xna_sound_bank{"xact-sounds",        ".xsb",  starts_either_way<'S', 'D', 'B', 'K'>,
                            summarise_sound_bank, nullptr, export_summary<summarise_sound_bank>};
const Format xna_audio_settings{"xact-settings",          ".xgs",  starts_either_way<'X', 'G', 'S', 'F'>,
                                summarise_audio_settings, nullptr, export_summary<summarise_audio_settings>};

}  // namespace urtext::formats

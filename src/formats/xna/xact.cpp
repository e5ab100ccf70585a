#include "core/typed_text.hpp"
#include "formats/format.hpp"
#include "formats/xna/bank_index.hpp"
#include "formats/xna/content_folder.hpp"

namespace urtext::formats {
namespace {

std::string_view encoding_name(SoundEncoding encoding) {
    if (encoding == SoundEncoding::pcm) return "PCM";
    if (encoding == SoundEncoding::ms_adpcm) return "ADPCM";
    return encoding == SoundEncoding::xma2 ? "XMA" : "WMA";
}

struct XactFile : Document {
    using Document::Document;

    void export_to(Exporter& exporter) override { exporter.add_json(to_indented_json(summary())); }

protected:
    /// A bank that lies in no content folder may lie anywhere, and all below that is not searched for it.
    bool is_in_game() const {
        const std::optional<std::filesystem::path> file = path_on_disk(target);
        return !file || content_folder(*file, target.game);
    }

    std::filesystem::path game_folder(const std::filesystem::path& file) override {
        return content_folder(file, target.game).value_or(file.parent_path());
    }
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
        const std::vector<std::string> cues = names_of_cues();
        for (std::size_t i = 0; i < bank.waves.size(); ++i) {
            const std::string& name = cues[i].empty() ? bank.waves[i].name : cues[i];
            exporter.add_sound(fmt::format("{}{}{}", i, name.empty() ? "" : "-", name), bank.waves[i].sound);
        }
        XactFile::export_to(exporter);
    }

    /// For each wave, the cue that plays it and the fewest others.
    std::vector<std::string> names_of_cues() {
        constexpr std::size_t longest_cue = 100;  // So that it fits in a file's name.
        std::vector<std::string> names(bank.waves.size());
        std::vector<std::size_t> fewest(bank.waves.size(), SIZE_MAX);
        for (const IndexedSoundBank* const near : sound_banks_near(placed(), is_in_game())) {
            const xna::SoundBank& sounds = near->bank;
            if (std::ranges::count(sounds.wave_banks, bank.name) == 0) continue;
            for (std::size_t cue = 0; cue < sounds.cues.size(); ++cue) {
                for (const auto& [owner, number] : sounds.waves[cue]) {
                    if (sounds.wave_banks[owner] != bank.name || number >= names.size() ||
                        sounds.waves[cue].size() >= fewest[number])
                        continue;
                    names[number] = sounds.cues[cue].substr(0, longest_cue);
                    fewest[number] = sounds.waves[cue].size();
                }
            }
            // A bank that lies further off may be another build's, so it names only what is left.
            for (std::size_t i = 0; i < names.size(); ++i) fewest[i] = names[i].empty() ? SIZE_MAX : 0;
        }
        return names;
    }

    const xna::WaveBank bank = unwrap(xna::parse_wave_bank(target.content, target.name));
};

struct SoundBankFile : XactFile {
    using XactFile::XactFile;

    Record summary() override {
        List played;
        for (const std::vector<xna::SoundBank::Wave>& waves : bank.waves) {
            List of_cue;
            for (const auto& [owner, number] : waves)
                of_cue.emplace_back(Record{{"bank", bank.wave_banks[owner]}, {"wave", number}});
            played.emplace_back(std::move(of_cue));
        }
        return {{"name", bank.name},
                {"wave_banks", to_list(bank.wave_banks)},
                {"simple_cues", bank.simple_cues},
                {"complex_cues", bank.complex_cues},
                {"cues", to_list(bank.cues)},
                {"cue_waves", std::move(played)}};
    }

    std::optional<std::vector<Dependency>> dependencies() override {
        std::vector<Dependency> needs;
        for (const IndexedWaveBank* const found : wave_banks()) {
            Dependency& need = needs.emplace_back(Dependency{"wave bank", bank.wave_banks[needs.size()]});
            if (found != nullptr)
                std::tie(need.file, need.loose_name) = std::pair(found->file, found->file.name);
        }
        return needs;
    }

    bool check(Extent extent) override {
        Document::check(extent);
        std::vector<std::size_t> wave_counts;
        for (const IndexedWaveBank* const found : wave_banks())
            wave_counts.push_back(found != nullptr ? found->wave_count.value_or(SIZE_MAX) : SIZE_MAX);
        for (std::size_t cue = 0; cue < bank.waves.size(); ++cue) {
            const auto lacking = std::ranges::find_if(
                bank.waves[cue], [&](const auto& wave) { return wave.number >= wave_counts[wave.bank]; });
            if (lacking == bank.waves[cue].end()) continue;
            warnings.push_back(
                {Place{target.name},
                 fmt::format("the cue {} plays wave {} of the bank {}, which has only {}",
                             bank.cues.empty() ? std::to_string(cue) : quote(bank.cues[cue]), lacking->number,
                             quote(bank.wave_banks[lacking->bank]), wave_counts[lacking->bank]),
                 Code::missing_dependency, bank.wave_banks[lacking->bank]});
        }
        return false;
    }

    /// For each that it names, or null.
    std::vector<const IndexedWaveBank*> wave_banks() {
        const std::vector<const IndexedWaveBank*> near = wave_banks_near(placed(), is_in_game());
        std::vector<const IndexedWaveBank*> named;
        for (const std::string& name : bank.wave_banks) {
            const auto found = std::ranges::find(near, name, &IndexedWaveBank::name);
            named.push_back(found == near.end() ? nullptr : *found);
        }
        return named;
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

#include "formats/xna/bank_index.hpp"

#include "core/unless_broken.hpp"
#include "files/names.hpp"
#include "formats/engine.hpp"

namespace urtext::formats {
namespace {

Listing files_ending_in(const SearchPath& files, std::string_view extension, bool is_deep) {
    Listing found = is_deep ? files.list(fmt::format("*{}", extension)) : Listing();
    require_readable(found.warnings);
    if (is_deep) return found;
    std::vector<std::string> names = unwrap(files.mounts()[0].source->list(""));
    std::ranges::sort(names);
    for (const std::string& name : names) {
        const std::optional<FoundFile> file =
            has_extension_among(name, extension) ? files.find_if_any(name) : std::nullopt;
        if (file) found.push_back(*file);
    }
    return found;
}

template <class Bank>
std::vector<const Bank*> banks_near(const Target& placed, std::string_view extension, bool is_deep,
                                    const auto& read_bank) {
    const auto read_all = [&] {
        std::vector<Bank> banks;
        for (const FoundFile& file : files_ending_in(placed.game.files(), extension, is_deep))
            banks.push_back(read_bank(file, unwrap(read_file(file))));
        return banks;
    };
    std::vector<const Bank*> near;
    for (const Bank& bank : GameState::of(placed.game).shared<std::vector<Bank>>(read_all))
        near.push_back(&bank);
    const auto folder_of = [](const std::string& name) { return fold_name(folders_of(name)); };
    std::ranges::stable_partition(
        near, [&](const Bank* bank) { return folder_of(bank->file.name) == folder_of(placed.name_in_game); });
    return near;
}

}  // namespace

std::vector<const IndexedWaveBank*> wave_banks_near(const Target& placed, bool is_deep) {
    return banks_near<IndexedWaveBank>(
        placed, ".xwb", is_deep, [](const FoundFile& file, const Blob& content) {
            const std::optional<xna::WaveBank> bank = unless_broken(xna::parse_wave_bank(content));
            return bank ? IndexedWaveBank{file, bank->name, bank->waves.size()}
                        : IndexedWaveBank{file, std::string(stem_of(file.name)), {}};
        });
}

std::vector<const IndexedSoundBank*> sound_banks_near(const Target& placed, bool is_deep) {
    return banks_near<IndexedSoundBank>(
        placed, ".xsb", is_deep, [](const FoundFile& file, const Blob& content) {
            return IndexedSoundBank{
                file, unless_broken(xna::parse_sound_bank(content.bytes())).value_or(xna::SoundBank())};
        });
}

}  // namespace urtext::formats

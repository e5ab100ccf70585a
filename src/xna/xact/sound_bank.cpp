#include "urtext/xna/xact.hpp"
#include "xna/xact/bank_reader.hpp"

namespace urtext::xna {
namespace {

// After the signature: two versions, a checksum, a time and a platform.
constexpr std::size_t counts_offset = 19;

// By its number in the list of offsets that starts at `list`. False if the bank has no such part.
bool seek_part(BankReader& bank, std::size_t list, std::size_t number) {
    bank.seek(list + 4 * number, "offsets");
    const auto offset = bank.read<std::uint32_t>("offset");
    if (offset != UINT32_MAX) bank.seek(offset, "names");
    return offset != UINT32_MAX;
}

}  // namespace

Result<SoundBank> parse_sound_bank(Bytes bytes, std::string_view name) {
    return guarded(name, [&] {
        constexpr std::size_t offsets = 34;
        BankReader bank(bytes, "SDBK");
        bank.check_version<std::uint16_t>();
        bank.seek(counts_offset, "counts");
        SoundBank read{.simple_cues = bank.read<std::uint16_t>("number of simple cues"),
                       .complex_cues = bank.read<std::uint16_t>("number of complex cues")};
        bank.take(4, "counts");
        const std::size_t wave_banks = bank.read<std::uint8_t>("number of wave banks");
        bank.seek(offsets + 40, "name");
        read.name = bank.read_name(64);
        if (seek_part(bank, offsets, 2)) read.cues = bank.read_names(read.simple_cues + read.complex_cues);
        for (const bool has_names = seek_part(bank, offsets, 6);
             has_names && read.wave_banks.size() < wave_banks;)
            read.wave_banks.push_back(bank.read_name(64));
        return read;
    });
}

Result<AudioSettings> parse_audio_settings(Bytes bytes, std::string_view name) {
    return guarded(name, [&] {
        constexpr std::size_t offsets = 33;
        BankReader bank(bytes, "XGSF");
        bank.check_version<std::uint16_t>();
        bank.seek(counts_offset, "counts");
        const auto categories = bank.read<std::uint16_t>("number of categories");
        const auto variables = bank.read<std::uint16_t>("number of variables");
        AudioSettings read;
        if (seek_part(bank, offsets, 6)) read.categories = bank.read_names(categories);
        if (seek_part(bank, offsets, 7)) read.variables = bank.read_names(variables);
        return read;
    });
}

}  // namespace urtext::xna

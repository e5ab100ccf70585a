#include <set>

#include "core/work_budget.hpp"
#include "urtext/xna/xact.hpp"
#include "xna/xact/bank_reader.hpp"

namespace urtext::xna {
namespace {

// After the signature: two versions, a checksum, a time and a platform.
constexpr std::size_t counts_offset = 19;

// Seeks to entry `number` of the offset table at `list`. False if the bank has no such part.
bool seek_part(BankReader& bank, std::size_t list, std::size_t number) {
    bank.seek(list + std::uint64_t{4} * number, "offsets");
    const auto offset = bank.read<std::uint32_t>("offset");
    if (offset != UINT32_MAX) bank.seek(offset, "names");
    return offset != UINT32_MAX;
}

/// A cue plays a sound, or one of several sounds or waves. A sound plays a wave, or has tracks of events.
class CueReader {
public:
    CueReader(std::uint16_t version, std::size_t bank_count, WorkBudget& budget)
        : version_(version), bank_count_(bank_count), budget_(budget) {}

    std::vector<SoundBank::Wave> read(BankReader cue, bool is_complex) && {
        constexpr std::uint8_t plays_one_sound = 4;
        const bool has_variations =
            (cue.read<std::uint8_t>("cue's flags") & plays_one_sound) == 0 && is_complex;
        has_variations ? read_variations(followed(cue, "cue's variations"))
                       : read_sound(followed(cue, "cue's sound"));
        return std::move(waves_);
    }

private:
    BankReader followed(BankReader& in, std::string_view field) {
        budget_.spend(16, "steps for what cues share");
        const auto offset = in.read<std::uint32_t>(field);
        BankReader there = in;
        there.seek(offset, field);
        return there;
    }

    void read_wave(BankReader& in) {
        budget_.spend(16, "steps for what cues share");
        const Place place = in.place();
        const auto number = in.read<std::uint16_t>("wave's number");
        const auto bank = in.read<std::uint8_t>("wave's bank");
        if (bank >= bank_count_)
            malformed(place, "wave's bank: found {}, but there are {}", bank, bank_count_);
        if (seen_.emplace(bank, number).second) waves_.push_back({bank, number});
    }

    void read_variations(BankReader in) {
        const Place place = in.place();
        const auto heading = in.read<std::uint32_t>("variations");
        const std::uint32_t kind = heading >> 19 & 7;
        if (kind == 2 || kind > 4)
            malformed(place, "kind of variations: found {}, expected 0, 1, 3 or 4", kind);
        in.take(4, "variations");
        constexpr std::array<std::size_t, 5> weights_bytes{2, 2, 0, 12, 0};
        for (std::uint32_t left = heading & 0xffff; left > 0; --left) {
            kind % 2 == 0 ? read_wave(in) : read_sound(followed(in, "variation's sound"));
            in.take(weights_bytes[kind], "variation's weights");
        }
    }

    void read_sound(BankReader in) {
        const auto flags = in.read<std::uint8_t>("sound's flags");
        in.take(8, "sound");
        if ((flags & 1) == 0) return read_wave(in);
        const auto tracks = in.read<std::uint8_t>("number of tracks");
        // Its runtime parameters and its effects each start with their size.
        for (const int part : {0x0e, 0x10}) {
            if ((flags & part) != 0)
                in.take(std::max<std::size_t>(in.read<std::uint16_t>("size of a sound's part"), 2) - 2,
                        "sound's part");
        }
        for (int i = 0; i < tracks; ++i) {
            in.take(1, "track's volume");
            BankReader events = followed(in, "track's events");
            for (int left = events.read<std::uint8_t>("number of events"); left > 0; --left)
                read_event(events);
            if (version_ > 43) in.take(4, "track's filter");
        }
    }

    void read_play_event(BankReader& in, bool has_choice, bool varies_effects) {
        in.take(1, "event's flags");
        if (!has_choice) read_wave(in);
        in.take(varies_effects ? 29 : 5, "event");
        if (!has_choice) return;
        const auto heading = in.read<std::uint32_t>("number of an event's waves");
        in.take(4, "event");
        for (std::uint32_t left = heading & 0xffff; left > 0; --left) {
            read_wave(in);
            in.take(2, "wave's weights");
        }
    }

    void read_event(BankReader& in) {
        budget_.spend(16, "steps for what cues share");
        const Place place = in.place();
        const std::uint32_t kind = in.read<std::uint32_t>("event") & 0x1f;
        in.take(3, "event");
        if (kind == 1 || kind == 3 || kind == 4 || kind == 6)
            return read_play_event(in, kind % 3 == 0, kind >= 4);
        const bool repeats = kind >= 16;
        if (kind == 0) {
            in.take(1, "event that stops");
        } else if (kind == 7 || kind == 8 || kind == 16 || kind == 17) {
            const bool is_ramp = (in.read<std::uint8_t>("event's flags") & 1) != 0;
            in.take(repeats && !is_ramp ? 18 : 14, "event of pitch or volume");
        } else if (kind == 9 || kind == 18) {
            in.take(repeats ? 8 : 4, "marker");
        } else {
            malformed(place, "kind of event: found {}, which XACT does not have", kind);
        }
    }

    std::uint16_t version_;
    std::size_t bank_count_;
    WorkBudget& budget_;
    std::vector<SoundBank::Wave> waves_;
    std::set<std::pair<int, int>> seen_;
};

}  // namespace

Result<SoundBank> parse_sound_bank(Bytes bytes, std::string_view name) {
    return guarded(name, [&] {
        constexpr std::size_t offsets = 34;
        BankReader bank(bytes, "SDBK");
        const auto version = bank.read_version<std::uint16_t>();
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
        WorkBudget budget(bytes.size());
        for (const bool is_complex : {false, true}) {
            const std::size_t count = is_complex ? read.complex_cues : read.simple_cues;
            const bool has_table = count > 0 && seek_part(bank, offsets, is_complex ? 1 : 0);
            for (std::size_t i = 0; i < count; ++i) {
                std::vector<SoundBank::Wave>& waves = read.waves.emplace_back();
                if (!has_table) continue;
                waves = CueReader(version, read.wave_banks.size(), budget).read(bank, is_complex);
                bank.take(is_complex ? 15 : 5, "cue");
            }
        }
        return read;
    });
}

Result<AudioSettings> parse_audio_settings(Bytes bytes, std::string_view name) {
    return guarded(name, [&] {
        constexpr std::size_t offsets = 33;
        BankReader bank(bytes, "XGSF");
        bank.read_version<std::uint16_t>();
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

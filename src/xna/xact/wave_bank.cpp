#include "core/byte_order.hpp"
#include "core/work_budget.hpp"
#include "urtext/xna/xact.hpp"
#include "xna/xact/bank_reader.hpp"

namespace urtext::xna {
namespace {

Sound sound_of_format(std::uint32_t bits) {
    constexpr std::array encodings{SoundEncoding::pcm, SoundEncoding::xma2, SoundEncoding::ms_adpcm,
                                   SoundEncoding::wma};
    const std::uint32_t channels = bits >> 2 & 7;
    const std::uint32_t alignment = bits >> 23 & 0xff;
    Sound sound{encodings[bits & 3], static_cast<std::uint16_t>(channels), bits >> 5 & 0x3ffff,
                static_cast<std::uint16_t>(alignment), static_cast<std::uint16_t>(bits >> 31 != 0 ? 16 : 8)};
    if (sound.encoding == SoundEncoding::ms_adpcm) {
        sound.block_bytes = static_cast<std::uint16_t>((alignment + 22) * channels);
        sound.bits = 4;
    }
    return sound;
}

class WaveBankParser {
public:
    explicit WaveBankParser(const Blob& content)
        : content_(content), bank_(content.bytes(), "WBND"), budget_(content.size()) {}

    WaveBank parse() {
        bank_.check_version<std::uint32_t>();
        bank_.take(4, "header's version");
        for (Segment* segment : {&about_, &entries_, &seek_tables_, &names_, &samples_})
            *segment = {bank_.read<std::uint32_t>("segment's offset"),
                        bank_.read<std::uint32_t>("segment's size")};
        bank_.seek(about_.offset, "bank");
        const bool is_compact = (bank_.read<std::uint32_t>("bank's flags") & 0x20000) != 0;
        count_ = bank_.read<std::uint32_t>("number of waves");
        WaveBank read{bank_.read_name(64)};
        const Place place = bank_.place();
        const std::uint64_t entry_size = bank_.read<std::uint32_t>("size of an entry");
        const std::uint64_t name_size = bank_.read<std::uint32_t>("size of a name");
        if (entry_size < (is_compact ? 4 : 24))
            malformed(place, "size of an entry: found {}, expected {}", entry_size, is_compact ? 4 : 24);
        alignment_ = bank_.read<std::uint32_t>("alignment");
        if (is_compact) shared_format_ = bank_.read<std::uint32_t>("format of all waves");

        for (std::uint64_t i = 0; i < count_; ++i) {
            bank_.seek(entries_.offset + i * entry_size, "wave");
            WaveBank::Wave& wave = read.waves.emplace_back(is_compact ? compact_wave(i) : full_wave());
            if (names_.size == 0) continue;
            bank_.seek(names_.offset + i * name_size, "wave's name");
            wave.name = bank_.read_name(name_size);
        }
        return read;
    }

private:
    struct Segment {
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
    };

    WaveBank::Wave full_wave() {
        WaveBank::Wave wave{.frames = bank_.read<std::uint32_t>("wave's length") >> 4,
                            .sound = sound_of_format(bank_.read<std::uint32_t>("wave's format"))};
        const Segment samples{bank_.read<std::uint32_t>("wave's offset"),
                              bank_.read<std::uint32_t>("wave's size")};
        wave.sound.loop_start = bank_.read<std::uint32_t>("loop start");
        wave.sound.loop_length = bank_.read<std::uint32_t>("loop length");
        take_samples(samples, wave.sound);
        return wave;
    }

    // It gives only where it starts, and how far before the next one it ends.
    WaveBank::Wave compact_wave(std::uint64_t number) {
        const auto start_of = [&](std::uint32_t entry) { return (entry & 0x1fffff) * alignment_; };
        const auto entry = bank_.read<std::uint32_t>("wave");
        const std::uint64_t next =
            number + 1 < count_ ? start_of(bank_.read<std::uint32_t>("wave")) : samples_.size;
        if (next < start_of(entry) + (entry >> 21))
            malformed(bank_.place(), "wave {} ends before it starts", number);
        WaveBank::Wave wave{.sound = sound_of_format(shared_format_)};
        take_samples({start_of(entry), next - start_of(entry) - (entry >> 21)}, wave.sound);
        const Sound& sound = wave.sound;
        if (sound.channels > 0 && sound.encoding == SoundEncoding::pcm)
            wave.frames = static_cast<std::uint32_t>(sound.samples.size() * 8 / sound.bits / sound.channels);
        if (sound.channels > 0 && sound.encoding == SoundEncoding::ms_adpcm)
            wave.frames = static_cast<std::uint32_t>(sound.samples.size() / sound.block_bytes *
                                                     (2 * sound.block_bytes / sound.channels - 12));
        return wave;
    }

    void take_samples(const Segment& part, Sound& sound) {
        bank_.seek(samples_.offset + part.offset, "wave's samples");
        const Bytes samples = bank_.take(part.size, "wave's samples");
        budget_.spend(samples.size(), "bytes that waves share");
        const bool is_reversed =
            bank_.is_big_endian() && sound.encoding == SoundEncoding::pcm && sound.bits == 16;
        sound.samples = is_reversed ? with_words_reversed(samples, 2) : content_.share(samples);
    }

    const Blob& content_;
    BankReader bank_;
    WorkBudget budget_;
    Segment about_;
    Segment entries_;
    Segment seek_tables_;
    Segment names_;
    Segment samples_;
    std::uint64_t count_ = 0;
    std::uint64_t alignment_ = 0;
    std::uint32_t shared_format_ = 0;
};

}  // namespace

Result<WaveBank> parse_wave_bank(const Blob& content, std::string_view name) {
    return guarded(name, [&] { return WaveBankParser(content).parse(); });
}

}  // namespace urtext::xna

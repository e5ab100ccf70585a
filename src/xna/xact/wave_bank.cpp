#include "audio/wave_format.hpp"
#include "core/byte_order.hpp"
#include "core/sizes.hpp"
#include "core/work_budget.hpp"
#include "urtext/xna/xact.hpp"
#include "xna/xact/bank_reader.hpp"

namespace urtext::xna {
namespace {

/// For WMA the field of the alignment has two numbers in these tables.
void set_wma_rates(Sound& sound, std::uint32_t alignment) {
    constexpr auto block_sizes =
        std::to_array<std::uint16_t>({929, 1487, 1280, 2230, 8917, 8192, 4459, 5945, 2304, 1536, 1485, 1008,
                                      2731, 4096, 6827, 5462, 1280});
    constexpr auto bytes_per_second =
        std::to_array<std::uint32_t>({12000, 24000, 4000, 6000, 8000, 20000, 2500, 0});
    if (sound.bits == 16) sound.encoding = SoundEncoding::wma_pro;
    sound.bits = 16;
    sound.block_bytes = alignment % 32 < block_sizes.size() ? block_sizes[alignment % 32] : std::uint16_t{0};
    sound.bytes_per_second = bytes_per_second[alignment / 32];
}

/// A bank leaves out the format's extension, which a decoder needs.
void complete_xma2(Sound& sound, std::uint32_t frames) {
    constexpr std::uint32_t block_bytes = 1 << 16;
    constexpr std::array<std::uint32_t, 8> speakers{0, 0x4, 0x3, 0xb, 0x33, 0x3b, 0x3f, 0x70f};
    sound.bits = 16;
    sound.block_bytes = static_cast<std::uint16_t>(2 * sound.channels);
    sound.bytes_per_second =
        static_cast<std::uint32_t>(std::uint64_t{sound.rate} * sound.samples.size() / std::max(frames, 1U));
    sound.extension = xma2_extension(
        {static_cast<std::uint16_t>((sound.channels + 1) / 2), speakers[sound.channels], frames, block_bytes,
         static_cast<std::uint16_t>((sound.samples.size() + block_bytes - 1) / block_bytes)});
}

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
    if (sound.encoding == SoundEncoding::wma) set_wma_rates(sound, alignment);
    return sound;
}

class WaveBankParser {
public:
    explicit WaveBankParser(const Blob& content)
        : content_(content), bank_(content.bytes(), "WBND"), budget_(content.size()) {}

    WaveBank parse() {
        bank_.read_version<std::uint32_t>();
        bank_.take(4, "header's version");
        Segment about;
        Segment entries;
        Segment seek_tables;
        Segment names;
        for (Segment* segment : {&about, &entries, &seek_tables, &names, &samples_})
            *segment = {bank_.read<std::uint32_t>("segment's offset"),
                        bank_.read<std::uint32_t>("segment's size")};
        bank_.seek(about.offset, "bank");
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
            bank_.seek(entries.offset + i * entry_size, "wave");
            WaveBank::Wave& wave = read.waves.emplace_back(is_compact ? compact_wave(i) : full_wave());
            const SoundEncoding encoding = wave.sound.encoding;
            if (encoding == SoundEncoding::xma2) complete_xma2(wave.sound, wave.frames);
            if (undecoded_extension(encoding) == ".xwma" && seek_tables.size > 0)
                wave.sound.packet_ends = seek_table(seek_tables, i);
            if (names.size == 0) continue;
            bank_.seek(names.offset + i * name_size, "wave's name");
            wave.name = bank_.read_name(to_size(name_size));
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

    // A compact entry gives only the wave's start, and the gap between its end and the next wave.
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

    // The segment has an offset for each wave, and then the tables, each after its length.
    Blob seek_table(const Segment& tables, std::uint64_t number) {
        bank_.seek(tables.offset + 4 * number, "offset of a seek table");
        const auto offset = bank_.read<std::uint32_t>("offset of a seek table");
        if (offset == UINT32_MAX) return {};
        bank_.seek(tables.offset + 4 * count_ + offset, "seek table");
        const std::uint64_t length = bank_.read<std::uint32_t>("length of a seek table");
        const Bytes table = bank_.take(4 * length, "seek table");
        budget_.spend(table.size(), "bytes that waves share");
        return bank_.is_big_endian() ? with_words_reversed(table, 4) : content_.share(table);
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

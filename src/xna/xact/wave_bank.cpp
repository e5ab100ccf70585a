#include "core/byte_order.hpp"
#include "core/failure.hpp"
#include "core/reader.hpp"
#include "core/typed_text.hpp"
#include "core/work_budget.hpp"
#include "urtext/xna/xact.hpp"

namespace urtext::xna {
namespace {

/// A bank's signature tells its byte order: the Xbox 360's are reversed.
class BankReader {
public:
    BankReader(Bytes bytes, std::string_view signature) : file_(bytes), in_(bytes) {
        const std::string_view found = as_text(in_.take(4, "signature"));
        order_ = found == signature ? std::endian::little : std::endian::big;
        if (found != signature && !std::equal(found.rbegin(), found.rend(), signature.begin()))
            malformed(at_byte(0), "signature: found {}, expected {}", quote(found), quote(signature));
    }

    bool is_big_endian() const { return order_ == std::endian::big; }
    Place place() const { return at_byte(in_.offset()); }
    void seek(std::uint64_t offset, std::string_view field) { in_ = file_.from(offset, field); }
    Bytes take(std::uint64_t count, std::string_view field) { return in_.take(count, field); }

    template <class T>
    T read(std::string_view field) {
        return in_.read<T>(field, order_);
    }

    /// Fails unless the bank is XACT 3's, from 2008 on. Earlier banks are laid out otherwise.
    template <class T>
    void check_version() {
        if (const auto version = read<T>("version"); version < 43 || version > 46)
            fail(ErrorCode::unsupported, at_byte(4), "version: found {}, expected 43 to 46", version);
    }

    /// Reads a NUL-padded name of `size` bytes.
    std::string read_name(std::size_t size) {
        const std::string_view text = as_text(take(size, "name"));
        return std::string(text.substr(0, text.find('\0')));
    }

    /// Reads `count` names, each ended by a NUL.
    std::vector<std::string> read_names(std::size_t count) {
        std::vector<std::string> names;
        while (names.size() < count)
            names.push_back(read_name(std::min(as_text(in_.rest()).find('\0'), in_.remaining()) + 1));
        return names;
    }

private:
    Reader file_;
    Reader in_;
    std::endian order_;
};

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
            if (names.size == 0) continue;
            bank_.seek(names.offset + i * name_size, "wave's name");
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

// After the signature: two versions, a checksum, a time and a platform.
constexpr std::size_t counts_offset = 19;

// Seeks to entry `number` of the offset table at `list`. False if the bank has no such part.
bool seek_part(BankReader& bank, std::size_t list, std::size_t number) {
    bank.seek(list + 4 * number, "offsets");
    const auto offset = bank.read<std::uint32_t>("offset");
    if (offset != UINT32_MAX) bank.seek(offset, "names");
    return offset != UINT32_MAX;
}

}  // namespace

Result<WaveBank> parse_wave_bank(const Blob& content, std::string_view name) {
    return guarded(name, [&] { return WaveBankParser(content).parse(); });
}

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

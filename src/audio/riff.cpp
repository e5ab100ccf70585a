#include <optional>

#include "audio/wave_format.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "core/writer.hpp"

namespace urtext {
namespace {

constexpr std::size_t sampler_header_bytes = 36;

class RiffWriter {
public:
    RiffWriter(std::string_view form, const Sound& sound) : file_(sound.samples.size() + 256) {
        if (sound.samples.size() + sound.packet_ends.size() > UINT32_MAX - (1U << 17))
            fail(ErrorCode::limit, {}, "a .wav file cannot hold {} bytes", sound.samples.size());
        file_.write("RIFF", 0, form);
        // Every encoding but PCM has the size of an extension in its format.
        add("fmt ", wave_format_of(sound, sound.encoding != SoundEncoding::pcm, std::endian::little));
    }

    void add(std::string_view tag, Bytes content) {
        file_.write(tag, static_cast<std::uint32_t>(content.size()), content);
        file_.seek(file_.size() + content.size() % 2);
    }

    void add_words(std::string_view tag, std::initializer_list<std::uint32_t> words) {
        Writer content;
        content.write(std::span(words));
        add(tag, content.bytes());
    }

    Blob finish() && {
        file_.seek(4);
        file_.write(static_cast<std::uint32_t>(file_.size() - 8));
        return Blob(std::move(file_).finish());
    }

private:
    Writer file_;
};

/// WAVEFORMATEXTENSIBLE has the true tag at the start of a GUID.
Sound with_true_encoding(Sound sound) {
    constexpr auto extensible = static_cast<SoundEncoding>(0xfffe);
    if (sound.encoding != extensible) return sound;
    sound.encoding =
        Reader(sound.extension.bytes()).from(6, "format's GUID").read<SoundEncoding>("format's GUID");
    sound.extension = {};
    return sound;
}

void read_loop(Reader sampler, Sound& sound) {
    constexpr std::size_t loop_bytes = 24;
    if (sampler.remaining() < sampler_header_bytes + loop_bytes) return;
    const auto [first, last] =
        sampler.from(sampler_header_bytes + 8, "loop").read<std::array<std::uint32_t, 2>>("loop");
    if (last < first) return;
    sound.loop_start = first;
    sound.loop_length = last - first + 1;
}

struct WavChunks {
    std::optional<Reader> format;
    std::optional<Reader> samples;
    std::optional<Reader> sampler;
    std::optional<Reader> packet_ends;
};

WavChunks find_wav_chunks(Reader file) {
    const std::string_view start = as_text(file.rest()).substr(0, 12);
    if (!start.starts_with("RIFF") || (!start.ends_with("WAVE") && !start.ends_with("XWMA")))
        malformed(at_byte(0), "signature: found {}, expected a RIFF file of the form WAVE", quote(start));
    file.take(12, "header");
    WavChunks chunks;
    while (file.remaining() >= 8) {
        const std::string_view tag = as_text(file.take(4, "chunk's tag"));
        std::uint64_t size = file.read<std::uint32_t>("chunk's size");
        // A program that wrote to a pipe could not go back to fill in the size.
        if (tag == "data" && size > file.remaining() && size >= 0x7ffff000) size = file.remaining();
        // Taggers append what is no chunk.
        if (size > file.remaining() && chunks.samples) break;
        const Reader content = file.section(size, fmt::format("chunk {}", quote(tag)));
        file.take(std::min<std::size_t>(size % 2, file.remaining()), "padding");
        if (tag == "fmt ") chunks.format = content;
        if (tag == "data") chunks.samples = content;
        if (tag == "smpl") chunks.sampler = content;
        if (tag == "dpds") chunks.packet_ends = content;
    }
    return chunks;
}

}  // namespace

Result<Blob> encode_wav(const Sound& sound) {
    return guarded({}, [&] {
        Sound plain = unwrap(decode_sound(sound));
        plain.extension = {};
        RiffWriter file("WAVE", plain);
        const auto frames = static_cast<std::uint32_t>(plain.samples.size() / plain.block_bytes);
        if (plain.encoding != SoundEncoding::pcm) file.add_words("fact", {frames});
        file.add("data", plain.samples.bytes().first(std::size_t{frames} * plain.block_bytes));
        const std::uint32_t loop_length =
            std::min(plain.loop_length, frames - std::min(plain.loop_start, frames));
        constexpr std::uint32_t middle_c = 60;
        if (loop_length > 0 && loop_length < frames)
            file.add_words("smpl", {0, 0, 1'000'000'000 / std::max(plain.rate, 1U), middle_c, 0, 0, 0, 1, 0,
                                    0, 0, plain.loop_start, plain.loop_start + loop_length - 1, 0, 0});
        return std::move(file).finish();
    });
}

Result<Blob> encode_riff(const Sound& sound) {
    return guarded({}, [&] {
        RiffWriter file(undecoded_extension(sound.encoding) == ".xwma" ? "XWMA" : "WAVE", sound);
        if (sound.packet_ends.size() > 0) file.add("dpds", sound.packet_ends.bytes());
        file.add("data", sound.samples.bytes());
        return std::move(file).finish();
    });
}

Result<Sound> parse_wav(const Blob& content, std::string_view name) {
    return guarded(name, [&] {
        const WavChunks chunks = find_wav_chunks(Reader(content.bytes()));
        if (!chunks.format || !chunks.samples)
            malformed({}, "the file has no chunk {}", chunks.format ? "\"data\"" : "\"fmt \"");
        Sound sound = with_true_encoding(read_wave_format(*chunks.format, content, std::endian::little));
        sound.samples = content.share(chunks.samples->rest());
        if (chunks.sampler) read_loop(*chunks.sampler, sound);
        if (chunks.packet_ends) sound.packet_ends = content.share(chunks.packet_ends->rest());
        return sound;
    });
}

}  // namespace urtext

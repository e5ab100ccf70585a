#include "audio/wave_format.hpp"

#include "core/byte_order.hpp"
#include "core/failure.hpp"
#include "core/writer.hpp"

namespace urtext {
namespace {

// The sizes of their fields.
constexpr auto format_fields = std::to_array<std::size_t>({2, 2, 4, 4, 2, 2, 2});
constexpr auto xma2_fields = std::to_array<std::size_t>({2, 4, 4, 4, 4, 4, 4, 4, 1, 1, 2});
constexpr std::size_t xma2_extension_bytes = 34;

void reverse_fields(std::span<std::uint8_t> bytes, std::span<const std::size_t> sizes) {
    for (const std::size_t size : sizes) {
        if (bytes.size() < size) return;
        reverse_words(bytes.first(size), size);
        bytes = bytes.subspan(size);
    }
}

Blob extension_in(std::endian order, const Sound& sound) {
    if (order == std::endian::little || sound.encoding != SoundEncoding::xma2) return sound.extension;
    std::vector<std::uint8_t> copy(sound.extension.bytes().begin(), sound.extension.bytes().end());
    reverse_fields(copy, xma2_fields);
    return Blob(std::move(copy));
}

}  // namespace

Blob xma2_extension(const Xma2Fields& fields) {
    constexpr std::uint8_t encoder_version = 4;
    Writer extension(xma2_extension_bytes);
    extension.write(fields.streams, fields.speakers, fields.frames, fields.block_bytes, 0, fields.frames, 0,
                    0, std::uint8_t{0}, encoder_version, fields.blocks);
    return Blob(std::move(extension).finish());
}

std::uint32_t xma2_frames(const Sound& sound) {
    if (sound.encoding != SoundEncoding::xma2 || sound.extension.size() < xma2_extension_bytes) return 0;
    return load_unaligned<std::uint32_t>(&sound.extension.bytes()[xma2_fields[0] + xma2_fields[1]]);
}

std::string_view undecoded_extension(SoundEncoding encoding) {
    if (encoding == SoundEncoding::wma || encoding == SoundEncoding::wma_pro) return ".xwma";
    return encoding == SoundEncoding::xma2 ? ".xma" : "";
}

Sound read_wave_format(Reader block, const Blob& owner, std::endian order) {
    Sound sound;
    sound.encoding = block.read<SoundEncoding>("encoding", order);
    sound.channels = block.read<std::uint16_t>("channels", order);
    sound.rate = block.read<std::uint32_t>("rate", order);
    sound.bytes_per_second = block.read<std::uint32_t>("bytes a second", order);
    sound.block_bytes = block.read<std::uint16_t>("block size", order);
    sound.bits = block.read<std::uint16_t>("bits in a sample", order);
    if (block.remaining() > 2) sound.extension = owner.share(block.rest().subspan(2));
    sound.extension = extension_in(order, sound);
    return sound;
}

std::vector<std::uint8_t> wave_format_of(const Sound& sound, bool has_size_field, std::endian order) {
    if (sound.extension.size() > UINT16_MAX)
        malformed({}, "the sound's format has {} more bytes, and can have {}", sound.extension.size(),
                  UINT16_MAX);
    Writer block;
    block.write(sound.encoding, sound.channels, sound.rate, sound.bytes_per_second, sound.block_bytes,
                sound.bits);
    if (has_size_field)
        block.write(static_cast<std::uint16_t>(sound.extension.size()), extension_in(order, sound).bytes());
    std::vector<std::uint8_t> bytes = std::move(block).finish();
    if (order == std::endian::big) reverse_fields(bytes, format_fields);
    return bytes;
}

}  // namespace urtext

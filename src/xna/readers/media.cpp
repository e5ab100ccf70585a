#include "urtext/xna/media.hpp"

#include "xna/readers/built_in.hpp"

namespace urtext::xna {

Object read_sprite_font(Decoder& decoder) {
    using Rectangles = std::vector<std::array<std::int32_t, 4>>;
    SpriteFont font;
    font.texture = decoder.read_required<Texture>("font's texture");
    const Place start = decoder.place();
    const auto bounds = decoder.read_required<Rectangles>("glyph rectangles");
    const auto cropping = decoder.read_required<Rectangles>("cropping rectangles");
    const auto characters = decoder.read_required<std::vector<char32_t>>("characters");
    font.line_spacing = decoder.in.read<std::int32_t>("line spacing");
    font.spacing = decoder.in.read<float>("spacing");
    const auto kerning = decoder.read_required<std::vector<Vec3>>("kerning");
    if (decoder.read_boolean()) font.default_character = read_character(decoder);
    if (const std::size_t fewest = std::min({bounds->size(), cropping->size(), kerning->size()});
        fewest < characters->size())
        malformed(start, "the font has {} characters, but measures for only {}", characters->size(), fewest);
    for (std::size_t i = 0; i < characters->size(); ++i)
        font.glyphs.push_back({(*characters)[i], (*bounds)[i], (*cropping)[i], (*kerning)[i]});
    return Object::of(std::move(font));
}

Object read_sound_effect(Decoder& decoder) {
    const std::endian order = decoder.is_for_xbox() ? std::endian::big : std::endian::little;
    Reader format = decoder.read_block("size of the sound's format");
    SoundEffect effect{.format_bytes = static_cast<std::uint32_t>(format.remaining())};
    Sound& sound = effect.sound;
    sound.encoding = format.read<SoundEncoding>("encoding", order);
    sound.channels = format.read<std::uint16_t>("channels", order);
    sound.rate = format.read<std::uint32_t>("rate", order);
    format.take(4, "bytes a second");
    sound.block_bytes = format.read<std::uint16_t>("block size", order);
    sound.bits = format.read<std::uint16_t>("bits in a sample", order);
    if (format.remaining() > 2) sound.extension = decoder.share(format.rest().subspan(2));
    sound.samples = decoder.share(decoder.read_block("size of the samples").rest());
    sound.loop_start = decoder.in.read<std::uint32_t>("loop start");
    sound.loop_length = decoder.in.read<std::uint32_t>("loop length");
    effect.milliseconds = decoder.in.read<std::int32_t>("duration");
    return Object::of(std::move(effect));
}

Object read_song(Decoder& decoder) {
    return Object::of(Song{decoder.read_string(), *decoder.read_required<std::int32_t>("song's duration")});
}

Object read_video(Decoder& decoder) {
    const auto integer = [&](std::string_view field) { return *decoder.read_required<std::int32_t>(field); };
    return Object::of(Video{*decoder.read_required<std::string>("video's file"), integer("video's duration"),
                            integer("video's width"), integer("video's height"),
                            *decoder.read_required<float>("frames a second"), integer("kind of soundtrack")});
}

}  // namespace urtext::xna

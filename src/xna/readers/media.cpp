#include "urtext/xna/media.hpp"

#include "audio/wave_format.hpp"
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
    if (decoder.read_boolean()) font.default_character = read_character(decoder.in);
    if (const std::size_t fewest = std::min({bounds->size(), cropping->size(), kerning->size()});
        fewest < characters->size())
        malformed(start, "the font has {} characters, but measures for only {}", characters->size(), fewest);
    if (!std::ranges::is_sorted(*characters))
        decoder.warn(start,
                     "the font's characters are not in ascending order, so the game will not find them");
    for (std::size_t i = 0; i < characters->size(); ++i)
        font.glyphs.push_back({(*characters)[i], (*bounds)[i], (*cropping)[i], (*kerning)[i]});
    return Object::of(std::move(font));
}

SoundEffect read_sound_effect(Reader& in, const Container& container) {
    const Reader format = read_block(in, "size of the sound's format");
    SoundEffect effect{
        read_wave_format(format, container.payload,
                         container.header.platform == 'x' ? std::endian::big : std::endian::little),
        static_cast<std::uint32_t>(format.remaining())};
    effect.sound.samples = container.payload.share(read_block(in, "size of the samples").rest());
    effect.sound.loop_start = in.read<std::uint32_t>("loop start");
    effect.sound.loop_length = in.read<std::uint32_t>("loop length");
    effect.milliseconds = in.read<std::int32_t>("duration");
    return effect;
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

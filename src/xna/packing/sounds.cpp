#include <fmt/ranges.h>

#include "audio/recode.hpp"
#include "audio/wave_format.hpp"
#include "core/ascii.hpp"
#include "core/unless_broken.hpp"
#include "xna/packing/media.hpp"
#include "xna/readers/built_in.hpp"

namespace urtext::xna {
namespace {

struct NamedEncoding {
    std::string_view name;
    SoundEncoding encoding;
    std::uint16_t bits = 0;  ///< 0 for any.
};

constexpr auto named_encodings = std::to_array<NamedEncoding>({{"PCM16", SoundEncoding::pcm, 16},
                                                               {"PCM8", SoundEncoding::pcm, 8},
                                                               {"PCM24", SoundEncoding::pcm, 24},
                                                               {"PCM32", SoundEncoding::pcm, 32},
                                                               {"Float32", SoundEncoding::floating, 32},
                                                               {"Float64", SoundEncoding::floating, 64},
                                                               {"MS-ADPCM", SoundEncoding::ms_adpcm},
                                                               {"IMA-ADPCM", SoundEncoding::ima_adpcm},
                                                               {"XMA2", SoundEncoding::xma2},
                                                               {"xWMA", SoundEncoding::wma},
                                                               {"xWMAPro", SoundEncoding::wma_pro}});

/// Null if it has none of them.
const NamedEncoding* encoding_of(const Sound& sound) {
    const auto found = std::ranges::find_if(named_encodings, [&](const NamedEncoding& row) {
        return row.encoding == sound.encoding && (row.bits == 0 || row.bits == sound.bits);
    });
    return found == named_encodings.end() ? nullptr : &*found;
}

const NamedEncoding& encoding_named(const JsonValue& name) {
    std::vector<std::string_view> names;
    for (const NamedEncoding& row : named_encodings) {
        if (name.is(JsonTree::Kind::text) && equal_without_case(name.text(), row.name)) return row;
        names.push_back(row.name);
    }
    name.refuse(fmt::format("one of: {}", fmt::join(names, ", ")));
}

bool is_undecoded(SoundEncoding encoding) {
    return !undecoded_extension(encoding).empty();
}

/// What a file beside the JSON holds of it.
Sound shown_sound(const Sound& stored) {
    Sound shown = is_undecoded(stored.encoding) ? stored : unwrap(decode_sound(stored));
    if (!is_undecoded(shown.encoding))
        shown.samples = shown.samples.share(
            shown.samples.bytes().first(shown.samples.size() / shown.block_bytes * shown.block_bytes));
    shown.loop_start = shown.loop_length = 0;
    return shown;
}

bool sound_alike(const Sound& first, const Sound& second) {
    return std::tuple(first.encoding, first.bits, first.channels, first.rate, first.samples.text()) ==
           std::tuple(second.encoding, second.bits, second.channels, second.rate, second.samples.text());
}

/// Of a sound that is shown.
std::int64_t frame_count(const Sound& shown) {
    return is_undecoded(shown.encoding) ? xma2_frames(shown)
                                        : static_cast<std::int64_t>(shown.samples.size() / shown.block_bytes);
}

std::int32_t milliseconds_of(const Sound& shown) {
    return static_cast<std::int32_t>(
        std::min<std::int64_t>(frame_count(shown) * 1000 / std::max(shown.rate, 1U), INT32_MAX));
}

/// The format and the samples, as an XNB has them. `like` is the original, and may be null.
std::vector<std::uint8_t> encoded_sound(const Sound& shown, const NamedEncoding& wanted, bool has_size_field,
                                        const Header& header, const Sound* like) {
    const bool is_for_xbox = header.platform == 'x';
    if (is_undecoded(wanted.encoding) || is_undecoded(shown.encoding) ? wanted.encoding != shown.encoding
                                                                      : is_for_xbox)
        fail(ErrorCode::unsupported, {},
             "Urtext neither encodes nor decodes XMA2 and xWMA, and packs no other sound for the Xbox; give "
             "a file that is encoded already");
    if (shown.channels == 0 || shown.channels > (is_undecoded(shown.encoding) ? 8 : 2) || shown.rate < 8000 ||
        shown.rate > 48000)
        malformed({}, "found {} channels at {} Hz, but XNA plays only 1 or 2 at 8000 to 48000 Hz",
                  shown.channels, shown.rate);
    const bool has_blocks = like != nullptr && like->encoding == wanted.encoding && like->channels > 0;
    const auto block_bytes =
        static_cast<std::uint16_t>(has_blocks ? like->block_bytes / like->channels * shown.channels : 0);
    Sound sound =
        is_undecoded(shown.encoding) ? shown : recoded(shown, wanted.encoding, wanted.bits, block_bytes);
    // Older MonoGames read a format of 18 bytes, and no more.
    if (has_blocks && like->extension.size() == 0) sound.extension = {};
    Writer out(sound.samples.size() + 128);
    write_block(out, wave_format_of(sound, has_size_field || sound.extension.size() > 0,
                                    is_for_xbox ? std::endian::big : std::endian::little));
    write_block(out, sound.samples.bytes());
    return std::move(out).finish();
}

constexpr std::size_t timing_bytes = 12;

/// The loop and the duration. `given` is the file as it was read, with any loop of its own.
void write_timing(const JsonRecord* fields, const Sound& given, Writer& out) {
    static const JsonKeys length_keys({"frames", "rate", "milliseconds"});
    const Sound shown = shown_sound(given);
    const std::int64_t frames = frame_count(shown);
    const auto number = [&](std::string_view key, std::int64_t otherwise) {
        const std::optional<JsonValue> value = fields != nullptr ? fields->find(key) : std::nullopt;
        return value ? value->integer(0, UINT32_MAX) : otherwise;
    };
    std::int64_t start = number("loopStart", 0);
    std::int64_t length = number("loopLength", std::max<std::int64_t>(frames - start, 0));
    std::int64_t milliseconds = milliseconds_of(shown);
    bool is_as_long = false;
    if (const std::optional<JsonValue> value =
            fields != nullptr ? fields->find("unpackedLength") : std::nullopt) {
        const JsonRecord before(*value, length_keys);
        const std::int64_t frames_before = before["frames"].integer(0, INT64_MAX);
        is_as_long = frames_before == frames && before["rate"].integer(0, UINT32_MAX) == shown.rate;
        if (is_as_long) milliseconds = before["milliseconds"].integer(INT32_MIN, INT32_MAX);
        // A pipeline may end the loop a block before the samples.
        constexpr std::int64_t longest_block = 2048;
        const bool reached_end =
            length > 0 && frames_before - (start + length) < std::min(longest_block, frames_before / 8);
        if (!is_as_long && reached_end) length = std::max<std::int64_t>(frames - start, 0);
    }
    if (given.loop_length > 0)
        std::tie(start, length, is_as_long) = std::tuple(given.loop_start, given.loop_length, false);
    if (!is_as_long && start + length > frames && frames > 0)
        malformed({}, "the loop runs from frame {} to {}, but the sound has {}", start, start + length,
                  frames);
    out.write(static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(length),
              static_cast<std::int32_t>(milliseconds));
}

/// Every XNA plays PCM of 8 and 16 bits.
const NamedEncoding& encoding_for_new(const Sound& shown) {
    const NamedEncoding* const own = encoding_of(shown);
    return own != nullptr && (is_undecoded(shown.encoding) || own->bits == 8) ? *own : named_encodings[0];
}

}  // namespace

std::vector<std::string> sound_keys() {
    return {"encoding", "loopStart", "loopLength", "export", "original", "formatBytes", "unpackedLength"};
}

Record unpack_sound(Reader& in, const Container& container, UnpackedFiles& files) {
    const Bytes start = in.rest();
    const SoundEffect effect = read_sound_effect(in, container);
    const Blob whole = container.payload.share(start.first(start.size() - in.remaining()));
    const NamedEncoding* const encoding = encoding_of(effect.sound);
    const std::optional<Sound> shown = unless_broken(guarded({}, [&] { return shown_sound(effect.sound); }));
    if (encoding == nullptr || !shown) return {{"original", files.add(".original", whole)}};

    const std::string_view extension = undecoded_extension(shown->encoding);
    const Blob file = unwrap(extension.empty() ? encode_wav(*shown) : encode_riff(*shown));
    Record fields{{"encoding", encoding->name},
                  {"loopStart", effect.sound.loop_start},
                  {"loopLength", effect.sound.loop_length},
                  {"export", files.add(extension.empty() ? ".wav" : extension, file)}};
    const bool has_size_field = effect.format_bytes != 16;
    const auto is_lossless = [&] {
        return std::ranges::equal(encoded_sound(shown_sound(unwrap(parse_wav(file))), *encoding,
                                                has_size_field, container.header, nullptr),
                                  whole.bytes().first(whole.size() - timing_bytes));
    };
    if (shown->encoding != effect.sound.encoding || !unless_broken(guarded({}, is_lossless)).value_or(false))
        fields.push_back({"original", files.add(".original", whole)});
    if (!has_size_field) fields.push_back({"formatBytes", effect.format_bytes});
    fields.push_back({"unpackedLength", Record{{"frames", frame_count(*shown)},
                                               {"rate", shown->rate},
                                               {"milliseconds", effect.milliseconds}}});
    return fields;
}

void pack_sound(const JsonRecord& fields, const Header& header, const FileReader& read_beside, Writer& out) {
    Blob whole;
    std::optional<Sound> original;
    if (const std::optional<JsonValue> name = fields.find("original")) {
        whole = read_named(*name, read_beside);
        original = read_original(*name, whole, "sound",
                                 [&](Reader& in) { return read_sound_effect(in, {header, whole}).sound; });
        if (!fields.find("export")) return out.write(whole.bytes());
    }
    const JsonValue name = fields["export"];
    const Blob file = read_named(name, read_beside);
    const Sound given = about_file(name, [&] { return unwrap(parse_wav(file)); });
    const Sound shown = about_file(name, [&] { return shown_sound(given); });
    const NamedEncoding& wanted =
        fields.find("encoding") ? encoding_named(fields["encoding"]) : encoding_for_new(shown);
    const bool has_size_field = !fields.find("formatBytes") || fields["formatBytes"].integer(16, 18) != 16;
    about_file(name, [&] {
        if (original && encoding_of(*original) == &wanted && sound_alike(shown_sound(*original), shown))
            return out.write(whole.bytes().first(whole.size() - timing_bytes));
        out.write(encoded_sound(shown, wanted, has_size_field, header, original ? &*original : nullptr));
    });
    const Result<void> timed = guarded({}, [&] { write_timing(&fields, given, out); });
    if (!timed && !timed.error().place.line)
        fields.find("loopLength").value_or(name).reject(timed.error().message);
    unwrap(timed);
}

void pack_new_sound(const Blob& wav, const Header& header, Writer& out) {
    const Sound given = unwrap(parse_wav(wav));
    const Sound shown = shown_sound(given);
    out.write(encoded_sound(shown, encoding_for_new(shown), true, header, nullptr));
    write_timing(nullptr, given, out);
}

}  // namespace urtext::xna

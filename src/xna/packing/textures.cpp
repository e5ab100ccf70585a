#include <fmt/ranges.h>

#include "core/ascii.hpp"
#include "core/byte_order.hpp"
#include "image/blocks.hpp"
#include "image/premultiplied.hpp"
#include "image/texture_encoder.hpp"
#include "image/texture_files.hpp"
#include "xna/packing/media.hpp"
#include "xna/readers/built_in.hpp"

namespace urtext::xna {
namespace {

constexpr std::int32_t format_numbers = 100;

/// The usual one, or -1 if that version has none.
std::int32_t number_of_format(TexelFormat format, int version) {
    // Of PVRTC's two numbers, the second is that with alpha.
    const std::int32_t first = is_pvrtc(format) ? 52 : 0;
    for (std::int32_t number = first; format != TexelFormat::other && number < format_numbers; ++number) {
        if (format_numbered(number, version) == format) return number;
    }
    return -1;
}

void read_format(const JsonRecord& fields, int version, Texture& shape) {
    const JsonValue format = fields["format"];
    if (format.is(JsonTree::Kind::number)) {
        shape.format_code = static_cast<std::int32_t>(format.integer(INT32_MIN, INT32_MAX));
        shape.format = format_numbered(shape.format_code, version);
        return;
    }
    std::vector<std::string_view> names;
    shape.format_code = -1;
    for (int i = 0; i < static_cast<int>(TexelFormat::other); ++i) {
        const auto candidate = static_cast<TexelFormat>(i);
        const std::int32_t number = number_of_format(candidate, version);
        if (number >= 0) names.push_back(name_of(candidate));
        if (format.is(JsonTree::Kind::text) && equal_without_case(format.text(), name_of(candidate)))
            std::tie(shape.format, shape.format_code) = std::pair(candidate, number);
    }
    if (const std::optional<JsonValue> given = fields.find("formatNumber")) {
        shape.format_code = static_cast<std::int32_t>(given->integer(0, format_numbers));
        const TexelFormat numbered = format_numbered(shape.format_code, version);
        if (numbered != shape.format && pvrtc_under(numbered) != shape.format)
            given->refuse(fmt::format("a number of the format {}; if you changed the format, remove this key",
                                      format.spelling()));
    }
    if (shape.format_code < 0) format.refuse(fmt::format("one of: {}", fmt::join(names, ", ")));
}

/// Once its size is set.
void read_level_count(const JsonRecord& fields, Texture& shape) {
    const std::optional<JsonValue> levels = fields.find("levels");
    if (levels && levels->is(JsonTree::Kind::text) && levels->text() != "all")
        levels->refuse("a number, or \"all\"");
    if (levels)
        shape.level_count = levels->is(JsonTree::Kind::text)
                                ? most_levels(shape)
                                : static_cast<std::int32_t>(levels->integer(1, most_levels(shape)));
}

void write_texture(const Texture& texture, const Header& header, Writer& out) {
    out.write(texture.format_code, texture.width);
    if (texture.kind != TextureKind::cube) out.write(texture.height);
    if (texture.kind == TextureKind::volume) out.write(texture.depth);
    out.write(texture.level_count);
    for (const Blob& level : texture.levels)
        write_block(out, (header.platform == 'x'
                              ? with_words_reversed(level.bytes(), layout_of(texture.format).word_bytes)
                              : level)
                             .bytes());
}

bool have_one_size(const Texture& first, const Texture& second) {
    return first.width == second.width && first.height == second.height && first.depth == second.depth;
}

bool have_one_shape(const Texture& first, const Texture& second) {
    return have_one_size(first, second) && first.format == second.format &&
           first.format_code == second.format_code && first.level_count == second.level_count;
}

bool has_exact_levels(const Texture& texture) {
    std::int32_t i = 0;
    return std::ranges::all_of(texture.levels, [&](const Blob& level) {
        return level.size() == level_bytes(texture, i++ % texture.level_count);
    });
}

/// A game would refuse such a texture, or show it wrongly.
void check_new_size(const Texture& shape) {
    const bool is_dxt = shape.format >= TexelFormat::dxt1 && shape.format <= TexelFormat::dxt5;
    const bool is_square = shape.width == shape.height && shape.width >= 8 &&
                           std::has_single_bit(static_cast<unsigned>(shape.width));
    if (is_dxt ? shape.width % 4 != 0 || shape.height % 4 != 0 : is_pvrtc(shape.format) && !is_square)
        malformed({}, "size: found {} by {}, but {} needs {}; resize it, or set the format to \"Color\"",
                  shape.width, shape.height, name_of(shape.format),
                  is_dxt ? "multiples of 4" : "a square whose side is a power of 2, from 8");
}

/// A cube's faces, and a volume's slices, lie one below the other.
void take_size(const Image& picture, Texture& shape) {
    const std::int32_t layers = shape.kind == TextureKind::cube ? 6 : shape.depth;
    shape.width = picture.width;
    shape.height = picture.height / layers;
    if (picture.height % layers != 0 || (shape.kind == TextureKind::cube && shape.height != shape.width))
        malformed({}, "size: found {} by {}, expected {} {} one below the other", picture.width,
                  picture.height, layers,
                  shape.kind == TextureKind::cube ? "square faces" : "slices of one height");
}

Image shown_picture(const Image& stored, bool is_multiplied) {
    return is_multiplied ? reversibly_unpremultiplied(stored) : stored;
}

class TexturePacker {
public:
    TexturePacker(const JsonRecord& fields, const Header& header, TextureKind kind,
                  const FileReader& read_beside)
        : fields_(fields), header_(header), read_beside_(read_beside), shape_{kind} {
        read_format(fields, header.version, shape_);
        if (kind == TextureKind::volume)
            shape_.depth = static_cast<std::int32_t>(fields["depth"].integer(1, INT32_MAX));
        if (const std::optional<JsonValue> name = fields.find("original")) {
            original_bytes_ = read_named(*name, read_beside);
            original_ = read_original(*name, original_bytes_, "texture", [&](Reader& in) {
                return read_texture(in, {header, original_bytes_}, kind);
            });
        }
    }

    void pack(Writer& out) {
        const bool is_only_kept = original_ && original_->format_code == shape_.format_code &&
                                  shape_.format == TexelFormat::other && !fields_.find("export");
        if (is_only_kept) return out.write(original_bytes_.bytes());
        const Blob file = read_named(fields_["export"], read_beside_);
        const std::optional<Texture> changed =
            file.text().starts_with("DDS ") ? from_dds(file) : from_png(file);
        changed ? write_texture(*changed, header_, out) : out.write(original_bytes_.bytes());
    }

private:
    // These two give nothing if the file shows the original.

    std::optional<Texture> from_dds(const Blob& file) {
        const JsonValue name = fields_["export"];
        const Texture given = about_file(name, [&] { return unwrap(parse_dds(file)); });
        const TexelFormat wanted = format_in_dds(shape_.format);
        if (given.format != wanted || given.kind != shape_.kind || given.depth != shape_.depth)
            name.reject(
                fmt::format("the file has texels of {}, or another shape; expected {}, with this texture's "
                            "faces or slices",
                            name_of(given.format), name_of(wanted)));
        std::tie(shape_.width, shape_.height) = std::pair(given.width, given.height);
        read_level_count(fields_, shape_);
        if (given.level_count < shape_.level_count)
            name.reject(
                fmt::format("the file has {} of the {} levels that \"levels\" asks for; save it with mipmaps",
                            given.level_count, shape_.level_count));
        for (std::size_t i = 0; i < given.levels.size(); ++i) {
            if (std::cmp_less(i % given.level_count, shape_.level_count))
                shape_.levels.push_back(given.levels[i]);
        }
        const auto starts_with = [](const Blob& stored, const Blob& exact) {
            return stored.text().starts_with(exact.text());
        };
        if (original_ && have_one_shape(*original_, shape_) &&
            std::ranges::equal(original_->levels, shape_.levels, starts_with))
            return std::nullopt;
        about_file(name, [&] { check_size(); });
        return shape_;
    }

    std::optional<Texture> from_png(const Blob& file) {
        const JsonValue name = fields_["export"];
        const Image picture = about_file(name, [&] {
            Image decoded = unwrap(decode_png(file.bytes()));
            take_size(decoded, shape_);
            check_size();
            return decoded;
        });
        read_level_count(fields_, shape_);
        const std::optional<JsonValue> flag = fields_.find("premultiplied");
        const bool is_multiplied = !flag || flag->boolean();
        std::vector<Rgba> texels(picture.pixels.begin(), picture.pixels.end());
        if (is_multiplied) std::ranges::transform(texels, texels.begin(), multiplied_by_alpha);
        if (original_ && original_->format != TexelFormat::other && have_one_size(*original_, shape_)) {
            const Image stored = unwrap(decode_texture(*original_));
            const Image shown = shown_picture(stored, is_multiplied);
            if (have_one_shape(*original_, shape_) && std::ranges::equal(shown.pixels, picture.pixels))
                return std::nullopt;
            for (std::size_t i = 0; i < texels.size(); ++i) {
                if (shown.pixels[i] == picture.pixels[i]) texels[i] = stored.pixels[i];
            }
        }
        return about_file(name, [&] {
            return encoded_texture(shape_, {picture.width, picture.height, std::move(texels)},
                                   original_ ? &*original_ : nullptr);
        });
    }

    void check_size() const {
        if (!original_ || !have_one_size(*original_, shape_) || original_->format != shape_.format)
            check_new_size(shape_);
    }

    const JsonRecord& fields_;
    const Header& header_;
    const FileReader& read_beside_;
    Texture shape_;
    Blob original_bytes_;
    std::optional<Texture> original_;
};

}  // namespace

std::vector<std::string> texture_keys() {
    return {"format", "formatNumber", "levels", "depth", "premultiplied", "export", "original"};
}

Record unpack_texture(Reader& in, const Container& container, TextureKind kind, UnpackedFiles& files) {
    const Bytes start = in.rest();
    const Texture texture = read_texture(in, container, kind);
    const bool is_decoded = texture.format != TexelFormat::other;
    Record fields{{"format", is_decoded ? Value(name_of(texture.format)) : Value(texture.format_code)}};
    if (is_decoded && number_of_format(texture.format, container.header.version) != texture.format_code)
        fields.push_back({"formatNumber", texture.format_code});
    fields.push_back({"levels", texture.level_count > 1 && texture.level_count == most_levels(texture)
                                    ? Value("all")
                                    : Value(texture.level_count)});
    if (kind == TextureKind::volume) fields.push_back({"depth", texture.depth});
    bool is_lossless = exceeds_8_bits(texture.format);
    if (is_lossless) {
        fields.push_back({"export", files.add(".dds", dds_of(texture))});
    } else if (is_decoded) {
        const Image stored = unwrap(decode_texture(texture));
        const bool is_multiplied = is_premultiplied(texture, stored.pixels);
        fields.push_back({"premultiplied", is_multiplied});
        fields.push_back({"export", files.add(".png", unwrap(encode_png(shown_picture(stored, is_multiplied),
                                                                        {.quick = true})))});
        is_lossless = texture.level_count == 1 &&
                      (texture.format == TexelFormat::color || texture.format == TexelFormat::bgra32);
    }
    if (!is_lossless || !has_exact_levels(texture))
        fields.push_back(
            {"original",
             files.add(".original", container.payload.share(start.first(start.size() - in.remaining())))});
    return fields;
}

void pack_texture(const JsonRecord& fields, const Header& header, TextureKind kind,
                  const FileReader& read_beside, Writer& out) {
    TexturePacker(fields, header, kind, read_beside).pack(out);
}

void pack_new_texture(const Blob& png, const Header& header, Writer& out) {
    const Image picture = unwrap(decode_png(png.bytes()));
    const bool is_old = header.version < 5;
    Texture shape{.format = is_old ? TexelFormat::bgra32 : TexelFormat::color,
                  .width = picture.width,
                  .height = picture.height};
    shape.format_code = number_of_format(shape.format, header.version);
    std::vector<Rgba> texels(picture.pixels.begin(), picture.pixels.end());
    if (!is_old) std::ranges::transform(texels, texels.begin(), multiplied_by_alpha);
    write_texture(encoded_texture(shape, {picture.width, picture.height, std::move(texels)}, nullptr), header,
                  out);
}

}  // namespace urtext::xna

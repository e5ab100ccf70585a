// id's loaders stop the game on a TGA or a BMP that they do not take, and pass over such a PCX.
#include "quake3/rules/images.hpp"

#include "core/ascii.hpp"
#include "core/reader.hpp"
#include "files/names.hpp"
#include "image/decoded_image.hpp"
#include "image/png_chunks.hpp"
#include "urtext/image/texture.hpp"

namespace urtext::quake3 {
namespace {

/// Thrown as a Failure, like the Reader's own errors.
void require_field(bool holds, std::uint64_t offset, std::string_view field, std::int64_t found,
                   std::string_view expected) {
    if (!holds) malformed(at_byte(offset), "{}: found {}, expected {}", field, found, expected);
}

Warning flaw(std::uint64_t offset, std::string message, Code code = Code::flawed_file) {
    return {at_byte(offset), std::move(message), code};
}

Warning upside_down() {
    return {{},
            "its rows run from the top, which the engine ignores, so it is shown upside down",
            Code::upside_down_image};
}

// The last packet must be whole, even where it holds more pixels than are left.
void take_tga_packets(Reader& in, std::uint64_t pixels, std::uint64_t pixel_bytes) {
    for (std::uint64_t done = 0; done < pixels;) {
        const auto packet = in.read<std::uint8_t>("packet");
        const std::uint64_t count = 1 + (packet & 0x7fU);
        in.take((packet >= 0x80 ? 1 : count) * pixel_bytes, "pixels");
        done += count;
    }
}

std::optional<Warning> tga_fault(Bytes file, bool is_ids) {
    Reader in(file);
    const auto header = in.read<std::array<std::uint8_t, 18>>("header");
    const int type = header[2];
    const int bits = header[16];
    const bool is_colour = (type & ~8) == 2;
    if (is_ids) {
        require_field(type == 2 || type == 3 || type == 10, 2, "type", type,
                      "2 or 10 for colour or 3 for grey, and no palette");
        require_field(header[1] == 0, 1, "palette type", header[1], "0, for none");
    } else {
        require_field((type & ~11) == 0 && (type & 3) != 0, 2, "type", type, "1, 2, 3, 9, 10 or 11");
    }
    const bool is_whole_bytes = bits == 24 || bits == 32;
    require_field(is_colour ? is_whole_bytes : bits == 8 || (is_ids && is_whole_bytes), 16, "bits of a pixel",
                  bits, is_colour ? "24 or 32" : "8");
    const std::uint64_t width = load_unaligned<std::uint16_t>(&header[12]);
    const std::uint64_t pixels = width * load_unaligned<std::uint16_t>(&header[14]);
    require_field(pixels > 0, 12, "number of pixels", 0, "at least 1");
    if (!is_ids) return std::nullopt;

    in.take(header[0], "comment");
    if (type == 10) take_tga_packets(in, pixels, bits / 8);
    if (type != 10) in.take(pixels * (bits / 8), "pixels");
    if ((header[17] & 0x20) == 0) return std::nullopt;
    return upside_down();
}

std::optional<Warning> bmp_fault(Bytes file) {
    Reader in(file);
    const Bytes header = in.take(54, "header");
    const auto word_at = [&](std::size_t offset) { return load_unaligned<std::int32_t>(&header[offset]); };
    const std::int64_t bits = load_unaligned<std::uint16_t>(&header[28]);
    if (bits == 8) in.take(1024, "palette");
    // One right letter is enough for the engine.
    require_field(header[0] == 'B' || header[1] == 'M', 0, "first byte", header[0], R"(those of "BM")");
    require_field(word_at(2) == std::ssize(file), 2, "size of the file", word_at(2),
                  std::to_string(file.size()));
    require_field(word_at(30) == 0, 30, "compression", word_at(30), "0, for none");
    // With 16 bits the engine writes past the end of its buffer.
    require_field(bits == 8 || bits == 24 || bits == 32, 28, "bits of a pixel", bits, "8, 24 or 32");
    const std::int64_t width = word_at(18);
    const std::int64_t height = word_at(22);
    require_field(width > 0 && height != 0 && width * std::abs(height) < (1 << 29), 18, "number of pixels",
                  width * std::abs(height), "at least 1, and under 536870912");
    Reader(file)
        .from(static_cast<std::uint32_t>(word_at(10)), "pixels")
        .take(width * std::abs(height) * bits / 8, "pixels");
    if (width * bits % 32 != 0 && std::abs(height) > 1)
        return flaw(18, "its rows are padded to 4 bytes, which the engine ignores, so it is shown skewed");
    if (height > 0) return std::nullopt;
    return upside_down();
}

std::optional<Warning> pcx_fault(Bytes file) {
    constexpr std::size_t header_size = 128;
    constexpr std::size_t palette_size = 769;
    const auto passed_over = [](std::uint64_t offset, std::string_view why) {
        return flaw(offset, fmt::format("{}, so the engine takes it for missing", why), Code::ignored_image);
    };
    if (file.size() <= header_size) return passed_over(0, "its header is cut short");
    const std::size_t width = static_cast<std::uint16_t>(load_unaligned<std::uint16_t>(&file[8]) + 1);
    const std::size_t height = static_cast<std::uint16_t>(load_unaligned<std::uint16_t>(&file[10]) + 1);
    if (file[0] != 10 || file[1] != 5 || file[2] != 1 || file[3] != 8 || file[65] != 1)
        return passed_over(0, "it is not a PCX of version 5 with runs and one plane of 8 bits");
    if (std::max(width, height) >= 1024)
        return passed_over(8, fmt::format("it has {} by {} pixels, and the most is 1023", width, height));
    // Where the pixels end early, the engine frees its buffers twice.
    Reader in = Reader(file).from(header_size, "pixels");
    for (std::size_t done = 0; done < width * height;) {
        const auto code = in.read<std::uint8_t>("pixels");
        if (code >= 0xc0) in.take(1, "pixels");
        done += code >= 0xc0 ? code & 0x3fU : 1;
    }
    if (file.size() < palette_size || file[file.size() - palette_size] != 12)
        return passed_over(file.size(), "it does not end with a palette");
    if (load_unaligned<std::uint16_t>(&file[66]) != width && height > 1)
        return flaw(66, "its rows are padded, which the engine ignores, so it is shown skewed");
    return std::nullopt;
}

// The engine makes room for these before it finds that the data is too short. It refuses more at once.
std::uint64_t stated_png_pixels(Bytes png) {
    const Bytes header = find_png_chunks(png).header;
    if (header.size() < 8) return 0;
    Reader in(header);
    const std::uint64_t width = in.read_big_endian<std::uint32_t>("width");
    const std::uint64_t pixels = width * in.read_big_endian<std::uint32_t>("height");
    return pixels < (1U << 29) ? pixels : 0;
}

// The engine looks for one more chunk after the last with pixels.
bool ends_with_pixels(Bytes png) {
    Reader in = Reader(png).from(8, "chunks");
    std::string_view type;
    while (in.remaining() >= 8 && type != "IEND") {
        const std::uint64_t length = in.read_big_endian<std::uint32_t>("length");
        type = as_text(in.take(4, "type"));
        in.take(std::min<std::uint64_t>(length + 4, in.remaining()), "chunk");
    }
    return type == "IDAT";
}

}  // namespace

ImageJudge::ImageJudge(std::string_view name, const Blob& file) : name_(name), file_(file.bytes()) {
    const bool is_jpeg = has_extension_among(name, ".jpg .jpeg");
    const Result<void> done = guarded({}, [&] {
        if (ends_without_case(name, ".dds")) unwrap(parse_dds(file));
        if (ends_without_case(name, ".tga") && file.size() >= 16)
            pixels_ = std::uint64_t{load_unaligned<std::uint16_t>(&file_[12])} *
                      load_unaligned<std::uint16_t>(&file_[14]);
        if (ends_without_case(name, ".png")) pixels_ = stated_png_pixels(file_);
        if (!is_jpeg && !ends_without_case(name, ".png")) return;
        const DecodedImage decoded = (is_jpeg ? read_jpeg : read_png)(file_, {});
        pixels_ = decoded.image.pixels.size();
        if (!decoded.warnings.empty()) decoding_fault_ = decoded.warnings[0];
    });
    if (done) return;
    decoding_fault_ = as_warning(done.error());
    if (decoding_fault_->code != Code::broken_file) return;
    decoding_fault_->message += "; the engine takes it for missing";
    // libjpeg's own errors stay errors, since no program shows such a file.
    if (!is_jpeg) decoding_fault_->code = Code::ignored_image;
}

std::optional<Warning> ImageJudge::layout_fault(const DialectRules& rules) const {
    if (ends_without_case(name_, ".tga")) return tga_fault(file_, rules.is_ids);
    if (!rules.is_ids) return decoding_fault_;
    if (ends_without_case(name_, ".bmp")) return bmp_fault(file_);
    if (ends_without_case(name_, ".pcx")) return pcx_fault(file_);
    if (ends_without_case(name_, ".png") && pixels_ > 0 && ends_with_pixels(file_))
        return flaw(file_.size(), "it lacks its last chunk, so the engine takes it for missing",
                    Code::ignored_image);
    return decoding_fault_;
}

std::optional<Warning> ImageJudge::fault_for(const DialectRules& rules) const {
    if (!has_extension_among(name_, rules.image_extensions)) return std::nullopt;
    const Result<std::optional<Warning>> fault = guarded({}, [&] { return layout_fault(rules); });
    if (!fault)
        return rules.is_ids
                   ? as_warning(fault.error(), Code::refused_image, {}, "; loading it stops the game")
                   : as_warning(fault.error(), Code::ignored_image, {}, "; the engine takes it for missing");
    const std::uint64_t megabytes = pixels_ * sizeof(Rgba) >> 20;
    if (rules.zone_megabytes == 0 || megabytes < rules.zone_megabytes) return *fault;
    return Warning{
        {},
        fmt::format(
            "it takes {} MiB once decoded, and com_zoneMegs is {} by default; loading it stops the game",
            megabytes, rules.zone_megabytes),
        Code::image_too_large};
}

}  // namespace urtext::quake3

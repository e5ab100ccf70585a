#include <cerrno>

#include <spng.h>

#include "core/unless_broken.hpp"
#include "image/decoded_image.hpp"
#include "image/png_chunks.hpp"
#include "image/premultiplied.hpp"
#include "image/stored_pixels.hpp"
#include "image/texture_files.hpp"

namespace urtext {
namespace {

auto new_context(int flags) {
    std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(flags), spng_ctx_free);
    if (!context) throw std::bad_alloc();
    errno = 0;
    return context;
}

void check_png(int status) {
    if (status == 0) return;
    // Where zlib lacks memory, libspng blames the stream. Only malloc's errno tells the two apart.
    if (status == SPNG_EMEM || errno == ENOMEM) throw std::bad_alloc();
    malformed({}, "PNG: {}", spng_strerror(status));
}

Blob write_png(std::size_t width, std::size_t height, std::uint8_t bits, std::span<const std::byte> rows,
               const PngOptions& options) {
    const auto context = new_context(SPNG_CTX_ENCODER);
    spng_ihdr header{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), bits,
                     SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    check_png(spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1));
    check_png(spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, options.quick ? 1 : 4));
    if (options.quick) {
        constexpr int only_runs = 3;  // zlib's Z_RLE. Searching further back gains little in a texture.
        check_png(spng_set_option(context.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_SUB));
        check_png(spng_set_option(context.get(), SPNG_IMG_COMPRESSION_STRATEGY, only_runs));
    }
    check_png(spng_set_ihdr(context.get(), &header));
    check_png(spng_encode_image(context.get(), rows.data(), rows.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
    std::size_t size = 0;
    int status = 0;
    const std::shared_ptr<void> file(spng_get_png_buffer(context.get(), &size, &status), std::free);
    check_png(status);
    return {Bytes(static_cast<const std::uint8_t*>(file.get()), size), file};
}

Blob wide_png_of(const Texture& texture, bool unpremultiply) {
    const std::vector<Bytes> layers = layers_of(texture, 0);
    const std::size_t count = std::size_t{1} * texture.width * texture.height;
    std::vector<WideRgba> pixels(count * layers.size());
    for (std::size_t i = 0; i < layers.size(); ++i)
        decode_texels(texture.format, layers[i], std::span(pixels).subspan(i * count, count));
    if (unpremultiply && is_premultiplied(texture, pixels)) divide_by_alpha(pixels);
    return write_png(texture.width, texture.height * layers.size(), 16, std::as_bytes(std::span(pixels)), {});
}

Image png_pixels(Bytes bytes, int flags) {
    const auto context = new_context(flags);
    spng_ihdr header{};
    check_png(spng_set_chunk_limits(context.get(), std::size_t{1} << 26, std::size_t{1} << 26));
    check_png(spng_set_png_buffer(context.get(), bytes.data(), bytes.size()));
    check_png(spng_get_ihdr(context.get(), &header));
    constexpr std::size_t most_per_byte = std::size_t{8} * 1032;  // One bit each, deflated as far as can be.
    check_image_fits(header.width, header.height, bytes.size(), most_per_byte, at_byte(16));
    ArrayBuilder<Rgba> pixels;
    const std::span<Rgba> target = pixels.extend(std::size_t{header.width} * header.height);
    check_png(spng_decode_image(context.get(), target.data(), target.size_bytes(), SPNG_FMT_RGBA8,
                                SPNG_DECODE_TRNS));
    return image_of(header.width, header.height, pixels);
}

}  // namespace

DecodedImage read_png(Bytes bytes, std::string_view name) {
    const PngChunks chunks = find_png_chunks(bytes);
    const auto mended = [&] { return png_pixels(orderly_png(chunks), SPNG_CTX_IGNORE_ADLER32); };
    const auto flawed = [&](Image image, std::string message) {
        return DecodedImage{std::move(image),
                            {Warning{Place{std::string(name)}, std::move(message), Code::flawed_file}}};
    };
    if (!chunks.flaw.empty()) return flawed(mended(), "PNG: " + chunks.flaw);
    Result<Image> image = guarded({}, [&] { return png_pixels(bytes, 0); });
    if (!image && image.error().code == ErrorCode::malformed) {
        if (const auto second = unless_broken(guarded({}, mended)))
            return flawed(*second, image.error().message);
    }
    return {unwrap(std::move(image))};
}

Result<Image> decode_png(Bytes bytes, std::string_view name) {
    return guarded(name, [&] { return read_png(bytes, name).image; });
}

Result<Blob> encode_png(const Image& image, const PngOptions& options) {
    return guarded({}, [&] {
        check_is_whole(image);
        return write_png(image.width, image.height, 8, std::as_bytes(std::span(image.pixels)), options);
    });
}

Blob png_of(const Texture& texture, bool unpremultiply) {
    if (exceeds_8_bits(texture.format) && !holds_floats(texture.format))
        return wide_png_of(texture, unpremultiply);
    Image image = unwrap(decode_texture(texture));
    if (unpremultiply && is_premultiplied(texture, image.pixels)) image = unpremultiplied(image);
    return unwrap(encode_png(image));
}

}  // namespace urtext

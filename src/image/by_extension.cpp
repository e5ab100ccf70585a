#include "image/by_extension.hpp"

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/foreign_files.hpp"

namespace urtext {

Texture decode_by_extension(const Blob& content, std::string_view name, const TgaOptions& tga) {
    refuse_misnamed(content.bytes());
    const auto is = [&](std::string_view extension) { return ends_without_case(name, extension); };
    if (is(".tga")) return to_texture(tga_as_in_engines(content.bytes(), tga));
    if (is(".pcx")) return to_texture(pcx_as_in_engines(content.bytes()));
    if (is(".bmp")) return to_texture(bmp_as_in_engines(content.bytes()));
    if (is(".jpg") || is(".jpeg")) return to_texture(unwrap(decode_jpeg(content.bytes())));
    if (is(".png")) return to_texture(unwrap(decode_png(content.bytes())));
    if (is(".dds")) return unwrap(parse_dds(content));
    fail(ErrorCode::unsupported, {}, "of images, Urtext reads .tga, .jpg, .png, .pcx, .bmp and .dds");
}

}  // namespace urtext

#include "urtext/level/media.hpp"

#include "core/ascii.hpp"
#include "core/failure.hpp"

namespace urtext::level {
namespace {

Texture read_image(Job& job, const TgaOptions& tga) {
    const Blob content = unwrap(job.read());
    const auto is = [&](std::string_view extension) { return ends_without_case(job.file().name, extension); };
    if (is(".tga")) return to_texture(unwrap(decode_tga(content.bytes(), {}, tga)));
    if (is(".jpg") || is(".jpeg")) return to_texture(unwrap(decode_jpeg(content.bytes())));
    if (is(".png")) return to_texture(unwrap(decode_png(content.bytes())));
    if (is(".dds")) return unwrap(parse_dds(content));
    fail(ErrorCode::unsupported, {}, "of images, Urtext reads .tga, .jpg, .png and .dds");
}

bool is_decoded_image(const Texture& texture) {
    return texture.kind == TextureKind::flat && texture.format == TexelFormat::color && texture.depth == 1 &&
           texture.level_count == 1 && texture.levels.size() == 1 && texture.width > 0 &&
           texture.height > 0 && texture.levels[0].size() == sizeof(Rgba) * texture.width * texture.height;
}

}  // namespace

Owner<Texture> image_owner(const TgaOptions& tga) {
    return {.kind = AssetKind{.name = "image", .settings = tga.always_bottom_up ? "bottom-up" : ""},
            .parse = [tga](Job& job) { return guarded({}, [&] { return read_image(job, tga); }); },
            .check = is_decoded_image,
            .pays = is_decoded_image};
}

Owner<Blob> file_owner(AssetKind kind) {
    return {std::move(kind), [](Job& job) { return job.read(); }};
}

}  // namespace urtext::level

#include "level/media.hpp"

#include "core/failure.hpp"
#include "image/by_extension.hpp"

namespace urtext::level {
namespace {

bool is_decoded_image(const Texture& texture) {
    return texture.kind == TextureKind::flat && texture.format == TexelFormat::color && texture.depth == 1 &&
           texture.level_count == 1 && texture.levels.size() == 1 && texture.width > 0 &&
           texture.height > 0 && texture.alpha == AlphaUse::straight &&
           texture.levels[0].size() == sizeof(Rgba) * texture.width * texture.height;
}

}  // namespace

Owner<Texture> image_owner(const TgaOptions& tga) {
    return {.kind = AssetKind{.name = "image", .settings = tga.always_bottom_up ? "bottom-up" : ""},
            .parse =
                [tga](Job& job) {
                    return guarded(
                        {}, [&] { return decode_by_extension(unwrap(job.read()), job.file().name, tga); });
                },
            .check = is_decoded_image,
            .worth_caching = is_decoded_image};
}

Owner<Blob> file_owner(AssetKind kind) {
    return {std::move(kind), [](Job& job) { return job.read(); }};
}

}  // namespace urtext::level

#include "core/ascii.hpp"
#include "formats/exporter.hpp"
#include "image/jpeg.hpp"

namespace urtext::formats {
namespace {

Summary summarise_dds(const Target& target) {
    const Texture texture = unwrap(parse_dds(target.content, target.name));
    return {{{"texels", name_of(texture.format)},
             {"width", texture.width},
             {"height", texture.height},
             {"depth", texture.depth},
             {"faces", texture.kind == TextureKind::cube ? 6 : 1},
             {"levels", texture.level_count}}};
}

Export export_dds(const Target& target, const ExportOptions& options) {
    Exporter exporter(target, options);
    // That folder of a game is where id Tech 4 keeps its precompressed images.
    const DdsOptions as_engine{.dxt1_alpha_needs_flag = starts_without_case(target.name_in_game, "dds/")};
    exporter.add_picture({}, unwrap(parse_dds(target.content, target.name, as_engine)));
    return exporter.finish();
}

Record image_fields(const Image& image) {
    return {{"width", image.width}, {"height", image.height}};
}

template <auto Decode>
Summary summarise_image(const Target& target) {
    return {image_fields(unwrap(Decode(target.content.bytes(), target.name)))};
}

Summary summarise_jpeg(const Target& target) {
    DecodedJpeg decoded = read_jpeg(target.content.bytes(), target.name);
    return {image_fields(decoded.image), std::move(decoded.warnings)};
}

Result<Image> decode_any_tga(Bytes bytes, std::string_view name) {
    return decode_tga(bytes, name);
}

}  // namespace

const Format image_dds{
    "dds",         ".dds",  [](std::string_view content) { return content.starts_with("DDS "); },
    summarise_dds, nullptr, export_dds};
const Format image_png{"png", ".png", [](std::string_view content) { return content.starts_with("\x89PNG"); },
                       summarise_image<decode_png>};
const Format image_jpeg{"jpeg", ".jpg .jpeg",
                        [](std::string_view content) { return content.starts_with("\xff\xd8\xff"); },
                        summarise_jpeg};
const Format image_tga{"tga", ".tga", nullptr, summarise_image<decode_any_tga>};

}  // namespace urtext::formats

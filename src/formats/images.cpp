#include "formats/exporter.hpp"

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
    exporter.add_picture({}, unwrap(parse_dds(target.content, target.name)));
    return exporter.finish();
}

Summary summarise_png(const Target& target) {
    const Image image = unwrap(decode_png(target.content.bytes(), target.name));
    return {{{"width", image.width}, {"height", image.height}}};
}

}  // namespace

const Format image_dds{
    "dds",         ".dds",  [](std::string_view content) { return content.starts_with("DDS "); },
    summarise_dds, nullptr, export_dds};
const Format image_png{"png", ".png", [](std::string_view content) { return content.starts_with("\x89PNG"); },
                       summarise_png};

}  // namespace urtext::formats

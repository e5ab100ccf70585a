#include "core/ascii.hpp"
#include "core/reader.hpp"
#include "formats/engine.hpp"
#include "image/decoded_image.hpp"

namespace urtext::formats {
namespace {

Image tga_pixels(const Target& target, Warnings& /*warnings*/) {
    return unwrap(decode_tga(target.content.bytes(), target.name));
}

template <auto Read>
Image pixels_past_faults(const Target& target, Warnings& warnings) {
    DecodedImage decoded = Read(target.content.bytes(), target.name);
    warnings = std::move(decoded.warnings);
    return std::move(decoded.image);
}

template <auto Decode>
Image pixels_by(const Target& target, Warnings& /*warnings*/) {
    return unwrap(Decode(target.content.bytes(), target.name));
}

template <auto Decode>
struct ImageFile : Document {
    using Document::Document;

    Record summary() override { return {{"width", image.width}, {"height", image.height}}; }
    std::optional<std::vector<Dependency>> dependencies() override { return std::vector<Dependency>(); }
    void export_to(Exporter& exporter) override { exporter.add_image({}, to_texture(image)); }
    Texture first_texture() override { return to_texture(image); }

    const Image image = Decode(target, warnings);
};

struct PngFile : ImageFile<pixels_past_faults<read_png>> {
    using ImageFile::ImageFile;

    // A sound one as it is, since it may have 16 bits.
    void export_to(Exporter& exporter) override {
        if (!warnings.empty()) return ImageFile::export_to(exporter);
        exporter.add({}, ".png", [&] { return target.content; });
    }
};

struct DdsFile : Document {
    using Document::Document;

    Record summary() override {
        return {{"texels", name_of(texture.format)},
                {"width", texture.width},
                {"height", texture.height},
                {"depth", texture.depth},
                {"faces", texture.kind == TextureKind::cube ? 6 : 1},
                {"levels", texture.level_count}};
    }

    std::optional<std::vector<Dependency>> dependencies() override { return std::vector<Dependency>(); }
    void export_to(Exporter& exporter) override { exporter.add_image({}, texture); }
    Texture first_texture() override { return texture; }

    // That folder of a game is where id Tech 4 keeps its precompressed images.
    const Texture texture =
        unwrap(parse_dds(target.content, target.name,
                         {.dxt1_alpha_needs_flag = starts_without_case(target.name_in_game, "dds/")}));
};

// A TGA may start with 10 too, but not with these three bytes after it.
bool is_pcx(std::string_view content) {
    return content.size() >= 128 && content[0] == 10 &&
           std::string_view("\0\2\3\4\5", 5).find(content[1]) != std::string_view::npos && content[2] == 1 &&
           std::string_view("\1\2\4\10").find(content[3]) != std::string_view::npos;
}

bool is_bmp(std::string_view content) {
    return content.size() >= 18 && content.starts_with("BM") &&
           load_unaligned<std::uint32_t>(&content[14]) <= 124;
}

bool is_ppm(std::string_view content) {
    return content.starts_with("P6") && content.find_first_of(" \t\r\n") == 2;
}

}  // namespace

extern const Format image_dds{"dds",
                              ".dds",
                              "idtech4 xna quake3",
                              Category::image,
                              [](std::string_view content) { return content.starts_with("DDS "); },
                              open_as<DdsFile>};
extern const Format image_png{"png",
                              ".png",
                              "quake3 xna idtech4",
                              Category::image,
                              [](std::string_view content) { return content.starts_with("\x89PNG"); },
                              open_as<PngFile>};
extern const Format image_jpeg{"jpeg",
                               ".jpg .jpeg",
                               "quake3 idtech4",
                               Category::image,
                               [](std::string_view content) { return content.starts_with("\xff\xd8\xff"); },
                               open_as<ImageFile<pixels_past_faults<read_jpeg>>>};
extern const Format image_tga{"tga",           ".tga",  "quake3 idtech4",
                              Category::image, nullptr, open_as<ImageFile<tga_pixels>>};
extern const Format image_pcx{"pcx",           ".pcx", "quake3 idtech4",
                              Category::image, is_pcx, open_as<ImageFile<pixels_by<decode_pcx>>>};
extern const Format image_bmp{"bmp",           ".bmp", "quake3 idtech4",
                              Category::image, is_bmp, open_as<ImageFile<pixels_by<decode_bmp>>>};
extern const Format image_ppm{"ppm",           ".ppm", "",
                              Category::image, is_ppm, open_as<ImageFile<pixels_by<decode_ppm>>>};

}  // namespace urtext::formats

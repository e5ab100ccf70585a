#include <fmt/format.h>

#include "support/binary.hpp"
#include "verdicts/image_files.hpp"
#include "verdicts/sample.hpp"

namespace urtext::testing {
namespace {

constexpr std::string_view damaged_image =
    "the image breaks its format's rules, and the engine does not look";
constexpr std::string_view garbled_image =
    "the engine misreads this form, and draws wrong colours in silence";

/// With `file` as the only image of a wall that has no script.
Change with_picture(std::string_view extension, std::string_view what, std::string file,
                    std::string_view unseen_fault = {}) {
    Sample sample;
    sample.files.erase("textures/t/picture.tga");
    sample.files[fmt::format("textures/t/picture.{}", extension)] = std::move(file);
    return {fmt::format("{}: {}", extension, what), sample.game(), unseen_fault};
}

std::string without_last(std::size_t count, std::string file) {
    file.resize(file.size() - count);
    return file;
}

Changes tga_changes() {
    const std::string plain = tga_file({});
    const std::string packed = tga_file({.type = 10});
    return {
        with_picture("tga", "run lengths", packed),
        with_picture("tga", "grey", tga_file({.type = 3, .bits = 8})),
        with_picture("tga", "grey with alpha", tga_file({.type = 3, .bits = 16})),
        with_picture("tga", "grey with run lengths", tga_file({.type = 11, .bits = 8})),
        with_picture("tga", "a palette", tga_file({.type = 1, .bits = 8})),
        with_picture("tga", "16 bits", tga_file({.bits = 16})),
        with_picture("tga", "rows from the top", tga_file({.flags = 0x20})),
        with_picture("tga", "5 by 7", tga_file({.width = 5, .height = 7})),
        with_picture("tga", "3000 by 2", tga_file({.width = 3000, .height = 2})),
        with_picture("tga", "4096 by 2", tga_file({.width = 4096, .height = 2})),
        with_picture("tga", "no width", tga_file({.width = 0})),
        with_picture("tga", "a comment", with_value_at(plain, 0, '\5').insert(18, "hello")),
        with_picture("tga", "an unused palette", with_value_at(tga_file({.type = 1}), 2, '\2')),
        with_picture("tga", "a footer", plain + std::string(8, '\0') + "TRUEVISION-XFILE." + '\0'),
        with_picture("tga", "a run across rows", packed.substr(0, 18) + "\xbf" + "abc"),
        with_picture("tga", "a run past the end", packed.substr(0, 18) + "\xff" + "abc", damaged_image),
        with_picture("tga", "the last byte cut", without_last(1, plain)),
        with_picture("tga", "the last run cut", without_last(4, packed)),
        with_picture("tga", "empty", ""),
        with_picture("tga", "a renamed JPEG", jpeg_file({})),
        with_picture("TGA", "an extension in capitals", plain),
    };
}

Changes jpeg_changes() {
    const std::string plain = jpeg_file({});
    return {
        with_picture("jpg", "plain", plain),
        with_picture("jpeg", "plain", plain),
        with_picture("jpg", "grey", jpeg_file({.components = 1, .across = 1, .down = 1})),
        with_picture("jpg", "CMYK", jpeg_file({.components = 4, .across = 1, .down = 1})),
        with_picture("jpg", "progressive", jpeg_file({.progressive = true})),
        with_picture("jpg", "arithmetic coding", jpeg_file({.arithmetic = true})),
        with_picture("jpg", "4 by 2 sampling", jpeg_file({.across = 4})),
        with_picture("jpg", "the end cut", without_last(12, plain), damaged_image),
        with_picture("jpg", "cut in the tables", plain.substr(0, 100)),
        with_picture("jpg", "bytes after the end", plain + "trailer"),
        with_picture("jpg", "empty", ""),
        with_picture("jpg", "a renamed PNG", png_file({})),
    };
}

Changes png_changes() {
    const std::string plain = png_file({});
    return {
        with_picture("png", "alpha", png_file({.color_type = 6})),
        with_picture("png", "16 bits", png_file({.depth = 16})),
        with_picture("png", "1 bit of grey", png_file({.color_type = 0, .depth = 1})),
        with_picture("png", "grey with alpha", png_file({.color_type = 4})),
        with_picture(
            "png", "a palette with transparency",
            png_file({.color_type = 3, .depth = 4, .palette = true, .chunks = png_chunk("tRNS", "ab")})),
        with_picture("png", "the palette missing", png_file({.color_type = 3})),
        with_picture("png", "a transparent colour",
                     png_file({.chunks = png_chunk("tRNS", std::string(6, '\0'))})),
        with_picture("png", "interlaced", png_file({.interlaced = true})),
        with_picture("png", "an unknown filter", png_file({.filter = 5})),
        with_picture("png", "an unknown critical chunk", png_file({.chunks = png_chunk("ABCD", "x")}),
                     damaged_image),
        with_picture("png", "a wrong CRC", with_value_at(plain, 29, 0), damaged_image),
        with_picture("png", "a wrong Adler sum", with_value_at(plain, plain.size() - 20, 0), damaged_image),
        with_picture("png", "no IEND", without_last(12, plain), damaged_image),
        with_picture("png", "cut in the pixels", without_last(24, plain)),
        with_picture("png", "a renamed TGA", tga_file({})),
    };
}

Changes pcx_and_bmp_changes() {
    const std::string pcx = pcx_file({});
    const std::string bmp = bmp_file({});
    return {
        with_picture("pcx", "plain", pcx),
        with_picture("pcx", "24 bits", pcx_file({.planes = 3})),
        with_picture("pcx", "1024 wide", pcx_file({.width = 1024})),
        with_picture("pcx", "an odd width", pcx_file({.width = 7}), garbled_image),
        with_picture("pcx", "version 3", pcx_file({.version = 3})),
        with_picture("pcx", "no palette", without_last(769, pcx_file({.width = 128}))),
        with_picture("pcx", "cut in the pixels", pcx.substr(0, 150)),
        with_picture("pcx", "cut in the header", pcx.substr(0, 60)),
        with_picture("bmp", "plain", bmp),
        with_picture("bmp", "32 bits", bmp_file({.bits = 32})),
        with_picture("bmp", "16 bits", bmp_file({.bits = 16}), garbled_image),
        with_picture("bmp", "8 bits", bmp_file({.bits = 8})),
        with_picture("bmp", "8 bits and 16 colours", bmp_file({.bits = 8, .colors = 16})),
        with_picture("bmp", "4 bits", bmp_file({.bits = 4, .colors = 16})),
        with_picture("bmp", "run lengths", bmp_file({.bits = 8, .compression = 1})),
        with_picture("bmp", "bit masks", bmp_file({.bits = 32, .compression = 3})),
        with_picture("bmp", "a header of version 5", bmp_file({.header_size = 124})),
        with_picture("bmp", "rows from the top", bmp_file({.height = -8}), garbled_image),
        with_picture("bmp", "two bytes after the end", bmp + "ab"),
        with_picture("bmp", "cut in the header", bmp.substr(0, 30)),
    };
}

/// Which file the engine takes, when there are several or none.
Changes lookup_changes() {
    const auto with = [](std::string what, const GameFiles& files, const std::string& removed,
                         std::string_view unseen_fault = {}) {
        Sample sample;
        sample.files.erase(removed);
        for (const auto& [name, content] : files) sample.files[name] = content;
        return Change{std::move(what), sample.game(), unseen_fault};
    };
    const std::string refused = tga_file({.bits = 16});
    return {
        with("a wall's image removed", {}, "textures/t/picture.tga"),
        with("a stage's image removed", {}, "textures/t/b.tga"),
        with("a JPEG for a stage's TGA", {{"textures/t/b.jpg", jpeg_file({})}}, "textures/t/b.tga"),
        with("a GIF for a stage's TGA", {{"textures/t/b.gif", "GIF89a"}}, "textures/t/b.tga"),
        with("a stage's TGA of 16 bits", {{"textures/t/b.tga", refused}}, ""),
        with("a TGA of 16 bits beside a JPEG",
             {{"textures/t/picture.tga", refused}, {"textures/t/picture.jpg", jpeg_file({})}}, ""),
        with("a cut PNG beside a TGA", {{"textures/t/picture.png", png_file({}).substr(0, 40)}}, "",
             damaged_image),
        with("a normal map of 16 bits", {{"textures/t/picture_n.tga", refused}}, "",
             "opengl1 reads no normal map"),
        with("a level shot of 16 bits", {{"levelshots/t.tga", refused}}, ""),
    };
}

}  // namespace

Changes picked_image_changes() {
    Changes all;
    for (const Changes& part :
         {tga_changes(), jpeg_changes(), png_changes(), pcx_and_bmp_changes(), lookup_changes()})
        all.insert(all.end(), part.begin(), part.end());
    return all;
}

Changes random_image_changes() {
    struct Original {
        std::string_view extension;
        std::string file;
        std::size_t header_size;
    };
    const std::vector<Original> originals{
        {"tga", tga_file({}), 18},   {"tga", tga_file({.type = 10, .bits = 32}), 24},
        {"jpg", jpeg_file({}), 200}, {"png", png_file({}), 48},
        {"pcx", pcx_file({}), 12},   {"bmp", bmp_file({}), 34}};
    std::mt19937 random(2);
    Changes changes;
    for (std::size_t i = 0; i < 60; ++i) {
        auto [extension, file, header_size] = originals[i % originals.size()];
        const bool cut = random() % 6 == 0;
        if (cut) file.resize(random() % file.size());
        const std::string what =
            cut ? fmt::format("cut to {} bytes", file.size()) : change_a_byte(file, 0, header_size, random);
        changes.push_back(with_picture(extension, what, file, damaged_image));
    }
    return changes;
}

}  // namespace urtext::testing

#include "verdicts/image_files.hpp"

#include <algorithm>
#include <cstdio>

#include <jpeglib.h>
#include <libdeflate.h>

#include "support/tga_builder.hpp"

namespace urtext::testing {
namespace {

/// Bytes below 16, which serve as colours and as indices alike.
std::string pattern(int size) {
    std::string bytes;
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(i * 7 % 16);
    return bytes;
}

std::string big_endian(std::size_t value) {
    std::string bytes;
    append(bytes, static_cast<std::uint32_t>(value));
    std::ranges::reverse(bytes);
    return bytes;
}

std::string zlib_stream(const std::string& content) {
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(6);
    std::string packed(libdeflate_zlib_compress_bound(compressor, content.size()), '\0');
    packed.resize(
        libdeflate_zlib_compress(compressor, content.data(), content.size(), packed.data(), packed.size()));
    libdeflate_free_compressor(compressor);
    return packed;
}

}  // namespace

std::string tga_file(const TgaForm& form) {
    std::string file =
        tga_header(static_cast<std::uint8_t>(form.type), static_cast<std::uint16_t>(form.width),
                   static_cast<std::uint16_t>(form.height), static_cast<std::uint8_t>(form.bits),
                   static_cast<std::uint8_t>(form.flags));
    if (form.type % 8 == 1) {
        file[1] = 1;
        file[5] = 16;
        file[7] = 24;
        file += pattern(16 * 3);
    }
    const int pixel = (form.bits + 7) / 8;
    for (int row = 0; row < form.height; ++row) {
        if (form.type > 8) file += static_cast<char>(0x80 + form.width - 1);
        file += pattern(form.type > 8 ? pixel : pixel * form.width);
    }
    return file;
}

std::string jpeg_file(const JpegForm& form) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = jpeg.image_height = 32;
    jpeg.input_components = form.components;
    jpeg.in_color_space = std::array{JCS_GRAYSCALE, JCS_UNKNOWN, JCS_RGB, JCS_CMYK}.at(form.components - 1);
    jpeg_set_defaults(&jpeg);
    jpeg.comp_info[0].h_samp_factor = form.across;
    jpeg.comp_info[0].v_samp_factor = form.down;
    jpeg.arith_code = form.arithmetic ? TRUE : FALSE;
    if (form.progressive) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    std::string pixels = pattern(32 * form.components);
    auto* row = reinterpret_cast<JSAMPLE*>(pixels.data());
    while (jpeg.next_scanline < jpeg.image_height) jpeg_write_scanlines(&jpeg, &row, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    std::string file(reinterpret_cast<const char*>(bytes), size);
    std::free(bytes);
    return file;
}

std::string png_chunk(std::string_view type, std::string_view content) {
    const std::string body = std::string(type).append(content);
    return big_endian(content.size()) + body + big_endian(libdeflate_crc32(0, body.data(), body.size()));
}

std::string png_file(const PngForm& form) {
    using Pass = std::pair<int, int>;
    const std::vector<Pass> passes =
        form.interlaced ? std::vector<Pass>{{1, 1}, {1, 1}, {2, 1}, {2, 2}, {4, 2}, {4, 4}, {8, 4}}
                        : std::vector<Pass>{{8, 8}};
    const int bits = form.depth * std::array{1, 0, 3, 1, 2, 0, 4}.at(form.color_type);
    std::string rows;
    for (const auto& [width, height] : passes) {
        for (int row = 0; row < height; ++row) {
            rows += static_cast<char>(form.filter);
            rows += pattern((width * bits + 7) / 8);
        }
    }
    const std::string header = big_endian(8) + big_endian(8) + static_cast<char>(form.depth) +
                               static_cast<char>(form.color_type) + '\0' + '\0' +
                               static_cast<char>(form.interlaced);
    return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", header) +
           (form.palette ? png_chunk("PLTE", pattern(16 * 3)) : "") + form.chunks +
           png_chunk("IDAT", zlib_stream(rows)) + png_chunk("IEND", "");
}

std::string pcx_file(const PcxForm& form) {
    const int stride = (form.width + 1) / 2 * 2;
    std::string file{10, static_cast<char>(form.version), 1, 8};
    append(file, std::uint32_t{0}, static_cast<std::uint16_t>(form.width - 1), std::uint16_t{7});
    file.resize(65);
    append(file, static_cast<std::uint8_t>(form.planes), static_cast<std::uint16_t>(stride));
    file.resize(128);
    file += pattern(8 * stride * form.planes);
    return form.planes == 1 ? file + '\x0c' + pattern(768) : file;
}

std::string bmp_file(const BmpForm& form) {
    std::string header;
    append(header, form.header_size, 8, form.height, std::uint16_t{1}, static_cast<std::uint16_t>(form.bits),
           form.compression, 0, 0, 0, form.bits <= 8 ? form.colors : 0, 0);
    if (form.compression == 3) append(header, 0xff0000, 0xff00, 0xff);
    header.resize(std::max<std::size_t>(header.size(), form.header_size));
    if (form.bits <= 8) header += pattern(4 * form.colors);
    std::string pixels;
    for (int row = 0; row < std::abs(form.height); ++row)
        pixels += form.compression == 1 ? std::string{8, 3, 0, 0} : pattern((form.bits + 3) / 4 * 4);
    if (form.compression == 1) pixels.back() = 1;
    std::string file = "BM";
    append(file, static_cast<int>(14 + header.size() + pixels.size()), 0,
           static_cast<int>(14 + header.size()));
    return file + header + pixels;
}

}  // namespace urtext::testing

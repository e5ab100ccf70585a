// Images in the forms that paint programs save. They are written without Urtext's codecs.
#pragma once

#include <string>

namespace urtext::testing {

struct TgaForm {
    int type = 2;  ///< 1 has a palette, 3 is grey, and 8 more means run lengths.
    int bits = 24;
    int flags = 0;
    int width = 8;
    int height = 8;
};
std::string tga_file(const TgaForm& form);

struct JpegForm {
    int components = 3;
    int across = 2;  ///< The sampling of the first component.
    int down = 2;
    bool progressive = false;
    bool arithmetic = false;
};
std::string jpeg_file(const JpegForm& form);

struct PngForm {
    int color_type = 2;
    int depth = 8;
    bool interlaced = false;
    bool palette = false;
    int filter = 0;
    std::string chunks = {};  ///< Before the pixels.
};
std::string png_chunk(std::string_view type, std::string_view content);
std::string png_file(const PngForm& form);

struct PcxForm {
    int planes = 1;
    int width = 8;
    int version = 5;
};
std::string pcx_file(const PcxForm& form);

struct BmpForm {
    int bits = 24;
    int height = 8;
    int header_size = 40;
    int compression = 0;  ///< 1 is run lengths, and 3 bit masks.
    int colors = 256;     ///< For 8 bits or fewer.
};
std::string bmp_file(const BmpForm& form);

}  // namespace urtext::testing

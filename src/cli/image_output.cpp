#include "cli/image_output.hpp"

#include <array>

#include "cli/values.hpp"

namespace urtext::cli {
namespace {

bool names_a_png(const std::filesystem::path& path) {
    return choice_among("the ending of -o", extension_of(path), std::array{".png", ".ppm"}) == 0;
}

}  // namespace

ImageOutput::ImageOutput(const std::string& path) : is_png_(names_a_png(path)), output_(path) {}

void ImageOutput::write(const Image& image) {
    output_.write(require(is_png_ ? encode_png(image) : encode_ppm(image)).text());
    output_.finish();
}

}  // namespace urtext::cli

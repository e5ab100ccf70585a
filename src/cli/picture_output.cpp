#include "cli/picture_output.hpp"

#include <array>

#include "cli/choice.hpp"
#include "cli/extension.hpp"

namespace urtext::cli {
namespace {

bool names_a_png(const std::filesystem::path& path) {
    return choice_among("the ending of -o", extension_of(path), std::array{".png", ".ppm"}) == 0;
}

}  // namespace

PictureOutput::PictureOutput(const std::string& path) : is_png_(names_a_png(path)), output_(path) {}

void PictureOutput::write(const Image& image) {
    output_.write(require(is_png_ ? encode_png(image) : encode_ppm(image)).text());
    output_.finish();
}

}  // namespace urtext::cli

#include "cli/picture_output.hpp"

#include <array>
#include <cctype>

#include "cli/choice.hpp"

namespace urtext::cli {
namespace {

bool names_a_png(const std::filesystem::path& path) {
    std::string ending = path.extension().string();
    for (char& character : ending)
        character = static_cast<char>(std::tolower(static_cast<unsigned char>(character)));
    return choice_among("the ending of -o", ending, std::array{".png", ".ppm"}) == 0;
}

}  // namespace

PictureOutput::PictureOutput(const std::string& path, const std::vector<std::filesystem::path>& inputs)
    : is_png_(names_a_png(path)), output_(path, inputs) {}

void PictureOutput::write(const Image& image) {
    output_.write(require(is_png_ ? encode_png(image) : encode_ppm(image)).text());
    output_.finish();
}

}  // namespace urtext::cli

#include "cli/compare_pictures.hpp"

#include "cli/picture_options.hpp"
#include "cli/picture_output.hpp"
#include "urtext/image/compare.hpp"

namespace urtext::cli {

std::vector<Argument> PictureFlags::with(std::vector<Argument> own) {
    own.insert(
        own.end(),
        {{"--tolerance", "N", "Pictures: levels by which a channel may differ (default: 0)", &tolerance},
         {"--allow", "PERCENT", "Pictures: the share of pixels that may be beyond that (default: 0)",
          &allowed},
         {"--background", "R,G,B", "Pictures: do not count pixels that have this colour in both",
          &background},
         {"--difference", "FILE", "Pictures: write one that marks the differences, .png or .ppm", &difference,
          false, Use::output}});
    return Printing::with(std::move(own));
}

bool is_picture(const Blob& content) {
    const std::string_view text = content.text();
    return text.starts_with("\x89PNG") || (text.starts_with("P6") && text.find_first_of(" \t\r\n") == 2);
}

Status compare_picture_files(const PictureFlags& options, const Blob& first, const Blob& second) {
    const auto decoded = [](const Blob& content, const std::string& name) {
        return require(content.text().starts_with("P6") ? decode_ppm(content.bytes(), name)
                                                        : decode_png(content.bytes(), name));
    };
    const auto allowed = static_cast<double>(
        parse_list("--allow", options.allowed.substr(0, options.allowed.find('%')), parse_float, 1)[0]);
    ImageCompareOptions how{static_cast<int>(std::min(options.tolerance, 255U))};
    if (!options.background.empty()) how.background = parse_color("--background", options.background);
    const Result<ImageComparison> found =
        compare_images(decoded(first, options.first), decoded(second, options.second), how);
    if (!found) {
        print_error(found.error());
        return Status::problems;
    }
    if (!options.difference.empty()) PictureOutput(options.difference).write(found->difference);
    const bool is_equal =
        100 * static_cast<double>(found->beyond_tolerance) <= allowed * static_cast<double>(found->counted);
    options.print(
        {Record{Field{"equal", is_equal}, Field{"pixels", found->counted},
                Field{"differing", found->differing}, Field{"beyond_tolerance", found->beyond_tolerance},
                Field{"largest_difference", found->largest_difference}}});
    return is_equal ? Status::success : Status::problems;
}

}  // namespace urtext::cli

#pragma once

#include "cli/printing.hpp"

namespace urtext::cli {

/// The options of `compare`, with those that are for images.
struct PictureFlags : Printing {
    std::string first, second;
    unsigned tolerance = 0;
    std::string allowed = "0";
    std::string background, difference;

    std::vector<Argument> with(std::vector<Argument> own);
};

bool is_picture(const Blob& content);
Status compare_picture_files(const PictureFlags& options, const Blob& first, const Blob& second);

}  // namespace urtext::cli

#pragma once

#include "cli/output.hpp"
#include "urtext/image/image.hpp"

namespace urtext::cli {

/// -o for an image. It is opened before the drawing, so that a wrong name costs no time.
class ImageOutput {
public:
    explicit ImageOutput(const std::string& path);

    void write(const Image& image);

private:
    bool is_png_;
    Output output_;
};

}  // namespace urtext::cli

#pragma once

#include "cli/output.hpp"
#include "urtext/image/image.hpp"

namespace urtext::cli {

/// -o for a picture. It is opened before the drawing, so that a wrong name costs no time.
class PictureOutput {
public:
    explicit PictureOutput(const std::string& path);

    void write(const Image& image);

private:
    bool is_png_;
    Output output_;
};

}  // namespace urtext::cli

#pragma once

#include "urtext/image/texture.hpp"

namespace urtext {

/// The extension of `name` tells the format, as in id's engines. Throws a Failure.
Texture decode_by_extension(const Blob& content, std::string_view name, const TgaOptions& tga = {});

}  // namespace urtext

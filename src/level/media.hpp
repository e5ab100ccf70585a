// Owners that serve any engine. They hold no state, so any generation may enlist them. A file that cannot be
// read or decoded fails that asset.
#pragma once

#include "urtext/image/texture.hpp"
#include "urtext/level/owner.hpp"

namespace urtext::level {

/// The kind "image": TGA, JPEG, PNG, PCX and BMP decoded to TexelFormat::color, and DDS as it is. The
/// extension tells the format, as in the engines.
Owner<Texture> image_owner(const TgaOptions& tga = {});

/// A file's bytes, with no record.
Owner<Blob> file_owner(AssetKind kind);

}  // namespace urtext::level

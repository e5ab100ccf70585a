// Factorio's map preview, with north up. The image owns its pixels, and any number of threads may draw at
// once. An area that is inside out or too large for an image is an error.
#pragma once

#include <optional>

#include "urtext/factorio/surface.hpp"
#include "urtext/image/image.hpp"

namespace urtext::factorio {

struct PreviewOptions {
    bool terrain = true, cliffs = true;  ///< Where nothing is drawn the image is black.
    /// By default resources are drawn where they are modelled. The stock Nauvis's are unsupported.
    std::optional<bool> resources;
    unsigned jobs = 0;  ///< Threads; 0 for one for each processor.
    /// Leaves out the cliffs that reach beyond the image's chunks, as the game does. Such images do not
    /// join up.
    bool isolated = true;
    ProgressSink progress;
};

/// A pixel for each tile, as the game's --generate-map-preview draws it, but with no trees, rocks or enemies.
[[nodiscard]] Result<Image> draw_preview(const Surface& surface, const Area& area,
                                         const PreviewOptions& options = {});

}  // namespace urtext::factorio

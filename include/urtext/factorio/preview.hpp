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
    /// From 1 to 64. With more tiles, a pixel shows the one at its north-west corner.
    std::int32_t tiles_per_pixel = 1, pixels_per_tile = 1;
};

/// As the game's --generate-map-preview draws it at a pixel for each tile, but with no trees, rocks or
/// enemies.
[[nodiscard]] Result<Image> draw_preview(const Surface& surface, const Area& area,
                                         const PreviewOptions& options = {});

struct ExpressionLayer {
    std::string expression;
    /// The values at the two ends of the colours. By default the least and the greatest finite one in the
    /// image.
    std::optional<std::array<float, 2>> range = {};
    bool on_lattice =
        false;  ///< Each cell shows the value at its corner, as Expression::on_lattice() gives it.
    bool has_legend = true;  ///< A bar of the colours with their values, in rows that are added below.
};

struct ExpressionPicture {
    Image image;
    std::array<float, 2> range{};
};

/// The expression takes the place of the terrain. NaN is magenta.
[[nodiscard]] Result<ExpressionPicture> draw_expression(const Surface& surface, const Area& area,
                                                        const ExpressionLayer& layer,
                                                        PreviewOptions options = {});

}  // namespace urtext::factorio

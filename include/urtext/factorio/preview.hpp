// Factorio's map preview, with north up. The image owns its pixels, and any number of threads may draw at
// once. An area that is inside out or too large for an image is an error.
#pragma once

#include <optional>

#include "urtext/factorio/map.hpp"
#include "urtext/image/image.hpp"

namespace urtext::factorio {

struct PreviewOptions {
    bool terrain = true, cliffs = true;  ///< Where nothing is drawn the image is black.
    std::optional<bool> resources;       ///< They are drawn unless it is false.
    unsigned jobs = 0;                   ///< Threads; 0 for one for each processor.
    /// Leaves out the cliffs and entities that reach beyond the image's chunks, as the game does. Such images
    /// do not join up.
    bool isolated = true;
    ProgressSink progress;
    /// From 1 to 64. With more tiles, a pixel shows the one at its north-west corner.
    std::int32_t tiles_per_pixel = 1, pixels_per_tile = 1;
    /// "Rocks" are also craters, ruins and any other entity.
    bool trees = false, rocks = false, enemies = false;

    static PreviewOptions all_layers() { return {.trees = true, .rocks = true, .enemies = true}; }
};

/// With all layers and a pixel for each tile, it is what the game's --generate-map-preview draws.
[[nodiscard]] Result<Image> draw_preview(const Surface& surface, const Area& area,
                                         const PreviewOptions& options = {});

struct Quantity {
    std::string name;
    EntityKind kind = EntityKind::other;
    std::uint64_t count = 0;
    std::uint64_t amount = 0;  ///< Of a resource.
};

/// "name", "count", "amount", which is null but for a resource, and "kind".
Record to_record(const Quantity& quantity);

/// The entities of a preview's layers, by name, as the game's --report-quantities counts them. They do not
/// collide there, so the map has fewer trees, rocks, nests and wells.
[[nodiscard]] Result<std::vector<Quantity>> count_on_preview(
    const Surface& surface, const Area& area, const PreviewOptions& options = PreviewOptions::all_layers());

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

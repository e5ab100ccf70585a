// Factorio's noise, compiled for one planet and seed. Positions are in tiles; x grows east and y south. A
// Surface keeps its definitions alive. A position out of range, or a faulty expression, is an error.
#pragma once

#include <span>

#include "urtext/core/array.hpp"
#include "urtext/core/progress.hpp"
#include "urtext/factorio/definitions.hpp"

namespace urtext::factorio {

/// Positions x0 <= x < x1, y0 <= y < y1. No coordinate may be beyond 1,048,576 either way.
struct Area {
    std::int32_t x0 = 0, y0 = 0, x1 = 0, y1 = 0;
};

using urtext::ProgressSink;

/// The game computes a chunk's tiles on the grid of 32 by 32 at its corner. Another origin gives other last
/// bits.
struct Grid {
    Point origin;
    std::int32_t columns = 32, rows = 32;
    float step = 1;
};

/// A compiled noise expression. It may outlive its surface, and any number of threads may use it.
class Expression {
public:
    /// As the game's calculate_tile_properties does: positions are cut to 1/256 of a tile, and are one batch,
    /// which matters to random_penalty. Here and in a grid, they have the same range as an area.
    [[nodiscard]] Result<std::vector<float>> at(std::span<const Point> points,
                                                const ProgressSink& progress = {}) const;
    /// Row by row.
    [[nodiscard]] Result<std::vector<float>> on(const Grid& grid) const;
    /// At each tile, row by row, as the game has it there: each chunk is computed on its own grid. `jobs` is
    /// the number of threads; 0 for one for each processor.
    [[nodiscard]] Result<std::vector<float>> over(const Area& area, unsigned jobs = 0,
                                                  const ProgressSink& progress = {}) const;
    /// As cliffs see it: on the grid of 9 by 9 corners, 4 tiles apart, of the chunk that holds each point. So
    /// multisample's offsets are four times as long. A point that is no corner is an error.
    [[nodiscard]] Result<std::vector<float>> on_lattice(std::span<const Point> corners,
                                                        const ProgressSink& progress = {}) const;

private:
    friend class Surface;
    struct Compiled;
    explicit Expression(std::shared_ptr<const Compiled> compiled) : compiled_(std::move(compiled)) {}

    std::shared_ptr<const Compiled> compiled_;
};

struct SurfaceOptions {
    bool plain = false;  ///< Use the plain code, not the tuned; the results are the same.
};

class Generator;

/// One planet with one seed. Fields are compiled when first needed, so a fault in one is reported by the call
/// that needs it. Copies are cheap, and any number of threads may use it.
class Surface {
public:
    [[nodiscard]] static Result<Surface> create(const Definitions& definitions, Settings settings,
                                                const SurfaceOptions& options = {});

    const Settings& settings() const&;
    Settings settings() const&& { return settings(); }
    /// About routes that are ignored, as in the game, since they name no definition.
    Warnings warnings() const;

    /// An error gives the definition, the column and the text there.
    [[nodiscard]] Result<Expression> compile(std::string_view expression) const;

    /// The name of each tile's prototype, row by row, before the game corrects their borders. The array
    /// keeps the names alive. `jobs` is the number of threads; 0 for one for each processor.
    [[nodiscard]] Result<Array<std::string_view>> tiles(const Area& area, unsigned jobs = 0,
                                                        const ProgressSink& progress = {}) const;

private:
    friend const Generator& generator_of(const Surface& surface);
    explicit Surface(std::shared_ptr<const Generator> generator) : generator_(std::move(generator)) {}

    std::shared_ptr<const Generator> generator_;
};

}  // namespace urtext::factorio

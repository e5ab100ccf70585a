#include "urtext/factorio/preview.hpp"

#include "core/failure.hpp"
#include "factorio/surface/canvas.hpp"
#include "factorio/surface/queue.hpp"
#include "factorio/surface/terrain.hpp"
#include "factorio/surface/worker_pool.hpp"

namespace urtext::factorio {
namespace {

/// Calls `visit(lane, sample)` for each of a chunk's samples, in a batch from Canvas::batch_for().
void for_each_lane(const Canvas& canvas, Chunk chunk, const Batch& batch, const auto& visit) {
    std::size_t site = 0;
    canvas.for_each_sample(chunk, chunk.area(), [&](std::int32_t x, std::int32_t y, std::size_t sample) {
        visit(batch.shape == Batch::Shape::grid ? Chunk::index_of_tile(x, y) : site++, sample);
    });
}

void paint_cliffs(const Surface& surface, const ChunkRange& chunks, const PreviewOptions& options,
                  Canvas& canvas, Tally& tally) {
    const Chunk first = chunks.first;
    const Area whole{first.left(), first.top(), first.left() + chunks.columns * chunk_side,
                     first.top() + chunks.rows * chunk_side};
    const CliffPrototype* const prototype = generator_of(surface).cliff();
    // The game has no tiles beyond the image's chunks, and takes that for a collision.
    const auto is_cut_off = [&](const TileSpan& tiles) {
        return !contains(whole, tiles.left, tiles.top) || !contains(whole, tiles.right, tiles.bottom);
    };
    const auto paint_row = [&](std::span<const Cliff> cliffs, std::int32_t /*y_reached*/) {
        for (const Cliff& cliff : cliffs) {
            const Cell cell = Cell::at(cliff.x, cliff.y);
            const Box box = box_at(*prototype, cell, cliff.orientation);
            if (!options.isolated || !is_cut_off(tiles_under(box)))
                canvas.paint_box(cell.chunk(), bounds_of(box), prototype->colour);
        }
        tally.add(chunks.columns);
        return true;
    };
    CliffOptions how{Stage::preview, options.jobs};
    how.progress = tally.repeater();
    unwrap(stream_cliffs(surface, whole, how, paint_row));
}

void paint_layers(const Surface& surface, const PreviewOptions& options, Canvas& canvas) {
    const Generator& generator = generator_of(surface);
    const ChunkRange chunks(canvas.shown());
    if (options.resources.value_or(false)) generator.require_resources();
    const bool has_resources =
        options.resources.value_or(true) &&
        std::ranges::count(generator.entities(), EntityPrototype::Kind::resource, &EntityPrototype::kind) > 0;
    std::vector<std::vector<PlacedEntity>> entities(has_resources ? chunks.size() : 0);
    const std::size_t terrain_chunks = options.terrain || has_resources ? chunks.size() : 0;
    const bool has_cliffs = options.cliffs && generator.cliff() != nullptr;
    Tally tally(options.progress, terrain_chunks + (has_cliffs ? chunks.size() : 0));
    WorkerPool<Terrain>(generator, options.jobs).run(terrain_chunks, [&](Terrain& terrain, std::size_t i) {
        tally.add();
        const Batch batch = has_resources ? Batch(chunks[i].tiles()) : canvas.batch_for(chunks[i]);
        if (has_resources) {
            entities[i] = terrain.place_entities(chunks[i]);
        } else if (batch.count > 0) {
            terrain.choose_tiles(batch);
        }
        if (options.terrain)
            for_each_lane(canvas, chunks[i], batch, [&](std::size_t lane, std::size_t sample) {
                canvas[sample] = terrain.tile(lane).colour;
            });
    });
    if (has_cliffs) paint_cliffs(surface, chunks, options, canvas, tally);
    for (std::size_t i = 0; i < entities.size(); ++i) {
        for (const PlacedEntity& entity : entities[i]) {
            if (entity.prototype->kind == EntityPrototype::Kind::resource)
                canvas.paint_box(chunks[i], entity.box(), entity.prototype->colour);
        }
    }
}

struct ExpressionSampler {
    explicit ExpressionSampler(const Generator& /*generator*/) {}

    std::optional<Evaluator> evaluator;
};

/// NaN where nothing is shown.
std::vector<float> values_on(const Canvas& canvas, const Generator& generator, const ExpressionLayer& layer,
                             const PreviewOptions& options) {
    const Program program = generator.compile(layer.expression);
    const ChunkRange chunks(canvas.shown());
    std::vector<float> values(canvas.size(), NAN);
    Tally tally(options.progress, chunks.size());
    WorkerPool<ExpressionSampler>(generator, options.jobs)
        .run(chunks.size(), [&](ExpressionSampler& sampler, std::size_t i) {
            tally.add();
            const Batch batch = layer.on_lattice ? Batch(lattice_of(chunks[i])) : canvas.batch_for(chunks[i]);
            if (batch.count == 0) return;
            if (!sampler.evaluator) sampler.evaluator.emplace(program, generator.kernels());
            sampler.evaluator->run(batch);
            const float* const lanes = sampler.evaluator->output(0);
            if (!layer.on_lattice)
                return for_each_lane(canvas, chunks[i], batch, [&](std::size_t lane, std::size_t sample) {
                    values[sample] = lanes[lane];
                });
            canvas.for_each_sample(chunks[i], chunks[i].area(),
                                   [&](std::int32_t x, std::int32_t y, std::size_t sample) {
                                       values[sample] = lanes[lane_of_corner(Cell::at(x, y))];
                                   });
        });
    return values;
}

std::array<float, 2> finite_range_of(const std::vector<float>& values) {
    std::array range{HUGE_VALF, -HUGE_VALF};
    for (const float value : values) {
        if (std::isfinite(value)) range = {std::min(range[0], value), std::max(range[1], value)};
    }
    return range[0] <= range[1] ? range : std::array<float, 2>{};
}

}  // namespace

Result<Image> draw_preview(const Surface& surface, const Area& area, const PreviewOptions& options) {
    return guarded({}, [&] {
        Canvas canvas(area, generator_of(surface).bounds(), options);
        paint_layers(surface, options, canvas);
        return canvas.finish();
    });
}

Result<ExpressionPicture> draw_expression(const Surface& surface, const Area& area,
                                          const ExpressionLayer& layer, PreviewOptions options) {
    return guarded({}, [&] {
        if (const auto given = layer.range;
            given && !(std::isfinite((*given)[0]) && std::isfinite((*given)[1]) && (*given)[0] < (*given)[1]))
            fail(ErrorCode::invalid_argument, {},
                 "the range: found {} to {}, expected a finite number and a greater one", (*given)[0],
                 (*given)[1]);
        Canvas canvas(area, generator_of(surface).bounds(), options);
        const std::vector<float> values = values_on(canvas, generator_of(surface), layer, options);
        const std::array<float, 2> range = layer.range ? *layer.range : finite_range_of(values);
        const ChunkRange chunks(canvas.shown());
        for (std::size_t i = 0; i < chunks.size(); ++i)
            canvas.for_each_sample(chunks[i], area,
                                   [&](std::int32_t /*x*/, std::int32_t /*y*/, std::size_t sample) {
                                       canvas[sample] = colour_of_value(values[sample], range);
                                   });
        options.terrain = false;
        paint_layers(surface, options, canvas);
        return ExpressionPicture{layer.has_legend ? with_legend(canvas.finish(), range) : canvas.finish(),
                                 range};
    });
}

}  // namespace urtext::factorio

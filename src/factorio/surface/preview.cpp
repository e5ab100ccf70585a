#include "urtext/factorio/preview.hpp"

#include <ranges>

#include "core/failure.hpp"
#include "factorio/surface/bands.hpp"
#include "factorio/surface/chart.hpp"

namespace urtext::factorio {
namespace {

void paint_layers(const Generator& generator, const PreviewOptions& options, Canvas& canvas) {
    const ChunkRange chunks(canvas.shown());
    const Chart chart(generator, canvas.shown(), options);
    World world(generator);
    Tally tally(options.progress, chunks.size());
    for_each_chunk(world, chunks, options.jobs, tally,
                   [&](Placement& placement, Chunk chunk) { chart.paint(placement, chunk, canvas); });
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
                return canvas.for_each_lane(chunks[i], batch, [&](std::size_t lane, std::size_t sample) {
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
        paint_layers(generator_of(surface), options, canvas);
        return canvas.finish();
    });
}

Record to_record(const Quantity& quantity) {
    return {Field{"name", quantity.name}, Field{"count", quantity.count},
            Field{"amount", quantity.kind == EntityKind::resource ? Value(quantity.amount) : Value()},
            Field{"kind", name_of(quantity.kind)}};
}

Result<std::vector<Quantity>> count_on_preview(const Surface& surface, const Area& area,
                                               const PreviewOptions& options) {
    return guarded({}, [&] {
        const Generator& generator = generator_of(surface);
        const Area shown = preview_part(area, generator.bounds());
        const ChunkRange chunks(shown);
        const Chart chart(generator, shown, options);
        World world(generator);
        Tally tally(options.progress, chunks.size());
        std::map<std::string_view, Quantity> by_name;
        const auto add_row = [&](std::int32_t /*y*/, std::span<const PlacedEntities> row) {
            for (const PlacedEntity& entity : row | std::views::join) {
                if (!contains(shown, in_tiles(entity.x), in_tiles(entity.y))) continue;
                Quantity& quantity = by_name[entity.prototype->name];
                if (quantity.count++ == 0) quantity = {entity.prototype->name, entity.prototype->kind, 1};
                quantity.amount += entity.amount;
            }
            return true;
        };
        for_each_row(
            world, chunks, options.jobs, tally,
            [&](Placement& placement, Chunk chunk) { return chart.entities_of(placement.surveyor(), chunk); },
            add_row);
        std::vector<Quantity> all;
        std::ranges::copy(by_name | std::views::values, std::back_inserter(all));
        return all;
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
        paint_layers(generator_of(surface), options, canvas);
        return ExpressionPicture{layer.has_legend ? with_legend(canvas.finish(), range) : canvas.finish(),
                                 range};
    });
}

}  // namespace urtext::factorio

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "factorio/data/setting_names.hpp"
#include "factorio/surface/queue.hpp"
#include "factorio/surface/worker_pool.hpp"

namespace urtext::factorio {

struct Expression::Compiled {
    Program program;
    const Kernels& kernels;

    struct Worker : Evaluator {
        explicit Worker(const Compiled& compiled) : Evaluator(compiled.program, compiled.kernels) {}
    };
};

Result<std::vector<float>> Expression::at(std::span<const Point> points, const ProgressSink& progress) const {
    return guarded({}, [&] {
        std::ranges::for_each(points, check_position);
        const std::size_t batch_size = compiled_->program.needs_whole_batch ? points.size() : chunk_tiles;
        Evaluator evaluator(compiled_->program, compiled_->kernels);
        Batch batch;
        std::vector<float> values;
        values.reserve(points.size());
        Tally tally(progress, points.size());
        for (; !points.empty(); points = points.subspan(batch.count)) {
            batch.start(Batch::Shape::points);
            for (const Point& point : points.first(std::min(batch_size, points.size())))
                batch.add(cut_position(f64(point.x)), cut_position(f64(point.y)));
            batch.finish();
            evaluator.run(batch);
            values.insert(values.end(), evaluator.output(0), evaluator.output(0) + batch.count);
            tally.add(batch.count);
        }
        return values;
    });
}

Result<std::vector<float>> Expression::on(const Grid& grid) const {
    return guarded({}, [&] {
        constexpr auto longest = static_cast<std::int32_t>(limits::grid_side);
        if (std::min(grid.columns, grid.rows) < 0 || std::max(grid.columns, grid.rows) > longest)
            fail(ErrorCode::invalid_argument, {}, "a grid of {} by {}: expected sides from 0 to {}",
                 grid.columns, grid.rows, longest);
        const auto last = [&](float first, std::int32_t count) {
            return first + static_cast<float>(std::max(count - 1, 0)) * grid.step;
        };
        check_position(grid.origin);
        check_position({last(grid.origin.x, grid.columns), last(grid.origin.y, grid.rows)});
        const Batch batch(GridFrame{grid.origin.x, grid.origin.y, grid.step, grid.columns, grid.rows});
        Evaluator evaluator(compiled_->program, compiled_->kernels);
        evaluator.run(batch);
        std::vector<float> values;
        values.reserve(batch.count);
        for (std::size_t start = 0; start < batch.count; start += batch.frame.stride())
            values.insert(values.end(), evaluator.output(0) + start,
                          evaluator.output(0) + start + grid.columns);
        return values;
    });
}

Result<std::vector<float>> Expression::over(const Area& area, unsigned jobs,
                                            const ProgressSink& progress) const {
    return guarded({}, [&] {
        std::vector<float> values(tile_count(area));
        const ChunkRange chunks(area);
        Tally tally(progress, chunks.size());
        WorkerPool<Compiled::Worker, Compiled>(*compiled_, jobs)
            .run(chunks.size(), [&](Evaluator& evaluator, std::size_t i) {
                evaluator.run(Batch(chunks[i].tiles()));
                const float* const lanes = evaluator.output(0);
                for_each_tile(chunks[i], area, area,
                              [&](std::size_t tile, std::size_t place) { values[place] = lanes[tile]; });
                tally.add();
            });
        return values;
    });
}

Result<std::vector<float>> Expression::on_lattice(std::span<const Point> corners,
                                                  const ProgressSink& progress) const {
    return guarded({}, [&] {
        std::map<Chunk, std::vector<std::size_t>> by_chunk;
        const auto cell_of = [&](std::size_t i) { return Cell::at(f64(corners[i].x), f64(corners[i].y)); };
        for (std::size_t i = 0; i < corners.size(); ++i) {
            check_position(corners[i]);
            const Cell cell = cell_of(i);
            if (f64(corners[i].x) != cell.x * Cell::side || f64(corners[i].y) != cell.y * Cell::side)
                fail(ErrorCode::invalid_argument, {},
                     "the position {},{} is no corner of the cliffs' lattice; its cell starts at {},{}",
                     corners[i].x, corners[i].y, cell.x * Cell::side, cell.y * Cell::side);
            by_chunk[cell.chunk()].push_back(i);
        }
        Evaluator evaluator(compiled_->program, compiled_->kernels);
        std::vector<float> values(corners.size());
        Tally tally(progress, corners.size());
        for (const auto& [chunk, places] : by_chunk) {
            evaluator.run(Batch(lattice_of(chunk)));
            for (const std::size_t i : places) values[i] = evaluator.output(0)[lane_of_corner(cell_of(i))];
            tally.add(places.size());
        }
        return values;
    });
}

const Generator& generator_of(const Surface& surface) {
    return *surface.generator_;
}

Result<Surface> Surface::create(const Definitions& definitions, Settings settings,
                                const SurfaceOptions& options) {
    return guarded({}, [&] {
        check_changed_keys(*definitions.catalog_, settings);
        return Surface(std::make_shared<Generator>(definitions.catalog_, std::move(settings),
                                                   options.plain ? plain_kernels() : tuned_kernels()));
    });
}

const Settings& Surface::settings() const& {
    return generator_->settings();
}

Warnings Surface::warnings() const {
    return generator_->warnings();
}

Result<Expression> Surface::compile(std::string_view expression) const {
    return guarded({}, [&] {
        return Expression(std::make_shared<Expression::Compiled>(
            Expression::Compiled{generator_->compile(expression), generator_->kernels()}));
    });
}

}  // namespace urtext::factorio

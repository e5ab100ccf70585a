#include "urtext/factorio/preview.hpp"

#include "core/failure.hpp"
#include "factorio/surface/terrain.hpp"
#include "factorio/surface/worker_pool.hpp"

namespace urtext::factorio {
namespace {

/// The game draws each chunk by itself, so nothing shows outside its own.
class Canvas {
public:
    Canvas(const Area& area, const Area& bounds)
        : area_(area), shown_(common_part(area, bounds)), pixels_(tile_count(area), Rgba{0, 0, 0, 255}) {}

    const Area& shown() const { return shown_; }

    /// `colour_at` is given the index of a tile in the chunk.
    void paint(Chunk chunk, const Area& tiles, const auto& colour_at) {
        for_each_tile(chunk, area_, common_part(tiles, shown_),
                      [&](std::size_t tile, std::size_t pixel) { pixels_[pixel] = colour_at(tile); });
    }

    void paint_box(Chunk chunk, const Box& box, Rgba colour) {
        paint(chunk, {box.left >> 8, box.top >> 8, (box.right + 255) >> 8, (box.bottom + 255) >> 8},
              [&](std::size_t) { return colour; });
    }

    Image finish() { return {area_.x1 - area_.x0, area_.y1 - area_.y0, std::move(pixels_)}; }

private:
    Area area_, shown_;
    std::vector<Rgba> pixels_;
};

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
            const Cell cell{static_cast<std::int32_t>(std::floor(cliff.x / Cell::side)),
                            static_cast<std::int32_t>(std::floor(cliff.y / Cell::side))};
            const Box box = box_at(*prototype, cell, cliff.orientation);
            if (!options.isolated || !is_cut_off(tiles_under(box)))
                canvas.paint_box(cell.chunk(), bounds_of(box), prototype->colour);
        }
        tally.add(chunks.columns);
        return true;
    };
    unwrap(stream_cliffs(surface, whole, {Stage::preview, options.jobs}, paint_row));
}

}  // namespace

Result<Image> draw_preview(const Surface& surface, const Area& area, const PreviewOptions& options) {
    return guarded({}, [&] {
        const Generator& generator = generator_of(surface);
        Canvas canvas(area, generator.bounds());
        const ChunkRange chunks(canvas.shown());
        if (options.resources.value_or(false)) generator.require_resources();
        const bool has_resources = options.resources.value_or(true) &&
                                   std::ranges::count(generator.entities(), EntityPrototype::Kind::resource,
                                                      &EntityPrototype::kind) > 0;
        std::vector<std::vector<PlacedEntity>> entities(has_resources ? chunks.size() : 0);
        const std::size_t terrain_chunks = options.terrain || has_resources ? chunks.size() : 0;
        const bool has_cliffs = options.cliffs && generator.cliff() != nullptr;
        Tally tally(options.progress, terrain_chunks + (has_cliffs ? chunks.size() : 0));
        WorkerPool<Terrain>(generator, options.jobs)
            .run(terrain_chunks, [&](Terrain& terrain, std::size_t i) {
                if (has_resources) {
                    entities[i] = terrain.place_entities(chunks[i]);
                } else {
                    terrain.choose_tiles(chunks[i]);
                }
                if (options.terrain)
                    canvas.paint(chunks[i], area,
                                 [&](std::size_t tile) { return terrain.tile(tile).colour; });
                tally.add();
            });
        if (has_cliffs) paint_cliffs(surface, chunks, options, canvas, tally);
        for (std::size_t i = 0; i < entities.size(); ++i) {
            for (const PlacedEntity& entity : entities[i]) {
                if (entity.prototype->kind == EntityPrototype::Kind::resource)
                    canvas.paint_box(chunks[i], entity.box(), entity.prototype->colour);
            }
        }
        return canvas.finish();
    });
}

}  // namespace urtext::factorio

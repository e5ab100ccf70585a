// Takes an area through the stages in bands of chunk rows, so that memory does not grow with its height.
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "factorio/surface/crew.hpp"
#include "factorio/surface/placement.hpp"
#include "factorio/surface/queue.hpp"
#include "factorio/surface/terrain.hpp"

namespace urtext::factorio {
namespace {

// The order in which chunks are applied decides about one cliff in 10,000, so this is part of the result.
constexpr std::int32_t band_rows = 32;

TileSpan deposit_of(const PlacedEntity& resource) {
    const TileSpan tiles = tiles_under(resource.box());
    const std::int32_t x = resource.x >> 8;
    const std::int32_t y = resource.y >> 8;
    return {std::max(tiles.left, x - deposit_reach), std::max(tiles.top, y - deposit_reach),
            std::min(tiles.right, x + deposit_reach), std::min(tiles.bottom, y + deposit_reach)};
}

using DepositsByChunk = std::map<Chunk, std::vector<TileSpan>>;

DepositsByChunk given_deposits(const Generator& generator, const std::vector<Entity>& resources) {
    const std::vector<EntityPrototype>& known = generator.planet().entities;
    std::vector<PlacedEntity> placed;
    for (const Entity& resource : resources) {
        const auto prototype = std::ranges::find(known, resource.name, &EntityPrototype::name);
        if (prototype == known.end() || prototype->kind != EntityPrototype::Kind::resource)
            fail(ErrorCode::invalid_argument, {}, "{} has no resource {}", generator.settings().planet,
                 quote(resource.name));
        if (!prototype->removes_cliffs || !contains(generator.bounds(), resource.x, resource.y)) continue;
        placed.push_back({&*prototype, static_cast<std::int32_t>(resource.x * units_per_tile),
                          static_cast<std::int32_t>(resource.y * units_per_tile)});
    }
    // Each trims the cliffs beside those that it destroys, so they must come in the order in which the game
    // makes them.
    std::ranges::sort(placed, {}, [](const PlacedEntity& entity) {
        return std::tuple(std::string_view(entity.prototype->order), -entity.y, -entity.x);
    });
    DepositsByChunk deposits;
    for (const PlacedEntity& entity : placed)
        deposits[Chunk::of_tile(entity.x >> 8, entity.y >> 8)].push_back(deposit_of(entity));
    return deposits;
}

class CliffStream {
public:
    CliffStream(const Generator& generator, const Area& area, const CliffOptions& options)
        : generator_(generator),
          area_(area),
          chunks_(area),
          stage_(options.stage),
          window_({chunks_.first.x - 1, chunks_.first.y - 1}, chunks_.columns + 2),
          placement_(*generator.cliff(), window_),
          queues_(generator, options.jobs),
          terrains_(generator, options.jobs),
          // Without an order to keep or threads to feed, single rows let a sink stop soonest.
          band_(stage_ != Stage::map && options.jobs == 1 ? 1 : band_rows) {
        if (stage_ != Stage::map) return;
        if (options.resources) given_ = given_deposits(generator, *options.resources);
        places_resources_ = !options.resources && !generator.tiles().empty() &&
                            std::ranges::any_of(generator.entities(), &EntityPrototype::removes_cliffs);
    }

    void run(const CliffSink& sink) {
        const std::int32_t end = chunks_.first.y + chunks_.rows;
        std::int32_t next_to_give = chunks_.first.y;
        for (std::int32_t top = chunks_.first.y; top < end; top += band_) {
            const std::int32_t bottom = std::min(top + band_, end);
            window_.move_to(top - 1, bottom + 1);
            queue_band(top, bottom);
            if (stage_ != Stage::queue) place_band(top, bottom);
            // The next band may still change this one's last row.
            for (const std::int32_t done = stage_ == Stage::map && bottom < end ? bottom - 1 : bottom;
                 next_to_give < done; ++next_to_give) {
                if (!sink(cliffs_in_row(next_to_give), std::min((next_to_give + 1) * chunk_side, area_.y1)))
                    return;
            }
        }
    }

private:
    void queue_band(std::int32_t top, std::int32_t bottom) {
        const std::size_t skipped = std::size_t{1} * (top - chunks_.first.y) * chunks_.columns;
        queues_.run(std::size_t{1} * (bottom - top) * chunks_.columns, [&](CliffQueue& queue, std::size_t i) {
            const Chunk chunk = chunks_[skipped + i];
            ChunkState& state = *window_.find(chunk);
            state.may_have_cliffs = queue.find(chunk, state.cliffs);
        });
    }

    void place_band(std::int32_t top, std::int32_t bottom) {
        const std::int32_t right = chunks_.first.x + chunks_.columns;
        std::vector<Chunk> unknown;
        for (std::int32_t y = top; y < bottom; ++y) {
            for (std::int32_t x = chunks_.first.x; x < right; ++x) list_unknown_ground({x, y}, unknown);
        }
        terrains_.run(unknown.size(), [&](Terrain& terrain, std::size_t i) { survey(terrain, unknown[i]); });
        for (std::int32_t x = chunks_.first.x; x < right; ++x) {
            for (std::int32_t y = top; y < bottom; ++y) {
                if (stage_ == Stage::map) {
                    placement_.apply({x, y});
                } else {
                    placement_.apply_for_preview({x, y});
                }
            }
        }
    }

    void list_unknown_ground(Chunk chunk, std::vector<Chunk>& unknown) {
        const ChunkState& state = *window_.find(chunk);
        const std::int32_t margin = places_resources_ || !given_.empty() ? deposit_reach : 0;
        for (std::size_t i = 0; state.may_have_cliffs && i < state.cliffs.size(); ++i) {
            if (!state.cliffs[i]) continue;
            const TileSpan near = placement_.surroundings(Cell::in(chunk, i));
            for (const std::int32_t y : {near.top - margin, chunk.top(), near.bottom + margin}) {
                for (const std::int32_t x : {near.left - margin, chunk.left(), near.right + margin}) {
                    std::unique_ptr<Ground>& ground = window_.find(Chunk::of_tile(x, y))->ground;
                    if (ground) continue;
                    ground = std::make_unique<Ground>();
                    unknown.push_back(Chunk::of_tile(x, y));
                }
            }
        }
    }

    void survey(Terrain& terrain, Chunk chunk) {
        Ground& ground = *window_.find(chunk)->ground;
        if (const auto given = given_.find(chunk); given != given_.end()) ground.deposits = given->second;
        if (!places_resources_) {
            ground.blocking = terrain.find_blocking_tiles(Batch(chunk.tiles()));
            return;
        }
        for (const PlacedEntity& entity : terrain.place_entities(chunk)) {
            if (entity.prototype->removes_cliffs) ground.deposits.push_back(deposit_of(entity));
        }
        ground.blocking = terrain.blocking_tiles();
    }

    const std::vector<Cliff>& cliffs_in_row(std::int32_t row) {
        std::vector<std::pair<Chunk, const ChunkCliffs*>> occupied;
        for (Chunk chunk{chunks_.first.x, row}; chunk.x < chunks_.first.x + chunks_.columns; ++chunk.x) {
            if (const ChunkState& state = *window_.find(chunk); state.may_have_cliffs)
                occupied.emplace_back(chunk, &state.cliffs);
        }
        found_.clear();
        for (std::size_t start = 0; start < ChunkCliffs().size(); start += Cell::per_chunk) {
            for (const auto& [chunk, cliffs] : occupied) {
                for (std::size_t i = start; i < start + Cell::per_chunk; ++i) {
                    if (!(*cliffs)[i]) continue;
                    const Cliff cliff = Cell::in(chunk, i).cliff(*(*cliffs)[i]);
                    if (contains(area_, cliff.x, cliff.y) && contains(generator_.bounds(), cliff.x, cliff.y))
                        found_.push_back(cliff);
                }
            }
        }
        return found_;
    }

    const Generator& generator_;
    Area area_;
    ChunkRange chunks_;
    Stage stage_;
    Window window_;
    Placement placement_;
    Crew<CliffQueue> queues_;
    Crew<Terrain> terrains_;
    std::int32_t band_;
    DepositsByChunk given_;
    bool places_resources_ = false;
    std::vector<Cliff> found_;
};

}  // namespace

Result<void> stream_cliffs(const Surface& surface, const Area& area, const CliffOptions& options,
                           const CliffSink& sink) {
    return guarded({}, [&] {
        const Generator& generator = generator_of(surface);
        if (ChunkRange(area).size() > 0 && generator.cliff() != nullptr)
            CliffStream(generator, area, options).run(sink);
    });
}

Result<std::vector<Cliff>> find_cliffs(const Surface& surface, const Area& area,
                                       const CliffOptions& options) {
    std::vector<Cliff> all;
    const auto keep = [&](std::span<const Cliff> cliffs, std::int32_t /*y_reached*/) {
        all.insert(all.end(), cliffs.begin(), cliffs.end());
        return true;
    };
    return stream_cliffs(surface, area, options, keep).map([&] { return std::move(all); });
}

}  // namespace urtext::factorio

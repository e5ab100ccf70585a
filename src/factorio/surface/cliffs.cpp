// Takes an area through the stages in bands of chunk rows, so that memory does not grow with its height.
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "factorio/surface/placement.hpp"
#include "factorio/surface/queue.hpp"
#include "factorio/surface/terrain.hpp"
#include "factorio/surface/worker_pool.hpp"

namespace urtext::factorio {
namespace {

// Enough work to be worth starting threads for.
constexpr std::int32_t band_rows = 32;

Deposit deposit_of(const PlacedEntity& resource) {
    const TileSpan tiles = tiles_under(resource.box());
    const std::int32_t x = resource.x >> 8;
    const std::int32_t y = resource.y >> 8;
    return {{std::max(tiles.left, x - deposit_reach), std::max(tiles.top, y - deposit_reach),
             std::min(tiles.right, x + deposit_reach), std::min(tiles.bottom, y + deposit_reach)},
            resource.prototype,
            resource.x,
            resource.y};
}

using DepositsByChunk = std::map<Chunk, std::vector<Deposit>>;

DepositsByChunk given_deposits(const Generator& generator, const std::vector<Entity>& resources) {
    if (!resources.empty()) generator.require_resources();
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
    CliffStream(const Generator& generator, const Area& area, const Area& generated,
                const CliffOptions& options)
        : generator_(generator),
          options_(options),
          area_(area),
          chunks_(area),
          generated_(generated),
          window_({chunks_.first.x - 1, chunks_.first.y - 1}, chunks_.columns + 2),
          placement_(generator),
          queues_(generator, options.jobs),
          terrains_(generator, options.jobs),
          placements_(generator, options.jobs) {
        if (has_nan_threshold(generator))
            fail(ErrorCode::unsupported, {},
                 "the threshold of the cliffiness is NaN, with cliff_richness {}, so no answer is known",
                 generator.environment().constants.at("cliff_richness"));
        if (options.stage != Stage::map) return;
        if (options.resources) given_ = given_deposits(generator, *options.resources);
        places_resources_ = !options.resources && !generator.tiles().empty() &&
                            std::ranges::any_of(generator.entities(), &EntityPrototype::removes_cliffs);
    }

    void run(const CliffSink& sink) {
        // With one thread a band is a single row, so that the sink can stop soonest.
        const std::int32_t band = options_.jobs == 1 ? 1 : band_rows;
        const std::int32_t end = chunks_.first.y + chunks_.rows;
        for (std::int32_t top = chunks_.first.y; top < end; top += band) {
            const std::int32_t bottom = std::min(top + band, end);
            window_.move_to(top - 1, bottom + 1);
            queue_band(top, bottom);
            if (options_.stage == Stage::map) queue_neighbours();
            if (options_.stage != Stage::queue) place_band();
            for (std::int32_t row = top; row < bottom; ++row) {
                tally_.add(chunks_.columns);
                if (!sink(cliffs_in_row(row), std::min((row + 1) * chunk_side, area_.y1))) return;
            }
        }
    }

    /// After run(), for an area of one chunk.
    std::vector<PlacementEvent> events() {
        std::vector<PlacementEvent> log;
        placement_.log_to(log);
        if (!occupied_.empty() && options_.stage != Stage::queue) settle(placement_, occupied_[0]);
        return log;
    }

private:
    struct Occupied {
        Chunk chunk;
        ChunkCliffs cliffs;
    };

    // A wide band takes too long to wait for, if the call is to be cancelled.
    void share_out(auto& pool, std::size_t count, const auto& work) {
        constexpr std::size_t chunks_between_reports = 64;
        pool.run(count, [&](auto& worker, std::size_t i) {
            work(worker, i);
            if ((i + 1) % chunks_between_reports == 0) tally_.add(0);
        });
    }

    void want_queue(Chunk chunk) {
        if (!std::exchange(window_[chunk].is_queued, true)) unqueued_.push_back(chunk);
    }

    void find_wanted_queues() {
        share_out(queues_, unqueued_.size(), [&](CliffQueue& queue, std::size_t i) {
            ChunkState& state = window_[unqueued_[i]];
            state.may_have_cliffs = queue.find(unqueued_[i], state.queue);
        });
        unqueued_.clear();
    }

    void queue_band(std::int32_t top, std::int32_t bottom) {
        const auto for_each_chunk = [&](const auto& visit) {
            for (Chunk chunk{0, top}; chunk.y < bottom; ++chunk.y) {
                for (chunk.x = chunks_.first.x; chunk.x < chunks_.first.x + chunks_.columns; ++chunk.x)
                    visit(chunk);
            }
        };
        for_each_chunk([&](Chunk chunk) { want_queue(chunk); });
        find_wanted_queues();
        occupied_.clear();
        for_each_chunk([&](Chunk chunk) {
            if (const ChunkState& state = window_[chunk]; state.may_have_cliffs)
                occupied_.push_back({chunk, state.queue});
        });
    }

    void queue_neighbours() {
        for (const Occupied& occupied : occupied_) {
            for (const Chunk chunk : chunks_around(occupied.chunk)) {
                if (!options_.isolated || generated_.has(chunk)) want_queue(chunk);
            }
        }
        find_wanted_queues();
    }

    void place_band() {
        std::vector<Chunk> unknown;
        for (const Occupied& occupied : occupied_) list_unknown_ground(occupied.chunk, unknown);
        share_out(terrains_, unknown.size(),
                  [&](Terrain& terrain, std::size_t i) { survey(terrain, unknown[i]); });
        share_out(placements_, occupied_.size(),
                  [&](Placement& placement, std::size_t i) { settle(placement, occupied_[i]); });
    }

    void settle(Placement& placement, Occupied& occupied) const {
        occupied.cliffs = options_.stage == Stage::map ? placement.on_map(window_, occupied.chunk)
                                                       : placement.on_preview(window_, occupied.chunk);
    }

    void list_unknown_ground(Chunk middle, std::vector<Chunk>& unknown) {
        const std::int32_t margin = places_resources_ || !given_.empty() ? deposit_reach : 0;
        for (const Cell cell : deciding_cells(window_, middle, options_.stage)) {
            const TileSpan near = placement_.surroundings(cell);
            const Chunk first = Chunk::of_tile(near.left - margin, near.top - margin);
            const Chunk last = Chunk::of_tile(near.right + margin, near.bottom + margin);
            for (std::int32_t y = std::max(first.y, middle.y - 1); y <= std::min(last.y, middle.y + 1); ++y) {
                for (std::int32_t x = std::max(first.x, middle.x - 1); x <= std::min(last.x, middle.x + 1);
                     ++x) {
                    std::unique_ptr<Ground>& ground = window_[{x, y}].ground;
                    if (ground) continue;
                    ground = std::make_unique<Ground>();
                    unknown.push_back({x, y});
                }
            }
        }
    }

    void survey(Terrain& terrain, Chunk chunk) {
        Ground& ground = *window_[chunk].ground;
        if (const auto given = given_.find(chunk); given != given_.end()) ground.deposits = given->second;
        if (!places_resources_) {
            ground.blocking = terrain.find_blocking_tiles(Batch(chunk.tiles()));
            return;
        }
        for (const PlacedEntity& entity : terrain.place_entities(chunk)) {
            if (entity.prototype->removes_cliffs &&
                contains(generator_.bounds(), entity.x >> 8, entity.y >> 8))
                ground.deposits.push_back(deposit_of(entity));
        }
        ground.blocking = terrain.blocking_tiles();
    }

    const std::vector<Cliff>& cliffs_in_row(std::int32_t row) {
        const auto in_row =
            std::ranges::equal_range(occupied_, row, {}, [](const Occupied& one) { return one.chunk.y; });
        found_.clear();
        for (std::size_t start = 0; start < ChunkCliffs().size(); start += Cell::per_chunk) {
            for (const auto& [chunk, cliffs] : in_row) {
                for (std::size_t i = start; i < start + Cell::per_chunk; ++i) {
                    if (!cliffs[i]) continue;
                    const Cliff cliff = Cell::in(chunk, i).cliff(*cliffs[i]);
                    if (contains(area_, cliff.x, cliff.y) && contains(generator_.bounds(), cliff.x, cliff.y))
                        found_.push_back(cliff);
                }
            }
        }
        return found_;
    }

    const Generator& generator_;
    const CliffOptions& options_;
    Area area_;
    ChunkRange chunks_, generated_;
    Tally tally_{options_.progress, chunks_.size()};
    Window window_;
    Placement placement_;
    WorkerPool<CliffQueue> queues_;
    WorkerPool<Terrain> terrains_;
    WorkerPool<Placement> placements_;
    DepositsByChunk given_;
    bool places_resources_ = false;
    std::vector<Chunk> unqueued_;
    std::vector<Occupied> occupied_;  // Of the band, row by row.
    std::vector<Cliff> found_;
};

}  // namespace

std::vector<PlacementEvent> placement_events(const Generator& generator, Chunk chunk, const Area& generated,
                                             const CliffOptions& options) {
    CliffStream stream(generator, chunk.area(), generated, options);
    stream.run([](std::span<const Cliff>, std::int32_t) { return true; });
    return stream.events();
}

Result<void> stream_cliffs(const Surface& surface, const Area& area, const CliffOptions& options,
                           const CliffSink& sink) {
    return guarded({}, [&] {
        const Generator& generator = generator_of(surface);
        if (ChunkRange(area).size() > 0 && generator.cliff() != nullptr)
            CliffStream(generator, area, area, options).run(sink);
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

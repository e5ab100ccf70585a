#include "factorio/surface/world.hpp"

#include "core/failure.hpp"
#include "core/typed_text.hpp"

namespace urtext::factorio {
namespace {

/// Two threads never wait for each other in a circle, since a step needs only earlier steps.
const auto& once(auto& slot, const auto& make) {
    if (!slot.is_made.load(std::memory_order_acquire)) {
        const std::scoped_lock lock(slot.making);
        if (!slot.value) slot.value = std::make_unique<const decltype(make())>(make());
        slot.is_made.store(true, std::memory_order_release);
    }
    return *slot.value;
}

std::map<Chunk, PlacedEntities> by_chunk(const Generator& generator, const std::vector<Entity>& resources) {
    const std::vector<RosterEntity>& known = generator.roster().entities;
    std::map<Chunk, PlacedEntities> all;
    for (const Entity& resource : resources) {
        const auto prototype = std::ranges::find(known, resource.name, &EntityPrototype::name);
        if (prototype == known.end() || prototype->kind != EntityKind::resource)
            fail(ErrorCode::invalid_argument, {}, "{} has no resource {}", generator.settings().planet,
                 quote(resource.name));
        if (!contains(generator.bounds(), resource.x, resource.y)) continue;
        const PlacedEntity placed{&*prototype, static_cast<std::int32_t>(resource.x * units_per_tile),
                                  static_cast<std::int32_t>(resource.y * units_per_tile)};
        all[placed.chunk()].push_back(placed);
    }
    for (auto& [chunk, placed] : all)
        std::ranges::sort(placed, {},
                          [](const PlacedEntity& one) { return std::tuple(-one.y, -one.x, one.prototype); });
    return all;
}

// A request for a chunk corrects those within two of it that are not yet done, column by column, and a
// request for many asks for them column by column.
constexpr std::int32_t request_reach = 2;

std::optional<Chunk> request_that_corrects(Chunk chunk, const std::optional<ChunkRange>& request) {
    if (!request) return chunk;
    const Chunk asked{std::max(chunk.x - request_reach, request->first.x),
                      std::max(chunk.y - request_reach, request->first.y)};
    const bool is_reached =
        request->has(asked) && std::max(asked.x - chunk.x, asked.y - chunk.y) <= request_reach;
    return is_reached ? std::optional(asked) : std::nullopt;
}

}  // namespace

World::World(const Generator& generator, const std::optional<Area>& generated,
             const std::optional<std::vector<Entity>>& resources)
    : generator_(generator) {
    if (generated) generated_.emplace(*generated);
    if (resources) given_resources_ = by_chunk(generator, *resources);
}

World::Known& World::known(Chunk chunk) const {
    const std::scoped_lock lock(finding_);
    return known_[{chunk.y, chunk.x}];
}

void World::keep_from(std::int32_t row) {
    // A crater's chunk, its neighbours' queues, the tiles under their rooms, and the raw tiles around those.
    constexpr std::int32_t rows_needed = 4;
    known_.erase(known_.begin(), known_.lower_bound({row - rows_needed, INT32_MIN}));
}

Surveyor::Surveyor(const World& world)
    : world_(world), generator_(world.generator()), terrain_(generator_), autoplace_(generator_) {
    dry_land_.fill(generator_.roster().any_land.value_or(0));
}

const ChunkTiles& Surveyor::raw_tiles(Chunk chunk) {
    return once(world_.known(chunk).raw_tiles, [&] { return terrain_.tiles_of(chunk); });
}

ChunkTiles Surveyor::corrected(Chunk middle) {
    const std::array<Chunk, 9> chunks = chunks_around(middle);
    std::array<const ChunkTiles*, 9> raw{};
    std::vector<std::pair<Chunk, std::size_t>> turns;
    for (std::size_t i = 0; i < chunks.size(); ++i) {
        raw[i] = &raw_tiles(chunks[i]);
        if (const auto asked = request_that_corrects(chunks[i], world_.generated_))
            turns.emplace_back(*asked, i);
    }
    std::ranges::sort(turns);
    if (!corrector_)
        corrector_ =
            std::make_unique<Corrector>(generator_.roster(), &generator_.kernels() == &plain_kernels());
    corrector_->load(raw);
    for (const auto& [asked, chunk] : turns) corrector_->correct(chunk);
    return corrector_->middle();
}

const ChunkTiles& Surveyor::tiles(Chunk chunk) {
    return once(world_.known(chunk).tiles, [&] { return corrected(chunk); });
}

const ChunkTiles& Surveyor::ground(Chunk chunk) {
    const Area part = common_part(chunk.area(), generator_.bounds());
    const bool is_on_the_map = part.x1 - part.x0 == chunk_side && part.y1 - part.y0 == chunk_side;
    if (!generator_.roster().any_land || !is_on_the_map || may_have_tiles_that_block_cliffs(chunk))
        return tiles(chunk);
    return dry_land_;
}

ChunkCliffs Surveyor::find_cliff_queue(Chunk chunk) {
    ChunkCliffs cliffs;
    if (generator_.cliff() == nullptr) return cliffs;
    if (!cliffs_) {
        if (has_nan_threshold(generator_))
            fail(ErrorCode::unsupported, {},
                 "the threshold of the cliffiness is NaN, with cliff_richness {}, so no answer is known",
                 generator_.environment().constants.at("cliff_richness"));
        cliffs_.emplace(generator_);
    }
    cliffs_->find(chunk, cliffs);
    return cliffs;
}

const ChunkCliffs& Surveyor::cliff_queue(Chunk chunk) {
    return once(world_.known(chunk).cliffs, [&] { return find_cliff_queue(chunk); });
}

bool Surveyor::may_have_raw_tiles_that_block_cliffs(Chunk chunk) {
    return once(world_.known(chunk).raw_may_block_cliffs,
                [&] { return terrain_.may_have_blocking_tiles(Batch(chunk.tiles())); });
}

bool Surveyor::may_have_tiles_that_block_cliffs(Chunk chunk) {
    return once(world_.known(chunk).may_block_cliffs, [&] {
        return std::ranges::any_of(chunks_around(chunk),
                                   [&](Chunk other) { return may_have_raw_tiles_that_block_cliffs(other); });
    });
}

const TileSet& Surveyor::possible_resources(Chunk chunk) {
    return once(world_.known(chunk).possible_resources, [&] {
        if (!world_.given_resources_) return autoplace_.possible_resources(chunk);
        PlacedEntities given;
        put_given_resources(chunk, given);
        TileSet tiles;
        for (const PlacedEntity& resource : given)
            tiles.set(Chunk::index_of_tile(resource.x >> 8, resource.y >> 8));
        return tiles;
    });
}

PlacedEntities Surveyor::drawn(Chunk chunk, const ChunkTiles& (Surveyor::*tiles_of)(Chunk)) {
    if (!generator_.roster().draws_entities) return {};
    const ChunkTiles& own = (this->*tiles_of)(chunk);
    PlacedEntities queue = autoplace_.draw(chunk, own);
    std::erase_if(queue, [&](const PlacedEntity& entity) {
        return meets_blocked_tile(entity.room(), [&](std::int32_t x, std::int32_t y) {
            const Chunk under = Chunk::of_tile(x, y);
            const ChunkTiles& kinds = under == chunk ? own : (this->*tiles_of)(under);
            return entity.prototype->may_cover[kinds[Chunk::index_of_tile(x, y)]] == 0;
        });
    });
    queue.shrink_to_fit();
    return queue;
}

void Surveyor::put_given_resources(Chunk chunk, PlacedEntities& queue) const {
    std::erase_if(queue,
                  [](const PlacedEntity& entity) { return entity.prototype->kind == EntityKind::resource; });
    if (const auto given = world_.given_resources_->find(chunk); given != world_.given_resources_->end())
        queue.insert(queue.end(), given->second.begin(), given->second.end());
    std::ranges::stable_sort(
        queue, {}, [](const PlacedEntity& entity) { return std::string_view(entity.prototype->order); });
}

const PlacedEntities& Surveyor::queue(Chunk chunk) {
    return once(world_.known(chunk).queue, [&] {
        PlacedEntities made = drawn(chunk, &Surveyor::ground);
        if (world_.given_resources_) put_given_resources(chunk, made);
        return made;
    });
}

PlacedEntities Surveyor::preview_queue(Chunk chunk) {
    return drawn(chunk, &Surveyor::raw_tiles);
}

}  // namespace urtext::factorio

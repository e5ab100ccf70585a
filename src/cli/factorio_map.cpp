// urtext factorio entities and tiles.
#include "cli/place_table.hpp"
#include "urtext/factorio/map.hpp"

namespace urtext::cli {
namespace {

struct MapFlags : SurfaceFlags {
    std::vector<Argument> with_area(std::vector<Argument> own) {
        own.insert(own.begin(), {"--area", "X0,Y0,X1,Y1", "In tiles; X1 and Y1 are outside it", &area, true});
        own.push_back({"--isolated", "",
                       "As in a game that was asked for only the chunks that touch the area", &isolated});
        return with(std::move(own));
    }

    factorio::MapOptions map_options(const factorio::ProgressSink& progress) const {
        factorio::MapOptions how{.jobs = jobs, .progress = progress};
        if (isolated) how.generated = parse_area(area);
        for (const std::string_view kind : split_list(kinds))
            how.kinds.push_back(static_cast<factorio::EntityKind>(
                choice_among("--kinds", kind, factorio::entity_kind_names)));
        return how;
    }

    std::string area, kinds;
    bool isolated = false;
};

std::string entity_line(const factorio::MapEntity& entity, bool is_json) {
    const bool has_amount = entity.kind == factorio::EntityKind::resource;
    if (!is_json)
        return fmt::format("{}\t{}\t{}\t{}\n", entity.x, entity.y, printable(entity.name),
                           has_amount ? std::to_string(entity.amount) : "-");
    return to_json(
               {Field{"x", entity.x}, Field{"y", entity.y}, Field{"name", entity.name},
                Field{"amount", has_amount ? Value(entity.amount) : Value()},
                Field{"kind", name_of(entity.kind)},
                Field{"orientation", entity.orientation ? Value(name_of(*entity.orientation)) : Value()}}) +
           '\n';
}

Status run_entities(const MapFlags& options) {
    const factorio::Area area = parse_area(options.area);
    const factorio::Surface surface = options.seeded_surface();
    Output output(options.output);
    // The header waits for the first rows, so that a refusal leaves no empty table.
    std::string header = options.json ? "" : "x\ty\tname\tamount\n";
    const auto print = [&](std::span<const factorio::MapEntity> entities) {
        output.write(std::exchange(header, ""));
        for (const factorio::MapEntity& entity : entities) output.write(entity_line(entity, options.json));
        return true;
    };
    with_progress("chunks", [&](const factorio::ProgressSink& sink) {
        return stream_entities(surface, area, options.map_options(sink), print);
    });
    output.write(header);
    output.finish();
    return Status::success;
}

Status run_tiles(const MapFlags& options) {
    const factorio::Area area = parse_area(options.area);
    const factorio::Surface surface = options.seeded_surface();
    Output output(options.output);
    const Array<std::string_view> names = with_progress("chunks", [&](const factorio::ProgressSink& sink) {
        return find_tiles(surface, area, options.map_options(sink));
    });
    PlaceTable table(output, options.json, "tile");
    table.ensure_header();
    const std::string_view* name = names.begin();
    for (std::int32_t y = area.y0; y < area.y1; ++y) {
        for (std::int32_t x = area.x0; x < area.x1; ++x) table.add(x, y, *name++);
    }
    output.finish();
    return Status::success;
}

}  // namespace

Verb factorio_entities_verb() {
    const auto options = std::make_shared<MapFlags>();
    return {"factorio entities", "List the resources, trees, rocks, nests and cliffs of an area",
            "urtext factorio entities --seed 123456 --area=-128,-128,128,128 --kinds resource",
            options->with_area(
                {{"--kinds", "LIST", "Some of resource,tree,nest,worm,cliff,crater,other (default: all)",
                  &options->kinds}}),
            [options] { return run_entities(*options); }};
}

Verb factorio_tiles_verb() {
    const auto options = std::make_shared<MapFlags>();
    return {"factorio tiles",
            "List the tiles of an area, as the game has them after correcting their borders",
            "urtext factorio tiles --seed 123456 --area=0,0,32,32", options->with_area({}),
            [options] { return run_tiles(*options); }};
}

}  // namespace urtext::cli

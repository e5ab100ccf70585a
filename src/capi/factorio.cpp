// Factorio's fields, tiles, cliffs and previews.
#include "capi/arguments.hpp"
#include "capi/monitor.hpp"
#include "capi/result.hpp"
#include "capi/surface.hpp"
#include "core/limits.hpp"
#include "urtext/factorio/preview.hpp"
#include "urtext/factorio/trace.hpp"

using namespace urtext;
using namespace urtext::capi;

namespace {

// What was read from an empty file must be refused, and not stand for the default map.
bool is_given(const urtext_text& content) {
    return content.data != nullptr;
}

factorio::Definitions definitions_for(const urtext_surface_options& given, factorio::GameReport& report) {
    const std::string_view data = text_at("data", given.data);
    const std::string_view own = text_at("definitions", given.definitions);
    const std::filesystem::path game = path_at("game", given.game);
    const std::filesystem::path mods = path_at("mods", given.mods);
    if (game.empty() && !mods.empty()) fail(ErrorCode::invalid_argument, {}, "mods needs game");
    if (!game.empty() && is_given(given.data))
        fail(ErrorCode::invalid_argument, {}, "give only one of game and data");
    const factorio::Definitions all = [&] {
        const level::CacheOptions cache{given.no_cache == 0, path_at("cache_folder", given.cache_folder)};
        if (!game.empty()) return unwrap(factorio::Definitions::from_game(game, {mods, cache}, &report));
        return is_given(given.data) ? unwrap(factorio::Definitions::from_dump(data, "data"))
                                    : factorio::Definitions::stock();
    }();
    return own.empty() ? all : unwrap(all.with(own, "definitions"));
}

factorio::Choices choices_for(const urtext_surface_options& given) {
    factorio::Choices choices;
    if (const std::string planet = name_at("planet", given.planet); !planet.empty()) choices.planet = planet;
    if (given.seed != 0) choices.map_seed = given.seed;
    choices.preset = name_at("preset", given.preset);
    choices.changes = pairs_at("settings", given.settings, given.setting_count);
    const std::string_view exchange = text_at("exchange", given.exchange);
    const std::string_view file = text_at("map_gen_settings", given.map_gen_settings);
    if (std::ranges::count(std::array<std::string_view, 3>{exchange, file, choices.preset}, "") < 2)
        fail(ErrorCode::invalid_argument, {}, "give only one of exchange, map_gen_settings and preset");
    if (!exchange.empty() && choices.map_seed)
        fail(ErrorCode::invalid_argument, {},
             "an exchange string takes no seed; the setting \"seed\" changes its seed");
    if (is_given(given.exchange)) choices.exchange = unwrap(factorio::decode_exchange(exchange));
    if (is_given(given.map_gen_settings))
        choices.exchange = unwrap(factorio::read_map_gen_settings(file, "map_gen_settings"));
    return choices;
}

factorio::Area area_at(const urtext_area* area) {
    const auto [x0, y0, x1, y1] = required("area", area);
    return {x0, y0, x1, y1};
}

/// For an area that the library has accepted.
void fold_as_area(Column& column, const factorio::Area& area) {
    fold_into_rows(column, area.x1 - area.x0, area.y1 - area.y0);
}

factorio::CliffOptions cliff_options(const urtext_cliff_options* options, urtext_monitor* monitor) {
    const urtext_cliff_options given = options_at("options", options);
    factorio::CliffOptions how{stage_at(given.stage), bounded_jobs(given.jobs)};
    how.isolated = given.isolated != 0;
    how.progress = sink_for(monitor);
    return how;
}

factorio::MapOptions map_options(const urtext_map_options& given, const factorio::Area& area,
                                 urtext_monitor* monitor) {
    constexpr std::size_t kind_count = factorio::entity_kind_names.size();
    if (given.kinds >> kind_count != 0)
        fail(ErrorCode::invalid_argument, {}, "kinds: found {}, expected 0 to {}", given.kinds,
             (1U << kind_count) - 1);
    factorio::MapOptions how{.jobs = bounded_jobs(given.jobs), .progress = sink_for(monitor)};
    if (given.isolated != 0) how.generated = area;
    for (std::size_t kind = 0; kind < kind_count; ++kind) {
        if ((given.kinds >> kind & 1) != 0) how.kinds.push_back(static_cast<factorio::EntityKind>(kind));
    }
    return how;
}

/// For a result that is a list, which has no other bound.
factorio::Area bounded_area_at(const urtext_area* area) {
    const factorio::Area where = area_at(area);
    const double tiles = (1.0 * where.x1 - where.x0) * (1.0 * where.y1 - where.y0);
    if (tiles > limits::image_pixels)
        fail(ErrorCode::limit, {}, "the area has {} tiles, the limit is {}", tiles, limits::image_pixels);
    return where;
}

Field orientation_names() {
    List names;
    while (names.size() <= static_cast<std::size_t>(factorio::Orientation::none_to_north))
        names.emplace_back(name_of(static_cast<factorio::Orientation>(names.size())));
    return {"orientations", std::move(names)};
}

/// Numbers names in the order in which they come.
struct NameNumbers {
    std::uint32_t of(std::string_view name) {
        auto found = numbers.find(name);
        if (found == numbers.end()) {
            found = numbers.emplace(name, static_cast<std::uint32_t>(names.size())).first;
            names.emplace_back(name);
        }
        return found->second;
    }

    List names;
    std::map<std::string, std::uint32_t, std::less<>> numbers;
};

factorio::PreviewOptions preview_options(const urtext_preview_options& given, bool has_expression) {
    if (given.layers > URTEXT_LAYER_ALL)
        fail(ErrorCode::invalid_argument, {}, "layers: found {}, expected 0 to {}", given.layers,
             int{URTEXT_LAYER_ALL});
    const auto has = [&](std::uint32_t layer) { return (given.layers & layer) != 0; };
    if (has_expression && has(URTEXT_LAYER_TERRAIN))
        fail(ErrorCode::invalid_argument, {}, "layers: the expression takes the place of the terrain");
    if (!has_expression && (given.range != nullptr || given.legend != 0 || given.on_lattice != 0))
        fail(ErrorCode::invalid_argument, {}, "range, legend and on_lattice need an expression");

    factorio::PreviewOptions how;
    if (has_expression || given.layers != 0)
        how = {has(URTEXT_LAYER_TERRAIN), has(URTEXT_LAYER_CLIFFS), has(URTEXT_LAYER_RESOURCES)};
    how.trees = has(URTEXT_LAYER_TREES);
    how.rocks = has(URTEXT_LAYER_ROCKS);
    how.enemies = has(URTEXT_LAYER_ENEMIES);
    const auto scale = [](std::uint32_t value) {
        return static_cast<std::int32_t>(std::clamp<std::uint32_t>(value, 1, INT32_MAX));
    };
    how.tiles_per_pixel = scale(given.tiles_per_pixel);
    how.pixels_per_tile = scale(given.pixels_per_tile);
    how.isolated = given.joins_up == 0;
    how.jobs = bounded_jobs(given.jobs);
    return how;
}

}  // namespace

urtext_status urtext_factorio_decode(const char* exchange, size_t exchange_size, urtext_result** result,
                                     urtext_error** error) {
    return make(result, error, [&] {
        factorio::Exchange decoded =
            unwrap(factorio::decode_exchange(text_at("exchange", exchange, exchange_size)));
        return Answer{std::move(decoded.fields), std::move(decoded.warnings)};
    });
}

urtext_status urtext_factorio_encode(const char* json, size_t json_size, urtext_result** result,
                                     urtext_error** error) {
    return make(result, error, [&] {
        factorio::EncodedExchange encoded =
            unwrap(factorio::encode_exchange(text_at("json", json, json_size)));
        return Answer{Record{Field{"exchange", encoded.text}}, std::move(encoded.warnings)};
    });
}

urtext_status urtext_factorio_surface(const urtext_surface_options* options, urtext_surface** surface,
                                      urtext_error** error) {
    return make(surface, error, [&] {
        const urtext_surface_options given = options_at("options", options);
        const factorio::Choices choices = choices_for(given);
        factorio::GameReport report;
        const factorio::Definitions definitions = definitions_for(given, report);
        const factorio::Surface made =
            unwrap(factorio::Surface::create(definitions, unwrap(settings_for(definitions, choices))));
        return urtext_surface::Planet{definitions, made, choices, report.warnings};
    });
}

urtext_status urtext_surface_settings(const urtext_surface* surface, urtext_result** result,
                                      urtext_error** error) {
    return make(result, error, [&] {
        const auto& planet = use(surface).planet;
        return Answer{to_record(planet.surface.settings()), planet.warnings()};
    });
}

urtext_status urtext_surface_map_gen_settings(const urtext_surface* surface, urtext_result** result,
                                              urtext_error** error) {
    return make(result, error, [&] {
        const auto& planet = use(surface).planet;
        return Answer{unwrap(map_gen_settings_for(planet.definitions, planet.choices))};
    });
}

urtext_status urtext_surface_exchange(const urtext_surface* surface, urtext_result** result,
                                      urtext_error** error) {
    return make(result, error, [&] {
        const auto& planet = use(surface).planet;
        return Answer{Record{Field{"exchange", unwrap(exchange_for(planet.definitions, planet.choices))}}};
    });
}

urtext_status urtext_surface_choices(const urtext_surface* surface, urtext_result** result,
                                     urtext_error** error) {
    return make(result, error, [&] {
        const auto& planet = use(surface).planet;
        const factorio::Settings& settings = planet.surface.settings();
        const std::uint32_t offset = unwrap(planet.definitions.settings(settings.planet, 0)).surface_seed;
        return Answer{Record{Field{"seed", settings.surface_seed - offset},
                             Field{"planets", to_list(planets_of(planet.definitions))},
                             Field{"sliders", records_of(sliders_of(planet.definitions, settings))}}};
    });
}

urtext_status urtext_surface_field(const urtext_surface* surface, const char* expression,
                                   size_t expression_size, const urtext_area* area, uint32_t jobs,
                                   urtext_monitor* monitor, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const factorio::Area where = area_at(area);
        Answer answer;
        const auto [add, values] =
            answer.keep(unwrap(use(surface)
                                   .compile(expression, expression_size)
                                   .over(where, bounded_jobs(jobs), sink_for(monitor))));
        fold_as_area(add("values", values), where);
        return answer;
    });
}

urtext_status urtext_surface_eval(const urtext_surface* surface, const char* expression,
                                  size_t expression_size, const urtext_input* points, uint32_t on_lattice,
                                  urtext_monitor* monitor, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const std::size_t count = required("points", points).count;
        if (count > limits::image_pixels)
            fail(ErrorCode::limit, {}, "points: found {}, the limit is {}", count, limits::image_pixels);
        const Values<Vec2> given("points", *points, count);
        std::vector<factorio::Point> places(count);
        for (std::size_t i = 0; i < count; ++i) places[i] = {given[i][0], given[i][1]};
        const factorio::Expression compiled = use(surface).compile(expression, expression_size);
        const ProgressSink progress = sink_for(monitor);
        Answer answer;
        const auto [add, values] = answer.keep(
            unwrap(on_lattice != 0 ? compiled.on_lattice(places, progress) : compiled.at(places, progress)));
        add("values", values);
        return answer;
    });
}

urtext_status urtext_surface_tiles(const urtext_surface* surface, const urtext_area* area,
                                   const urtext_map_options* options, urtext_monitor* monitor,
                                   urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const factorio::Surface& own = use(surface).planet.surface;
        const factorio::Area where = area_at(area);
        const urtext_map_options given = options_at("options", options);
        const factorio::MapOptions how = map_options(given, where, monitor);
        const Array<std::string_view> tiles = unwrap(
            given.uncorrected != 0 ? own.tiles(where, how.jobs, how.progress) : find_tiles(own, where, how));
        NameNumbers numbers;
        std::vector<std::uint32_t> indices;
        indices.reserve(tiles.size());
        for (const std::string_view name : tiles) indices.push_back(numbers.of(name));
        Answer answer{Record{Field{"names", std::move(numbers.names)}}};
        const auto [add, kept] = answer.keep(std::move(indices));
        fold_as_area(add("tiles", kept), where);
        return answer;
    });
}

urtext_status urtext_surface_entities(const urtext_surface* surface, const urtext_area* area,
                                      const urtext_map_options* options, urtext_monitor* monitor,
                                      urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        struct Row {
            double x, y;
            std::uint32_t prototype, amount;
            std::int32_t orientation;
        };
        const factorio::Area where = bounded_area_at(area);
        NameNumbers numbers;
        List kinds;
        std::vector<Row> rows;
        const auto keep = [&](std::span<const factorio::MapEntity> entities) {
            for (const factorio::MapEntity& entity : entities) {
                rows.push_back({entity.x, entity.y, numbers.of(entity.name), entity.amount,
                                entity.orientation ? static_cast<std::int32_t>(*entity.orientation) : -1});
                if (kinds.size() < numbers.names.size()) kinds.emplace_back(name_of(entity.kind));
            }
            return true;
        };
        unwrap(stream_entities(use(surface).planet.surface, where,
                               map_options(options_at("options", options), where, monitor), keep));
        Answer answer{Record{Field{"names", std::move(numbers.names)}, Field{"kinds", std::move(kinds)},
                             orientation_names()}};
        const auto [add, kept] = answer.keep(std::move(rows));
        add("x", kept, &Row::x);
        add("y", kept, &Row::y);
        add("prototype", kept, &Row::prototype);
        add("amount", kept, &Row::amount);
        add("orientation", kept, &Row::orientation);
        return answer;
    });
}

urtext_status urtext_surface_cliffs(const urtext_surface* surface, const urtext_area* area,
                                    const urtext_cliff_options* options, urtext_monitor* monitor,
                                    urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const factorio::Area where = bounded_area_at(area);
        Answer answer{Record{orientation_names()}};
        const auto [add, cliffs] = answer.keep(
            unwrap(find_cliffs(use(surface).planet.surface, where, cliff_options(options, monitor))));
        add("x", cliffs, &factorio::Cliff::x);
        add("y", cliffs, &factorio::Cliff::y);
        add("orientation", cliffs, &factorio::Cliff::orientation);
        return answer;
    });
}

urtext_status urtext_surface_trace_cliff(const urtext_surface* surface, double x, double y,
                                         const urtext_cliff_options* options, urtext_result** result,
                                         urtext_error** error) {
    return make(result, error, [&] {
        return Answer{to_record(
            unwrap(trace_cliff(use(surface).planet.surface, x, y, cliff_options(options, nullptr))))};
    });
}

urtext_status urtext_surface_preview(const urtext_surface* surface, const urtext_area* area,
                                     const urtext_preview_options* options, urtext_monitor* monitor,
                                     urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const factorio::Surface& own = use(surface).planet.surface;
        const urtext_preview_options given = options_at("options", options);
        factorio::ExpressionLayer layer{std::string(text_at("expression", given.expression)), std::nullopt,
                                        given.on_lattice != 0, given.legend != 0};
        factorio::PreviewOptions how = preview_options(given, !layer.expression.empty());
        how.progress = sink_for(monitor);
        Answer answer;
        if (layer.expression.empty()) {
            answer.add_pixels("pixels", unwrap(draw_preview(own, area_at(area), how)));
            return answer;
        }
        if (given.range != nullptr) layer.range = {given.range[0], given.range[1]};
        factorio::ExpressionPicture picture = unwrap(draw_expression(own, area_at(area), layer, how));
        answer.json = Record{Field{"low", picture.range[0]}, Field{"high", picture.range[1]}};
        answer.add_pixels("pixels", std::move(picture.image));
        return answer;
    });
}

urtext_status urtext_surface_quantities(const urtext_surface* surface, const urtext_area* area,
                                        const urtext_preview_options* options, urtext_monitor* monitor,
                                        urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        urtext_preview_options given = options_at("options", options);
        if (given.layers == 0) given.layers = URTEXT_LAYER_ALL;
        factorio::PreviewOptions how = preview_options(given, false);
        how.progress = sink_for(monitor);
        List all;
        for (const factorio::Quantity& quantity :
             unwrap(count_on_preview(use(surface).planet.surface, area_at(area), how)))
            all.emplace_back(to_record(quantity));
        return Answer{std::move(all)};
    });
}

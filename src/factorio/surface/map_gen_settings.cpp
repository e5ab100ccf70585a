// Writes the file that the game's --map-gen-settings takes.
#include <algorithm>

#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "factorio/data/catalog.hpp"
#include "urtext/factorio/choices.hpp"
#include "urtext/factorio/surface.hpp"

namespace urtext::factorio {
namespace {

Record sliders_record(const std::map<std::string, Control>& controls) {
    Record all;
    for (const auto& [name, control] : controls)
        all.push_back({name, Record{Field{"frequency", control.frequency}, Field{"size", control.size},
                                    Field{"richness", control.richness}}});
    return all;
}

Record autoplace_record(const Settings& settings) {
    Record all;
    for (const auto& [kind, list] : settings.autoplace)
        all.push_back({kind, Record{Field{"treat_missing_as_default", list.treat_missing_as_default},
                                    Field{"settings", sliders_record(list.prototypes)}}});
    return all;
}

Record routes_record(const Settings& settings) {
    Record all;
    for (const auto& [property, expression] : settings.properties) {
        const std::optional<std::string> route = route_of(expression);
        if (!route)
            fail(ErrorCode::invalid_argument, {},
                 "property:{}: found {}, but the game takes only a number or a name", property,
                 quote(expression));
        all.push_back({property, *route});
    }
    return all;
}

// The planet's own cliff settings are left to the game, whose mods may change them. Changed ones are written
// whole, with their control, since the game would ignore one that has its default.
Record cliffs_record(const Settings& settings, const Choices& choices) {
    const bool is_changed = std::ranges::any_of(settings.changed_keys, [](std::string_view key) {
        return key.starts_with("cliff_") || key == "richness";
    });
    CliffSettings cliffs = choices.exchange ? choices.exchange->chosen.cliffs : CliffSettings();
    if (is_changed) cliffs = settings.cliffs;
    if (is_changed && (cliffs.name.empty() || cliffs.control.empty()))
        fail(ErrorCode::invalid_argument, {},
             "the file cannot hold an empty cliff_name or cliff_control; for no cliffs, set richness to 0");
    return {Field{"name", cliffs.name},
            Field{"control", cliffs.control},
            Field{"cliff_elevation_0", cliffs.elevation_0},
            Field{"cliff_elevation_interval", cliffs.elevation_interval},
            Field{"cliff_smoothing", cliffs.smoothing},
            Field{"richness", cliffs.richness}};
}

/// What Settings lacks, because no surface that Urtext makes depends on it.
void copy_the_rest(const Exchange& exchange, Record& file) {
    file.push_back({"default_enable_all_autoplace_controls", exchange.enables_absent_controls});
    const auto terrain = std::ranges::find(exchange.fields, "map_gen_settings", &Field::name);
    if (terrain == exchange.fields.end()) return;
    for (const Field& field : std::get<Record>(terrain->value.variant())) {
        if (field.name == "territory_settings" && std::holds_alternative<Record>(field.value.variant()))
            file.push_back(field);
    }
}

}  // namespace

Result<Record> map_gen_settings_for(const Definitions& definitions, const Choices& choices) {
    return guarded({}, [&] {
        if (choices.planet != "nauvis")
            fail(ErrorCode::invalid_argument, {},
                 "a map-gen-settings.json is for the whole map, so give no planet; its sliders act on all");
        const Settings settings =
            unwrap(Surface::create(definitions, unwrap(settings_for(definitions, choices)))).settings();
        if (!settings.without_tiles.empty() || settings.no_entities)
            fail(ErrorCode::invalid_argument, {},
                 "without_tiles and no_entities are not settings of the game");
        const std::uint32_t seed =
            settings.surface_seed - unwrap(definitions.settings("nauvis", 0)).surface_seed;
        List starts;
        for (const Point& point : settings.starting_points)
            starts.emplace_back(Record{Field{"x", point.x}, Field{"y", point.y}});
        Record file{Field{"seed", choices.has_seed() ? Value(seed) : Value()},
                    Field{"width", settings.width},
                    Field{"height", settings.height},
                    Field{"starting_area", settings.starting_area},
                    Field{"peaceful_mode", settings.peaceful_mode},
                    Field{"no_enemies_mode", settings.no_enemies_mode},
                    Field{"autoplace_controls", sliders_record(settings.controls)},
                    Field{"autoplace_settings", autoplace_record(settings)},
                    Field{"cliff_settings", cliffs_record(settings, choices)},
                    Field{"property_expression_names", routes_record(settings)},
                    Field{"starting_points", std::move(starts)}};
        if (choices.exchange) copy_the_rest(*choices.exchange, file);
        return file;
    });
}

}  // namespace urtext::factorio

#include <algorithm>
#include <cmath>

#include "core/failure.hpp"
#include "factorio/data/catalog.hpp"
#include "factorio/data/dump_prototypes.hpp"
#include "factorio/data/setting_names.hpp"
#include "factorio/noise/graph.hpp"

namespace urtext::factorio {
namespace {

Control dumped_sliders(const DumpValue& sliders) {
    return {sliders["frequency"].slider(), sliders["size"].slider(), sliders["richness"].slider()};
}

/// The game's MapGenSettings, of a planet or a preset, but for their autoplace_settings.
Settings dumped_settings(const DumpValue& given) {
    Settings settings;
    settings.width = low_word(given["width"].number(settings.width));
    settings.height = low_word(given["height"].number(settings.height));
    settings.starting_area = given["starting_area"].slider();
    settings.peaceful_mode = given["peaceful_mode"].flag();
    settings.no_enemies_mode = given["no_enemies_mode"].flag();
    const std::vector<DumpValue> starts = given["starting_points"].items();
    if (!starts.empty()) settings.starting_points.clear();
    for (const DumpValue& start : starts)
        settings.starting_points.push_back({start.part(0, "x").single(0), start.part(1, "y").single(0)});
    for (const auto& [control, sliders] : given["autoplace_controls"].members())
        settings.controls[control] = dumped_sliders(sliders);
    for (const auto& [property, route] : given["property_expression_names"].members())
        add_route(settings, property, route.expression());
    const DumpValue cliffs = given["cliff_settings"];
    const CliffSettings defaults;
    settings.cliffs = {cliffs["name"].text(),
                       cliffs["control"].text(),
                       cliffs["cliff_elevation_0"].single(defaults.elevation_0),
                       cliffs["cliff_elevation_interval"].single(defaults.elevation_interval),
                       cliffs["cliff_smoothing"].single(defaults.smoothing),
                       cliffs["richness"].slider()};
    return settings;
}

AutoplaceList dumped_list(const DumpValue& list) {
    AutoplaceList made{list["treat_missing_as_default"].flag(true)};
    for (const auto& [name, sliders] : list["settings"].members())
        made.prototypes[name] = dumped_sliders(sliders);
    return made;
}

Settings dumped_preset(const DumpValue& given) {
    Settings settings = dumped_settings(given);
    for (const auto& [kind, list] : given["autoplace_settings"].members())
        settings.autoplace[kind] = dumped_list(list);
    // The game's dialog has no notch for "small", and takes the nearest.
    if (given["starting_area"].is_text() && settings.starting_area == std::sqrt(0.5f))
        settings.starting_area = 0.75f;
    return settings;
}

Planet dumped_planet(const std::string& name, const DumpValue& entry) {
    const DumpValue given = entry["map_gen_settings"];
    Planet planet{dumped_settings(given)};
    planet.settings.planet = name;
    planet.settings.surface_seed = low_word(entry["map_seed_offset"].number(default_seed_offset(name)));
    for (const auto& [control, sliders] : planet.settings.controls) planet.controls.insert(control);
    for (const auto& [kind, names] :
         {std::pair("tile", &planet.tiles), std::pair("entity", &planet.entities)}) {
        const AutoplaceList list = dumped_list(given["autoplace_settings"][kind]);
        for (const auto& [prototype, sliders] : list.prototypes) names->insert(prototype);
        // The usual list, which only names prototypes, is the planet's own and no choice of the player's.
        if (!list.treat_missing_as_default ||
            std::ranges::any_of(list.prototypes, [](const auto& one) { return is_off(one.second); }))
            planet.settings.autoplace[kind] = list;
    }
    return planet;
}

class DumpReader {
public:
    DumpReader(DumpValue root, std::string_view file)
        : root_(std::move(root)), file_(file), constants_(root_["utility-constants"]["default"]) {}

    Catalog read() {
        if (!root_["noise-expression"] && !root_["planet"])
            malformed(
                {},
                R"(found no "noise-expression" and no "planet", expected the file that factorio --dump-data writes)");
        for (const auto& [name, entry] : root_["noise-expression"].members())
            catalog_.named.expressions[name] = definition(name, entry["expression"], entry);
        for (const auto& [name, entry] : root_["noise-function"].members())
            catalog_.named.functions[name] = definition(name, entry["expression"], entry);
        for (const auto& [name, entry] : root_["cliff"].members())
            catalog_.cliffs[name] = dumped_cliff(entry, constants_);
        for (const auto& [name, entry] : root_["tile"].members())
            catalog_.tiles.push_back(dumped_tile(name, entry));
        for (const auto& [type, prototypes] : root_.members()) {
            for (const auto& [name, entry] : prototypes.members()) {
                if (entry["autoplace"]) add_placeable(type, name, entry);
            }
        }
        sort_prototypes(catalog_);
        read_controls();
        for (const auto& [name, entry] : root_["planet"].members()) {
            if (!entry["map_gen_settings"]) continue;
            const Planet& planet = catalog_.planets[name] = dumped_planet(name, entry);
            catalog_.controls.insert(planet.controls.begin(), planet.controls.end());
        }
        read_presets();
        return std::move(catalog_);
    }

private:
    /// `owner` has the parameters and locals, if there are any.
    std::shared_ptr<Definition> definition(const std::string& name, const DumpValue& expression,
                                           const DumpValue& owner) const {
        auto made = std::make_shared<Definition>(Source{expression.expression(), name, file_});
        for (const DumpValue& parameter : owner["parameters"].items())
            made->parameters.push_back(parameter.text());
        for (const auto& [local, value] : owner["local_expressions"].members())
            made->locals.expressions[local] =
                definition(fmt::format("{}.{}", name, local), value, {nullptr, ""});
        for (const auto& [local, function] : owner["local_functions"].members())
            made->locals.functions[local] =
                definition(fmt::format("{}.{}", name, local), function["expression"], function);
        return made;
    }

    void add_placeable(const std::string& type, const std::string& name, const DumpValue& entry) {
        const DumpValue autoplace = entry["autoplace"];
        const bool is_decorative = type == "optimized-decorative";
        const std::string other_kind = is_decorative ? "decorative" : "entity";
        for (const std::string part : {"probability", "richness"}) {
            const std::string variable =
                fmt::format("{}:{}:{}", type == "tile" ? type : other_kind, name, part);
            if (const DumpValue expression = autoplace[part + "_expression"])
                catalog_.named.expressions[variable] = definition(variable, expression, autoplace);
        }
        if (!is_decorative && type != "tile")
            catalog_.entities.push_back(dumped_entity(type, name, entry, constants_));
    }

    void read_controls() {
        declare_read_controls(catalog_.named, catalog_.controls);
        for (const auto& [name, entry] : root_["autoplace-control"].members()) {
            catalog_.controls.insert(name);
            if (entry["category"].text() == "terrain") catalog_.terrain_controls.insert(name);
        }
        for (const EntityPrototype& entity : catalog_.entities)
            catalog_.terrain_controls.erase(entity.control);
    }

    void read_presets() {
        for (const auto& [name, entry] : root_["map-gen-presets"]["default"].members()) {
            if (entry.is_text()) continue;  // The prototype's type and name.
            const Settings& preset = catalog_.presets[name] = dumped_preset(entry["basic_settings"]);
            for (const auto& [control, sliders] : preset.controls) catalog_.controls.insert(control);
        }
    }

    DumpValue root_;
    std::string file_;
    DumpValue constants_;
    Catalog catalog_;
};

}  // namespace

Catalog read_dump(std::string_view json, std::string_view file) {
    const DumpFile dump(json);
    Catalog catalog = DumpReader(dump.root(), file).read();
    catalog.origin = fast_hash(as_bytes(json));
    return catalog;
}

}  // namespace urtext::factorio

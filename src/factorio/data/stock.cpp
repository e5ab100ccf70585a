// The stock planets. Their formulas are in stock/*.noise.
#include <algorithm>

#include "factorio/data/catalog.hpp"
#include "factorio/data/stock_prototypes.hpp"

namespace urtext::factorio {

// The text of those files, embedded by the build.
extern const std::string_view common_noise, nauvis_noise, nauvis_entities_noise, vulcanus_noise;

namespace {

Planet nauvis() {
    Planet planet;
    planet.settings.planet = "nauvis";
    planet.settings.cliffs = {.name = "cliff", .control = "nauvis_cliff", .smoothing = 0};
    planet.controls = {"coal",     "copper-ore",   "crude-oil",   "enemy-base",
                       "iron-ore", "nauvis_cliff", "rocks",       "starting_area_moisture",
                       "stone",    "trees",        "uranium-ore", "water"};
    return planet;
}

Planet vulcanus() {
    Planet planet;
    Settings& settings = planet.settings;
    settings.planet = "vulcanus";
    settings.surface_seed = default_seed_offset(settings.planet);
    settings.cliffs = {.name = "cliff-vulcanus", .elevation_0 = 70, .elevation_interval = 120};
    settings.properties = {{"elevation", "vulcanus_elevation"},
                           {"aux", "vulcanus_aux"},
                           {"moisture", "vulcanus_moisture"},
                           {"temperature", "vulcanus_temperature"},
                           {"entity:coal:probability", "vulcanus_coal_probability"},
                           {"entity:coal:richness", "vulcanus_coal_richness"},
                           {"cliffiness", "cliffiness_basic"},
                           {"cliff_elevation", "cliff_elevation_from_elevation"}};
    planet.controls = {"calcite", "sulfuric_acid_geyser", "tungsten_ore", "vulcanus_coal",
                       "vulcanus_volcanism"};
    return planet;
}

void add_planet(Planet planet, Catalog& catalog) {
    const std::string name = planet.settings.planet;
    for (TilePrototype& tile : stock_tiles(name)) {
        planet.tiles.insert(tile.name);
        catalog.tiles.push_back(std::move(tile));
    }
    for (EntityPrototype& entity : stock_entities(name)) {
        if (entity.control.empty()) planet.entities.insert(entity.name);
        if (std::ranges::count(catalog.entities, entity.name, &EntityPrototype::name) == 0)
            catalog.entities.push_back(std::move(entity));
    }
    catalog.controls.insert(planet.controls.begin(), planet.controls.end());
    catalog.planets[name] = std::move(planet);
}

}  // namespace

Catalog stock_catalog() {
    Catalog catalog;
    catalog.is_stock = true;
    read_definition_text(common_noise, "stock common.noise", catalog.named);
    read_definition_text(nauvis_noise, "stock nauvis.noise", catalog.named);
    read_definition_text(nauvis_entities_noise, "stock nauvis_entities.noise", catalog.named);
    read_definition_text(vulcanus_noise, "stock vulcanus.noise", catalog.named);
    catalog.cliffs["cliff"] = catalog.cliffs["cliff-vulcanus"] = stock_cliff();
    catalog.lacking_planets = {"aquilo", "fulgora", "gleba"};
    catalog.controls = {"aquilo_crude_oil", "fluorine_vent", "lithium_brine", "fulgora_cliff",
                        "fulgora_islands",  "scrap",         "gleba_cliff",   "gleba_enemy_base",
                        "gleba_plants",     "gleba_stone",   "gleba_water"};
    catalog.terrain_controls = {"starting_area_moisture", "vulcanus_volcanism", "water"};
    add_planet(nauvis(), catalog);
    add_planet(vulcanus(), catalog);
    sort_prototypes(catalog);
    return catalog;
}

bool may_be_the_games_name(std::string_view name) {
    // The stock definitions have all that start with "aux", "cliff", "elevation", "moisture" and
    // "temperature".
    constexpr std::array<std::string_view, 34> first_words{
        "ammoniacal", "aquilo",     "asterisk",     "brash",  "crater",   "croton",   "decorative",
        "default",    "demolisher", "enemy",        "forest", "fulgora",  "garballo", "gleba",
        "grass",      "ice",        "icebergs",     "lava",   "mountain", "nauvis",   "pita",
        "pumice",     "rock",       "segmentation", "snow",   "starting", "tier",     "tree",
        "volcanic",   "vulcanus",   "water",        "waves",  "x",        "y"};
    return std::ranges::count(first_words, name.substr(0, name.find_first_of("_-"))) > 0;
}

}  // namespace urtext::factorio

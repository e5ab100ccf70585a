// The stock planets' prototypes. Their formulas are in stock/*.noise.
#include "factorio/data/catalog.hpp"

namespace urtext::factorio {

// The text of those files, embedded by the build.
extern const std::string_view common_noise, nauvis_noise, nauvis_entities_noise, vulcanus_noise;

namespace {

TilePrototype land(const char* name, std::uint8_t red, std::uint8_t green, std::uint8_t blue) {
    return {name, {red, green, blue, 255}, CollisionLayers{"ground_tile"}};
}

TilePrototype liquid(const char* name, std::uint8_t red, std::uint8_t green, std::uint8_t blue) {
    return {name, {red, green, blue, 255}, CollisionLayers{"water_tile", "resource"}};
}

std::int32_t units(double tiles) {
    return static_cast<std::int32_t>(tiles * units_per_tile);
}

EntityPrototype scenery(const char* name, const char* order, double half_width, double half_height) {
    return {name, EntityPrototype::Kind::other, order,
            Box{-units(half_width), -units(half_height), units(half_width), units(half_height)},
            CollisionLayers{"water_tile", "object"}};
}

// The colours are our own choice.
EntityPrototype deposit(const char* name, const char* order, double half_size, Rgba colour) {
    const std::int32_t half = units(half_size);
    return {name,
            EntityPrototype::Kind::resource,
            order,
            Box{-half, -half, half, half},
            CollisionLayers{"resource"},
            colour,
            true};
}

Planet nauvis() {
    Planet planet;
    planet.settings.planet = "nauvis";
    planet.settings.cliffs = {.name = "cliff", .control = "nauvis_cliff", .smoothing = 0};
    planet.controls = {"coal",     "copper-ore",   "crude-oil",   "enemy-base",
                       "iron-ore", "nauvis_cliff", "rocks",       "starting_area_moisture",
                       "stone",    "trees",        "uranium-ore", "water"};
    planet.lacks_its_resources = true;
    planet.tiles = {liquid("water", 51, 83, 95),       liquid("deepwater", 38, 64, 73),
                    land("grass-1", 55, 53, 11),       land("grass-2", 66, 57, 15),
                    land("grass-3", 65, 52, 28),       land("grass-4", 59, 40, 18),
                    land("dry-dirt", 94, 66, 37),      land("dirt-1", 141, 104, 60),
                    land("dirt-2", 136, 96, 59),       land("dirt-3", 133, 92, 53),
                    land("dirt-4", 103, 72, 43),       land("dirt-5", 91, 63, 38),
                    land("dirt-6", 80, 55, 31),        land("dirt-7", 80, 54, 28),
                    land("sand-1", 138, 103, 58),      land("sand-2", 128, 93, 52),
                    land("sand-3", 115, 83, 47),       land("red-desert-0", 103, 70, 32),
                    land("red-desert-1", 116, 81, 39), land("red-desert-2", 116, 84, 43),
                    land("red-desert-3", 128, 93, 52)};
    return planet;
}

// Only the order of the groups is known, not the game's strings for it.
std::vector<EntityPrototype> vulcanus_entities() {
    EntityPrototype crater = scenery("crater-cliff", "a", 0, 0);
    crater.kind = EntityPrototype::Kind::crater;
    const auto tree = [](const char* name, const char* order) {
        EntityPrototype prototype = scenery(name, order, 0.5, 0.6);
        prototype.box.bottom = units(0.4);
        return prototype;
    };
    return {crater,
            scenery("vulcanus-chimney-truncated", "b", 0.9, 0.7),
            scenery("vulcanus-chimney", "c", 1.2, 1.2),
            scenery("vulcanus-chimney-faded", "d", 1.2, 1.2),
            scenery("vulcanus-chimney-cold", "e", 1.2, 1.2),
            scenery("vulcanus-chimney-short", "f", 0.9, 0.7),
            scenery("huge-volcanic-rock", "g", 1.5, 1.1),
            scenery("big-volcanic-rock", "h", 0.75, 0.75),
            deposit("calcite", "i", 0.1, {204, 179, 179, 255}),
            deposit("coal", "i", 0.1, {0, 0, 0, 255}),
            deposit("tungsten-ore", "i", 0.1, {98, 86, 150, 255}),
            tree("ashland-lichen-tree-flaming", "j"),
            tree("ashland-lichen-tree", "k"),
            deposit("sulfuric-acid-geyser", "l", 1.4, {199, 199, 26, 255})};
}

Planet vulcanus() {
    Planet planet;
    Settings& settings = planet.settings;
    settings.planet = "vulcanus";
    settings.surface_seed = default_seed_offset(settings.planet);
    settings.cliffs = {.name = "cliff-vulcanus", .elevation_0 = 70, .elevation_interval = 120};
    settings.properties["elevation"] = "vulcanus_elevation";
    settings.properties["aux"] = "vulcanus_aux";
    settings.properties["moisture"] = "vulcanus_moisture";
    settings.properties["temperature"] = "vulcanus_temperature";
    settings.properties["entity:coal:probability"] = "vulcanus_coal_probability";
    settings.properties["entity:coal:richness"] = "vulcanus_coal_richness";
    settings.properties["cliffiness"] = "cliffiness_basic";
    settings.properties["cliff_elevation"] = "cliff_elevation_from_elevation";
    planet.controls = {"calcite", "sulfuric_acid_geyser", "tungsten_ore", "vulcanus_coal",
                       "vulcanus_volcanism"};
    planet.tiles = {
        liquid("lava-hot", 255, 138, 57),           liquid("lava", 150, 49, 30),
        land("volcanic-cracks-hot", 58, 33, 23),    land("volcanic-cracks-warm", 58, 38, 33),
        land("volcanic-cracks", 43, 42, 43),        land("volcanic-smooth-stone-warm", 54, 50, 50),
        land("volcanic-smooth-stone", 50, 50, 58),  land("volcanic-folds-warm", 65, 45, 45),
        land("volcanic-folds", 43, 43, 43),         land("volcanic-folds-flat", 44, 43, 44),
        land("volcanic-jagged-ground", 58, 58, 48), land("volcanic-soil-dark", 48, 51, 43),
        land("volcanic-soil-light", 58, 48, 43),    land("volcanic-pumice-stones", 46, 46, 46),
        land("volcanic-ash-flats", 53, 53, 53),     land("volcanic-ash-light", 53, 53, 53),
        land("volcanic-ash-dark", 53, 53, 53),      land("volcanic-ash-soil", 48, 48, 43),
        land("volcanic-ash-cracks", 67, 67, 67)};
    planet.entities = vulcanus_entities();
    return planet;
}

}  // namespace

CliffPrototype stock_cliff() {
    CliffPrototype cliff{.boxes = {{{-512, -384, 512, 384},  {-256, -512, 256, 512},  {-512, -128, 512, 128},
                                    {-256, -512, 256, 512},  {-591, -735, -48, 351},  {-223, -463, 863, 79},
                                    {10, -132, 373, 772},    {-644, 138, 260, 501},   {-863, -79, 223, 463},
                                    {-373, -772, -10, 132},  {-260, -501, 644, -138}, {48, -351, 591, 735},
                                    {-565, -362, -202, 362}, {21, -181, 746, 181},    {229, -170, 410, 554},
                                    {-682, 102, 45, 283},    {-234, -437, 490, -74},  {37, -196, 218, 708},
                                    {-580, 165, 324, 346},   {-309, -618, 53, 106}}},
                         .colour = {144, 119, 87, 255},
                         .layers = CollisionLayers{"water_tile", "object", "item", "player", "cliff"}};
    for (std::size_t i = 4; i < orientation_count; ++i) cliff.boxes[i].is_turned = true;
    return cliff;
}

Catalog stock_catalog() {
    Catalog catalog;
    read_definition_text(common_noise, "stock common.noise", catalog.named);
    read_definition_text(nauvis_noise, "stock nauvis.noise", catalog.named);
    read_definition_text(nauvis_entities_noise, "stock nauvis_entities.noise", catalog.named);
    read_definition_text(vulcanus_noise, "stock vulcanus.noise", catalog.named);
    catalog.planets["nauvis"] = nauvis();
    catalog.planets["vulcanus"] = vulcanus();
    catalog.cliffs["cliff"] = catalog.cliffs["cliff-vulcanus"] = stock_cliff();
    catalog.lacking_planets = {"aquilo", "fulgora", "gleba"};
    catalog.controls = {"aquilo_crude_oil", "fluorine_vent", "lithium_brine", "fulgora_cliff",
                        "fulgora_islands",  "scrap",         "gleba_cliff",   "gleba_enemy_base",
                        "gleba_plants",     "gleba_stone",   "gleba_water"};
    for (const auto& [name, planet] : catalog.planets)
        catalog.controls.insert(planet.controls.begin(), planet.controls.end());
    return catalog;
}

}  // namespace urtext::factorio

// The tiles, cliffs and entities of the stock planets.
#include "factorio/data/stock_prototypes.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace urtext::factorio {
namespace {

TilePrototype land(const char* name, std::int32_t layer, std::uint8_t red, std::uint8_t green,
                   std::uint8_t blue) {
    return {
        name, {red, green, blue, 255}, CollisionLayers{"ground_tile"}, layer_group::ground_natural + layer};
}

TilePrototype liquid(const char* name, std::int32_t level, Rgba colour, const char* only_neighbour) {
    TilePrototype tile{name, colour, CollisionLayers{"water_tile", "resource"}, level};
    if (only_neighbour != nullptr) tile.neighbours.emplace(1, only_neighbour);
    return tile;
}

Box box_in_tiles(double left, double top, double right, double bottom) {
    const auto units = [](double tiles) { return static_cast<std::int32_t>(tiles * units_per_tile); };
    return {units(left), units(top), units(right), units(bottom)};
}

Box centred(double half_width, double half_height) {
    return box_in_tiles(-half_width, -half_height, half_width, half_height);
}

constexpr std::array tile_centre{units_per_tile / 2, units_per_tile / 2};

/// Adds prototypes in the order of their groups, which stands in for the game's order strings.
class EntityList {
public:
    EntityList(std::string planet, std::vector<EntityPrototype>& all)
        : planet_(std::move(planet)), all_(all) {}

    EntityList& group() {
        ++group_;
        return *this;
    }

    EntityPrototype& rock(const char* name, const Box& box) {
        EntityPrototype& entity = all_.emplace_back();
        entity.name = name;
        entity.order = fmt::format("{}-{:02}", planet_, group_);
        entity.box = entity.room = box;
        entity.mask.layers = {"water_tile", "object"};
        entity.colour = {129, 105, 78, 255};
        return entity;
    }

    EntityPrototype& tree(const char* name, const Box& box, const char* control) {
        EntityPrototype& entity = rock(name, box);
        entity.kind = EntityKind::tree;
        entity.control = control;
        entity.colour = tree_colour;
        return entity;
    }

    EntityPrototype& enemy(const char* name, EntityKind kind, const Box& box, const Box& room) {
        EntityPrototype& entity = rock(name, box);
        entity.kind = kind;
        entity.control = "enemy-base";
        entity.room = room;
        entity.colour = enemy_colour;
        return entity;
    }

private:
    std::string planet_;
    std::vector<EntityPrototype>& all_;
    int group_ = 0;
};

void add_nauvis_scenery(std::vector<EntityPrototype>& all) {
    EntityList fishes("", all);
    EntityPrototype& fish = fishes.rock("fish", centred(0.75, 0.75));
    fish.mask = {CollisionLayers{"ground_tile"}, true};
    fish.place_on_tile = {0, 0};
    fish.colour = {};

    EntityList list("a-nauvis", all);
    list.group().rock("huge-rock", centred(1.5, 1.1));
    list.group().rock("big-rock", box_in_tiles(-1, -0.9, 1, 1));
    list.rock("big-sand-rock", centred(0.75, 0.75));
    for (const char* name : {"tree-05", "tree-04", "tree-01", "tree-07", "tree-02", "tree-03", "tree-08",
                             "tree-02-red", "tree-09", "tree-09-brown", "tree-08-brown", "tree-06",
                             "tree-09-red", "tree-08-red", "tree-06-brown"})
        list.group().tree(name, centred(0.4, 0.4), "trees").room = centred(0.8, 0.8);
    for (const char* name : {"dead-tree-desert", "dead-dry-hairy-tree", "dry-hairy-tree", "dead-grey-trunk"})
        list.group().tree(name, centred(0.6, 0.6), "trees");
    list.group().tree("dry-tree", box_in_tiles(-0.4, -0.8, 0.4, 0.2), "trees");

    EntityList enemies("b-nauvis", all);
    for (const char* name : {"biter-spawner", "spitter-spawner"})
        enemies.enemy(name, EntityKind::nest, centred(2.2, 2.2), centred(3.7, 3.2)).place_on_tile =
            tile_centre;
    enemies.group().enemy("small-worm-turret", EntityKind::worm, centred(0.9, 0.8), centred(1.9, 1.8));
    enemies.enemy("medium-worm-turret", EntityKind::worm, centred(1.1, 1), centred(2.1, 2));
    for (const char* name : {"big-worm-turret", "behemoth-worm-turret"})
        enemies.enemy(name, EntityKind::worm, centred(1.4, 1.2), centred(2.4, 2.2));
}

void add_vulcanus_scenery(std::vector<EntityPrototype>& all) {
    EntityList list("a-vulcanus", all);
    EntityPrototype& crater = list.rock("crater-cliff", centred(0.99, 0.49));
    crater.kind = EntityKind::crater;
    crater.colour = stock_cliff().colour;
    crater.crater = stock_crater();
    list.group().rock("vulcanus-chimney-truncated", centred(0.9, 0.7));
    for (const char* name : {"vulcanus-chimney", "vulcanus-chimney-faded", "vulcanus-chimney-cold"})
        list.group().rock(name, centred(1.2, 1.2));
    list.group().rock("vulcanus-chimney-short", centred(0.9, 0.7));

    const std::vector<std::string> hot{"volcanic-cracks-hot", "volcanic-cracks-warm", "volcanic-folds-warm",
                                       "volcanic-smooth-stone-warm"};
    std::vector<std::string> cold;
    for (const TilePrototype& tile : stock_tiles("vulcanus")) {
        if (std::ranges::count(hot, tile.name) == 0) cold.push_back(tile.name);
    }
    list.group().rock("huge-volcanic-rock", centred(1.5, 1.1)).only_on = cold;
    list.rock("huge-volcanic-rock-hot", centred(1.5, 1.1)).only_on = hot;
    list.group().rock("big-volcanic-rock", centred(0.75, 0.75)).only_on = cold;
    list.rock("big-volcanic-rock-hot", centred(0.75, 0.75)).only_on = hot;

    EntityList trees("b-vulcanus", all);
    for (const char* name : {"ashland-lichen-tree-flaming", "ashland-lichen-tree"})
        trees.group().tree(name, box_in_tiles(-0.5, -0.6, 0.5, 0.4), "");
}

EntityPrototype ore(const char* name, Rgba colour, const char* order = "b", double tree_probability = 0.8) {
    EntityPrototype entity{name, EntityKind::resource, order};
    entity.box = entity.room = centred(0.1, 0.1);
    entity.mask.layers = {"resource"};
    entity.place_on_tile = tile_centre;
    entity.colour = colour;
    entity.is_chequered = true;
    entity.clearing = {true, tree_probability, 1024};
    return entity;
}

EntityPrototype well(const char* name, Rgba colour) {
    EntityPrototype entity = ore(name, colour, "c", 0.7);
    entity.box = entity.room = centred(1.4, 1.4);
    entity.is_chequered = false;
    return entity;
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
                         .mask = {CollisionLayers{"water_tile", "object", "item", "player", "cliff"}}};
    for (std::size_t i = 4; i < orientation_count; ++i) cliff.boxes[i].turn = Turn::of(0.125);
    return cliff;
}

// A circle of 7 tiles, squashed to 0.7071 of its height, in the whole units that the game's craters have.
CraterRule stock_crater() {
    using enum Orientation;
    constexpr double slant = 0.097956638;
    return {{{0, -1267, west_to_east, {-1410, -573, 1410, 322}},
             {1267, -896, west_to_south, {-1157, -640, 1285, 512, Turn::of(slant)}},
             {1792, 0, north_to_south, {-1022, -625, 971, 782, Turn::of(0.25)}},
             {1267, 895, north_to_west, {-1159, -601, 1108, 550, Turn::of(0.5 - slant)}},
             {0, 1267, east_to_west, {-1410, -573, 1410, 322, Turn::of(0.5)}},
             {-1267, 895, east_to_north, {-1221, -576, 1221, 576, Turn::of(0.5 + slant)}},
             {-1792, 0, south_to_north, {-971, -910, 1022, 497, Turn::of(0.75)}},
             {-1267, -896, south_to_east, {-1157, -640, 1285, 512, Turn::of(1 - slant)}}},
            0.9f,
            3};
}

std::vector<TilePrototype> stock_tiles(std::string_view planet) {
    if (planet == "nauvis")
        return {liquid("water", layer_group::water + 3, {51, 83, 95, 255}, nullptr),
                liquid("deepwater", layer_group::water + 3, {38, 64, 73, 255}, "water"),
                land("grass-1", 26, 55, 53, 11),
                land("grass-2", 28, 66, 57, 15),
                land("grass-3", 29, 65, 52, 28),
                land("grass-4", 30, 59, 40, 18),
                land("dry-dirt", 18, 94, 66, 37),
                land("dirt-1", 19, 141, 104, 60),
                land("dirt-2", 20, 136, 96, 59),
                land("dirt-3", 21, 133, 92, 53),
                land("dirt-4", 22, 103, 72, 43),
                land("dirt-5", 23, 91, 63, 38),
                land("dirt-6", 24, 80, 55, 31),
                land("dirt-7", 25, 80, 54, 28),
                land("sand-1", 8, 138, 103, 58),
                land("sand-2", 9, 128, 93, 52),
                land("sand-3", 10, 115, 83, 47),
                land("red-desert-0", 31, 103, 70, 32),
                land("red-desert-1", 14, 116, 81, 39),
                land("red-desert-2", 15, 116, 84, 43),
                land("red-desert-3", 16, 128, 93, 52)};
    return {liquid("lava-hot", layer_group::water + 5, {255, 138, 57, 255}, "lava"),
            liquid("lava", layer_group::water_overlay + 6, {150, 49, 30, 255}, "lava-hot"),
            land("volcanic-cracks-hot", 42, 58, 33, 23),
            land("volcanic-cracks-warm", 43, 58, 38, 33),
            land("volcanic-cracks", 44, 43, 42, 43),
            land("volcanic-smooth-stone-warm", 40, 54, 50, 50),
            land("volcanic-smooth-stone", 41, 50, 50, 58),
            land("volcanic-folds-warm", 57, 65, 45, 45),
            land("volcanic-folds", 58, 43, 43, 43),
            land("volcanic-folds-flat", 56, 44, 43, 44),
            land("volcanic-jagged-ground", 45, 58, 58, 48),
            land("volcanic-soil-dark", 47, 48, 51, 43),
            land("volcanic-soil-light", 48, 58, 48, 43),
            land("volcanic-pumice-stones", 55, 46, 46, 46),
            land("volcanic-ash-flats", 52, 53, 53, 53),
            land("volcanic-ash-light", 54, 53, 53, 53),
            land("volcanic-ash-dark", 53, 53, 53, 53),
            land("volcanic-ash-soil", 51, 48, 48, 43),
            land("volcanic-ash-cracks", 46, 67, 67, 67)};
}

std::vector<EntityPrototype> stock_entities(std::string_view planet) {
    std::vector<EntityPrototype> all{ore("coal", {0, 0, 0, 255})};
    if (planet == "nauvis") {
        add_nauvis_scenery(all);
        all.insert(all.end(),
                   {ore("iron-ore", {105, 133, 147, 255}), ore("copper-ore", {204, 98, 54, 255}),
                    ore("stone", {175, 155, 108, 255}), ore("uranium-ore", {0, 178, 0, 255}, "c", 0.7),
                    well("crude-oil", {198, 51, 196, 255})});
    } else {
        add_vulcanus_scenery(all);
        all.insert(all.end(), {ore("calcite", {204, 178, 178, 255}), ore("tungsten-ore", {97, 85, 149, 255}),
                               well("sulfuric-acid-geyser", {198, 198, 25, 255})});
    }
    return all;
}

}  // namespace urtext::factorio

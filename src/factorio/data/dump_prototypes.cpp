#include "factorio/data/dump_prototypes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "factorio/noise/arithmetic.hpp"

namespace urtext::factorio {
namespace {

Rgba dumped_colour(const DumpValue& colour, Rgba absent) {
    if (!colour) return absent;
    const std::array parts{colour.part(0, "r").number(), colour.part(1, "g").number(),
                           colour.part(2, "b").number(), colour.part(3, "a").number(0)};
    // Channels run from 0 to 1, or to 255 if any of them is above 1.
    const float scale = std::ranges::max(parts) > 1 ? 1 : 255;
    const auto level = [&](double part) {
        return static_cast<std::uint8_t>(f32(std::clamp(part, 0.0, 255.0)) * scale);
    };
    return {level(parts[0]), level(parts[1]), level(parts[2]),
            colour.part(3, "a") ? level(parts[3]) : std::uint8_t{255}};
}

CollisionMask dumped_mask(const DumpValue& mask, CollisionMask absent) {
    if (!mask) return absent;
    CollisionMask made{
        {}, mask["colliding_with_tiles_only"].flag(), mask["not_colliding_with_itself"].flag()};
    for (const auto& [name, is_set] : mask["layers"].members()) {
        if (is_set.flag()) made.layers.push_back(name);
    }
    return made;
}

std::int32_t dumped_length(const DumpValue& tiles) {
    if (std::abs(tiles.number()) > 1024) tiles.refuse("at most 1024 tiles");
    return static_cast<std::int32_t>(tiles.number() * units_per_tile);
}

Box dumped_box(const DumpValue& box) {
    const DumpValue left_top = box.part(0, "left_top");
    const DumpValue right_bottom = box.part(1, "right_bottom");
    return {dumped_length(left_top.part(0, "x")), dumped_length(left_top.part(1, "y")),
            dumped_length(right_bottom.part(0, "x")), dumped_length(right_bottom.part(1, "y")),
            Turn::of(box.part(2, "orientation").number())};
}

DumpValue box_of_cliff(const DumpValue& entry, Orientation orientation) {
    std::string name(name_of(orientation));
    std::ranges::replace(name, '-', '_');
    return entry["orientations"][name]["collision_bounding_box"];
}

// The game puts the pieces that lie a hair within 3.5 tiles at -896 and 895, as if it rounded down on a finer
// grid first.
std::int32_t dumped_offset(const DumpValue& tiles) {
    const std::int32_t cut = dumped_length(tiles);
    return tiles.number() * units_per_tile < cut - 1 + 1.0 / 256 ? cut - 1 : cut;
}

CraterRule dumped_crater(const DumpValue& entry) {
    const DumpValue rule = entry["place_as_crater"];
    const CraterRule stock = stock_crater();
    CraterRule crater{{},
                      rule["segment_probability"].single(1),
                      static_cast<std::size_t>(rule["minimum_segments_to_place"].integer(0, UINT32_MAX))};
    for (const DumpValue& segment : rule["segments"].items()) {
        const double turns = segment["orientation"].number();
        const auto eighth = static_cast<std::size_t>(std::lround((turns - std::floor(turns)) * 8)) % 8;
        const Orientation orientation = stock.pieces[eighth].orientation;
        crater.pieces.push_back({dumped_offset(segment["offset"].part(0, "x")),
                                 dumped_offset(segment["offset"].part(1, "y")), orientation,
                                 dumped_box(box_of_cliff(entry, orientation))});
    }
    return crater;
}

EntityKind kind_of(const std::string& type, const DumpValue& entry) {
    if (type == "resource") return EntityKind::resource;
    if (type == "tree" || type == "plant") return EntityKind::tree;
    if (type == "unit-spawner") return EntityKind::nest;
    if (type == "turret") return EntityKind::worm;
    return entry["place_as_crater"] ? EntityKind::crater : EntityKind::other;
}

bool has_flag(const DumpValue& entry, std::string_view flag) {
    return std::ranges::any_of(entry["flags"].items(),
                               [&](const DumpValue& one) { return one.text() == flag; });
}

std::optional<std::array<std::int32_t, 2>> place_on_tile(const EntityPrototype& entity,
                                                         const DumpValue& entry) {
    constexpr std::int32_t centre = units_per_tile / 2;
    if (entity.kind == EntityKind::resource) return std::array{centre, centre};
    if (has_flag(entry, "placeable-off-grid")) return std::nullopt;
    const auto place = [&](const char* key, std::int32_t size) {
        const std::int32_t tiles = std::max(1, (size + units_per_tile - 1) / units_per_tile);
        return entry[key].integer(0, UINT32_MAX, tiles) % 2 == 1 ? centre : 0;
    };
    return std::array{place("tile_width", entity.box.right - entity.box.left),
                      place("tile_height", entity.box.bottom - entity.box.top)};
}

Rgba chart_colour(const std::string& type, const DumpValue& entry, const DumpValue& chart) {
    if (has_flag(entry, "not-on-map")) return {};
    if (entry["map_color"]) return dumped_colour(entry["map_color"], {});
    if (entry["autoplace"]["force"].text() == "enemy")
        return dumped_colour(entry["enemy_map_color"],
                             dumped_colour(chart["default_enemy_color"], enemy_colour));
    if (type == "tree" || type == "plant")
        return dumped_colour(chart["default_color_by_type"]["tree"], tree_colour);
    const Rgba usual = dumped_colour(chart["default_friendly_color_by_type"][type],
                                     dumped_colour(chart["default_friendly_color"], friendly_colour));
    return dumped_colour(entry["friendly_map_color"], usual);
}

/// An upper bound, however the box is turned.
std::int32_t reach_of(const Box& box, std::int32_t x = 0, std::int32_t y = 0) {
    const double width = box.right - box.left;
    const double height = box.bottom - box.top;
    const double half =
        (box.is_turned() ? std::sqrt(width * width + height * height) : std::max(width, height)) / 2;
    return std::max(std::abs(x + (box.left + box.right) / 2), std::abs(y + (box.top + box.bottom) / 2)) +
           static_cast<std::int32_t>(half);
}

std::string too_long_a_box() {
    return fmt::format("a box that reaches more than {} tiles", longest_reach / units_per_tile);
}

bool reaches_too_far(const EntityPrototype& entity) {
    return std::max(reach_of(entity.box), reach_of(entity.room)) > longest_reach ||
           std::ranges::any_of(entity.crater.pieces, [](const CraterPiece& piece) {
               return reach_of(piece.box, piece.x, piece.y) > longest_reach;
           });
}

}  // namespace

Turn Turn::of(double turns) {
    const float angle = f32((turns - std::floor(turns)) * 2 * std::numbers::pi);
    const auto scaled = [](double value) { return static_cast<std::int16_t>(std::lround(value * one)); };
    return {scaled(factorio::cosine(f64(angle))), scaled(factorio::sine(f64(angle)))};
}

TilePrototype dumped_tile(const std::string& name, const DumpValue& entry) {
    static const std::map<std::string, std::int32_t> groups{
        {"zero", 0},
        {"water", layer_group::water},
        {"water-overlay", layer_group::water_overlay},
        {"ground-natural", layer_group::ground_natural},
        {"", layer_group::ground_natural},
        {"ground-artificial", layer_group::ground_artificial},
        {"top", layer_group::top}};
    const auto group = groups.find(entry["layer_group"].text());
    if (group == groups.end()) entry["layer_group"].refuse("a layer group, such as \"ground-natural\"");
    TilePrototype tile{name, dumped_colour(entry["map_color"], {}),
                       dumped_mask(entry["collision_mask"], {}).layers,
                       group->second + static_cast<std::int32_t>(entry["layer"].integer(0, 255))};
    tile.colour[3] = 255;
    for (const DumpValue& neighbour : entry["allowed_neighbors"].items()) {
        if (!tile.neighbours) tile.neighbours.emplace();
        tile.neighbours->push_back(neighbour.text());
    }
    tile.order = entry["autoplace"]["order"].text();
    tile.control = entry["autoplace"]["control"].text();
    tile.has_autoplace = static_cast<bool>(entry["autoplace"]);
    return tile;
}

CliffPrototype dumped_cliff(const DumpValue& entry, const DumpValue& constants) {
    CliffPrototype cliff = stock_cliff();
    cliff.colour = dumped_colour(entry["map_color"], cliff.colour);
    cliff.mask = dumped_mask(entry["collision_mask"],
                             dumped_mask(constants["default_collision_masks"]["cliff"], cliff.mask));
    const auto is = [&](const char* name, double x, double y) {
        return entry[name].part(0, "x").number(x) == x && entry[name].part(1, "y").number(y) == y;
    };
    if (!is("grid_size", 4, 4) || !is("grid_offset", 0, 0.5))
        cliff.unsupported = "its grid is not the game's own, 4 by 4 with offset (0, 0.5)";
    for (std::size_t i = 0; i < orientation_count; ++i) {
        if (const DumpValue box = box_of_cliff(entry, static_cast<Orientation>(i)))
            cliff.boxes[i] = dumped_box(box);
        if (reach_of(cliff.boxes[i]) > longest_reach) cliff.unsupported = "it has " + too_long_a_box();
    }
    return cliff;
}

EntityPrototype dumped_entity(const std::string& type, const std::string& name, const DumpValue& entry,
                              const DumpValue& constants) {
    const DumpValue autoplace = entry["autoplace"];
    EntityPrototype entity{name, kind_of(type, entry), autoplace["order"].text(), autoplace["control"].text(),
                           dumped_box(entry["collision_box"])};
    const bool is_resource = entity.kind == EntityKind::resource;
    entity.room =
        entry["map_generator_bounding_box"] ? dumped_box(entry["map_generator_bounding_box"]) : entity.box;
    const CollisionMask usual{is_resource ? CollisionLayers{"resource"}
                                          : CollisionLayers{"water_tile", "object"}};
    entity.mask =
        dumped_mask(entry["collision_mask"], dumped_mask(constants["default_collision_masks"][type], usual));
    entity.place_on_tile = place_on_tile(entity, entry);
    entity.tries =
        static_cast<std::int32_t>(autoplace["placement_density"].integer(0, limits::placement_density, 1));
    entity.colour = chart_colour(type, entry, constants["chart"]);
    if (is_resource) {
        entity.is_chequered = entry["map_grid"].flag(true);
        entity.clearing = {entry["cliff_removal_probability"].number(1) >= 0.5,
                           entry["tree_removal_probability"].number(),
                           entry["tree_removal_max_distance"].number()};
    }
    if (entity.kind == EntityKind::crater) entity.crater = dumped_crater(entry);
    for (const DumpValue& tile : autoplace["tile_restriction"].items()) {
        if (tile.is_text()) {
            entity.only_on.push_back(tile.text());
        } else {
            entity.unsupported = "a pair of tiles in its tile_restriction";
        }
    }
    if (reaches_too_far(entity)) entity.unsupported = too_long_a_box();
    return entity;
}

}  // namespace urtext::factorio

#include <algorithm>
#include <cmath>

#include "core/failure.hpp"
#include "factorio/data/catalog.hpp"
#include "factorio/data/dump_value.hpp"
#include "factorio/noise/graph.hpp"
#include "urtext/factorio/cliffs.hpp"

namespace urtext::factorio {
namespace {

Rgba dumped_colour(const DumpValue& colour, Rgba absent) {
    if (!colour) return absent;
    const std::array parts{colour.part(0, "r").number(), colour.part(1, "g").number(),
                           colour.part(2, "b").number()};
    // Channels run from 0 to 1, or to 255 if any of them is above 1.
    const double scale = std::ranges::max(parts) > 1 ? 1 : 255;
    const auto level = [&](double part) {
        return static_cast<std::uint8_t>(std::clamp(part * scale + 1e-6, 0.0, 255.0));
    };
    return {level(parts[0]), level(parts[1]), level(parts[2]), 255};
}

CollisionLayers dumped_layers(const DumpValue& mask, CollisionLayers absent) {
    if (!mask) return absent;
    CollisionLayers layers;
    for (const auto& [name, is_set] : mask["layers"].members()) {
        if (is_set.flag()) layers.push_back(name);
    }
    return layers;
}

Box dumped_box(const DumpValue& box) {
    const auto edge = [](const DumpValue& tiles) {
        if (std::abs(tiles.number()) > 1024) tiles.refuse("at most 1024 tiles");
        return static_cast<std::int32_t>(tiles.number() * units_per_tile);
    };
    const DumpValue left_top = box.part(0, "left_top");
    const DumpValue right_bottom = box.part(1, "right_bottom");
    return {edge(left_top.part(0, "x")), edge(left_top.part(1, "y")), edge(right_bottom.part(0, "x")),
            edge(right_bottom.part(1, "y")), box.part(2, "orientation").number() != 0};
}

CliffPrototype dumped_cliff(const DumpValue& prototype, const DumpValue& default_mask) {
    CliffPrototype cliff = stock_cliff();
    cliff.colour = dumped_colour(prototype["map_color"], cliff.colour);
    cliff.layers = dumped_layers(prototype["collision_mask"], dumped_layers(default_mask, cliff.layers));
    const auto is = [&](const char* name, double x, double y) {
        return prototype[name].part(0, "x").number(x) == x && prototype[name].part(1, "y").number(y) == y;
    };
    if (!is("grid_size", 4, 4) || !is("grid_offset", 0, 0.5))
        cliff.unsupported = "its grid is not the game's own, 4 by 4 with offset (0, 0.5)";
    for (std::size_t i = 0; i < orientation_count; ++i) {
        std::string name(name_of(static_cast<Orientation>(i)));
        std::ranges::replace(name, '-', '_');
        const DumpValue box = prototype["orientations"][name]["collision_bounding_box"];
        if (!box) continue;
        cliff.boxes[i] = dumped_box(box);
        if (cliff.boxes[i].is_turned && box.part(2, "orientation").number() != 0.125)
            cliff.unsupported = "a box is turned by other than 45 degrees";
    }
    return cliff;
}

Settings dumped_settings(const std::string& name, const DumpValue& planet) {
    const DumpValue given = planet["map_gen_settings"];
    const auto single = [](const DumpValue& value, float absent) {
        return static_cast<float>(value.number(static_cast<double>(absent)));
    };
    Settings settings;
    settings.planet = name;
    settings.surface_seed = low_word(planet["map_seed_offset"].number(default_seed_offset(name)));
    settings.width = low_word(given["width"].number(settings.width));
    settings.height = low_word(given["height"].number(settings.height));
    settings.starting_area = given["starting_area"].slider();
    const std::vector<DumpValue> starts = given["starting_points"].items();
    if (!starts.empty()) settings.starting_points.clear();
    for (const DumpValue& start : starts)
        settings.starting_points.push_back({single(start.part(0, "x"), 0), single(start.part(1, "y"), 0)});
    for (const auto& [control, sliders] : given["autoplace_controls"].members())
        settings.controls[control] = {sliders["frequency"].slider(), sliders["size"].slider(),
                                      sliders["richness"].slider()};
    for (const auto& [property, route] : given["property_expression_names"].members())
        add_route(settings, property, route.expression());
    const DumpValue cliffs = given["cliff_settings"];
    const CliffSettings defaults;
    settings.cliffs = {cliffs["name"].text(),
                       cliffs["control"].text(),
                       single(cliffs["cliff_elevation_0"], defaults.elevation_0),
                       single(cliffs["cliff_elevation_interval"], defaults.elevation_interval),
                       single(cliffs["cliff_smoothing"], defaults.smoothing),
                       cliffs["richness"].slider()};
    return settings;
}

/// A prototype that the map generator may place.
template <class Prototype>
struct Placeable {
    Prototype prototype;
    std::string control;
    std::string rank;  // The autoplace order. It breaks ties between tiles, before the name does.
};

class DumpReader {
public:
    DumpReader(DumpValue root, std::string_view file)
        : root_(std::move(root)),
          file_(file),
          default_masks_(root_["utility-constants"]["default"]["default_collision_masks"]) {}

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
            catalog_.cliffs[name] = dumped_cliff(entry, default_masks_["cliff"]);
        for (const auto& [name, entry] : root_["autoplace-control"].members()) catalog_.controls.insert(name);
        for (const auto& [type, prototypes] : root_.members()) {
            for (const auto& [name, entry] : prototypes.members()) {
                if (entry["autoplace"]) add_placeable(type, name, entry);
            }
        }
        for (const auto& [name, entry] : root_["planet"].members()) {
            if (!entry["map_gen_settings"]) continue;
            Planet& planet = catalog_.planets[name];
            planet.settings = dumped_settings(name, entry);
            for (const auto& [control, sliders] : planet.settings.controls) {
                planet.controls.push_back(control);
                catalog_.controls.insert(control);
            }
            const DumpValue lists = entry["map_gen_settings"]["autoplace_settings"];
            planet.tiles = placed_on(planet.settings, lists["tile"], tiles_);
            planet.entities = placed_on(planet.settings, lists["entity"], entities_);
        }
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
        if (is_decorative) return;
        const Rgba colour = dumped_colour(entry["map_color"], {0, 0, 0, 255});
        if (type == "tile") {
            tiles_.push_back({TilePrototype{name, colour, dumped_layers(entry["collision_mask"], {})},
                              autoplace["control"].text(), autoplace["order"].text()});
            return;
        }
        const bool is_resource = type == "resource";
        const CollisionLayers usual =
            is_resource ? CollisionLayers{"resource"} : CollisionLayers{"water_tile", "object"};
        EntityPrototype entity{
            name,
            EntityPrototype::Kind::other,
            autoplace["order"].text(),
            dumped_box(entry["collision_box"]),
            dumped_layers(entry["collision_mask"], dumped_layers(default_masks_[type], usual)),
            colour,
            is_resource && entry["cliff_removal_probability"].number(1) > 0};
        if (is_resource) entity.kind = EntityPrototype::Kind::resource;
        if (entry["place_as_crater"]) entity.kind = EntityPrototype::Kind::crater;
        if (autoplace["placement_density"].number(1) != 1) entity.unsupported = "a placement_density";
        if (is_resource && !autoplace["tile_restriction"].items().empty())
            entity.unsupported = "a tile_restriction";
        entities_.push_back({std::move(entity), autoplace["control"].text(), ""});
    }

    // A planet places the prototypes that it lists, and those whose autoplace control it has.
    template <class Prototype>
    static std::vector<Prototype> placed_on(const Settings& settings, const DumpValue& list,
                                            std::vector<Placeable<Prototype>>& all) {
        std::ranges::sort(
            all, {}, [](const Placeable<Prototype>& one) { return std::tie(one.rank, one.prototype.name); });
        std::vector<Prototype> placed;
        for (const auto& [prototype, control, rank] : all) {
            if (list["settings"][prototype.name] || settings.controls.contains(control))
                placed.push_back(prototype);
        }
        return placed;
    }

    DumpValue root_;
    std::string file_;
    DumpValue default_masks_;
    Catalog catalog_;
    std::vector<Placeable<TilePrototype>> tiles_;
    std::vector<Placeable<EntityPrototype>> entities_;
};

}  // namespace

Catalog read_dump(std::string_view json, std::string_view file) {
    const DumpFile dump(json);
    return DumpReader(dump.root(), file).read();
}

}  // namespace urtext::factorio

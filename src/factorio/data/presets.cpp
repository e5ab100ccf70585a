#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "urtext/factorio/settings.hpp"

namespace urtext::factorio {
namespace {

void set_ores(Settings& chosen, const Control& control) {
    for (const char* ore : {"coal", "copper-ore", "crude-oil", "iron-ore", "stone", "uranium-ore"})
        chosen.controls[ore] = control;
}

void set_older_terrain(Settings& chosen, const char* elevation) {
    chosen.controls["trees"].size = 0.5f;
    chosen.properties["elevation"] = elevation;
    chosen.properties["cliff_elevation"] = "cliff_elevation_from_elevation";
    chosen.properties["cliffiness"] = "cliffiness_basic";
    chosen.properties["aux"] = "aux_basic";
    chosen.properties["moisture"] = "moisture_basic";
    chosen.properties.emplace("trees_forest_path_cutout", "1");
}

}  // namespace

Result<Settings> preset(std::string_view name) {
    return guarded({}, [&] {
        Settings chosen;
        if (name == "rich-resources") {
            set_ores(chosen, {1, 1, 2});
        } else if (name == "death-world" || name == "death-world-marathon") {
            chosen.controls["enemy-base"] = {2, 2, 1};
            chosen.starting_area = 0.75f;
        } else if (name == "rail-world") {
            set_ores(chosen, {1.0f / 3, 3, 1});
            chosen.controls["water"] = {0.5f, 1.5f, 1};
        } else if (name == "ribbon-world") {
            set_ores(chosen, {3, 0.5f, 2});
            chosen.controls["water"] = {4, 0.25f, 1};
            chosen.controls["nauvis_cliff"] = {0.25f, 0.75f, 1};
            chosen.height = 128;
            chosen.starting_area = 3;
            chosen.properties["elevation"] = "elevation_lakes";
            chosen.properties.emplace("trees_forest_path_cutout", "1");
        } else if (name == "lakes" || name == "island") {
            set_older_terrain(chosen, name == "lakes" ? "elevation_lakes" : "elevation_island");
        } else if (name != "default" && name != "marathon") {
            fail(ErrorCode::invalid_argument, {},
                 "there is no preset {}, only: default, rich-resources, marathon, death-world, "
                 "death-world-marathon, "
                 "rail-world, ribbon-world, lakes, island",
                 quote(name));
        }
        return chosen;
    });
}

}  // namespace urtext::factorio

#include "factorio/mods/map_data.hpp"

#include <algorithm>

namespace urtext::factorio {
namespace {

constexpr std::string_view decorative_type = "optimized-decorative";

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

// A mod may well choose these at random, which must not count as a different map.
bool is_beside_the_map(std::string_view field) {
    const std::initializer_list<std::string_view> words{
        "animation", "attack",        "effect",  "factoriopedia", "graphics",  "icon",
        "localised", "particle",      "picture", "procession",    "render",    "sound",
        "spawn",     "sprite",        "stage",   "tint",          "trigger",   "variant",
        "variation", "visualisation", "corpse",  "_speed",        "reflection"};
    return std::ranges::any_of(
               words, [&](std::string_view word) { return field.find(word) != std::string_view::npos; }) ||
           is_among(field, {"absorptions_per_second", "colors", "distance", "emissions_per_second",
                            "growth_mounds", "integration", "lightning_properties", "loot", "magnitude",
                            "max_health", "minable", "orbit", "orientation", "resistances", "result_units",
                            "surface_properties", "transitions", "transitions_between_transitions"});
}

bool has_autoplace(lua_State* state) {
    lua_pushliteral(state, "autoplace");
    lua_rawget(state, -2);
    const bool found = lua_istable(state, -1);
    lua_pop(state, 1);
    return found;
}

void remove_unsure_decoratives(Property& data, Property& other) {
    Property* const ours = data.find(decorative_type);
    Property* const theirs = other.find(decorative_type);
    if (ours == nullptr || theirs == nullptr) return;
    std::erase_if(ours->members, [&](const Property& one) {
        const auto same = std::ranges::lower_bound(theirs->members, one.name, {}, &Property::name);
        return same == theirs->members.end() || first_difference(one, *same);
    });
    *theirs = *ours;
}

}  // namespace

bool concerns_the_map(lua_State* state, std::span<const std::string> path) {
    const std::string& type = path[0];
    const bool is_taken_whole =
        is_among(type, {"autoplace-control", "map-gen-presets", "noise-expression", "noise-function"});
    switch (path.size()) {
        case 1: return lua_istable(state, -1);
        case 2:
            return lua_istable(state, -1) &&
                   (is_taken_whole || is_among(type, {"cliff", "planet", "tile", "utility-constants"}) ||
                    has_autoplace(state));
        case 3:
            if (type == "utility-constants")
                return is_among(path[2], {"chart", "default_collision_masks", "name", "type"});
            if (type == decorative_type) return is_among(path[2], {"autoplace", "name", "type"});
            return is_taken_whole || !is_beside_the_map(path[2]);
        case 5: return type != "cliff" || path[2] != "orientations" || !is_beside_the_map(path[4]);
        default: return true;
    }
}

void require_same_map(Property& data, Property other) {
    remove_unsure_decoratives(data, other);
    if (const std::optional<std::string> path = first_difference(data, other))
        fail(ErrorCode::unsupported, {},
             "data.raw{:.300} depends on math.random, or on the order of a table that the game itself fills, "
             "and only "
             "the game knows those; give what factorio --dump-data writes with --data",
             *path);
}

}  // namespace urtext::factorio

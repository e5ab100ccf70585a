#include "urtext/factorio/settings.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "factorio/data/catalog.hpp"
#include "urtext/core/text.hpp"

namespace urtext::factorio {
namespace {

/// The right side of KEY=VALUE.
struct SettingText {
    [[noreturn]] void refuse(std::string_view expected) const {
        fail(ErrorCode::invalid_argument, {}, "{}: found {}, expected {}", key, quote(text), expected);
    }

    float number() const {
        const std::optional<float> value = parse_float(text);
        if (!value) refuse("a finite number");
        return *value;
    }

    float positive() const {
        if (number() <= 0) refuse("a number above 0");
        return number();
    }

    float not_negative() const {
        if (number() < 0) refuse("a number that is not negative");
        return number();
    }

    std::uint32_t length() const {
        const std::optional<std::int64_t> value = parse_integer(text);
        if (!value || *value < 1 || *value > 2'000'000) refuse("a whole number from 1 to 2000000");
        return static_cast<std::uint32_t>(*value);
    }

    bool flag() const {
        if (text != "0" && text != "1" && text != "false" && text != "true") refuse("1 or 0");
        return text == "1" || text == "true";
    }

    std::array<std::uint16_t, 2> version() const {
        if (text != "2.0" && text != "2.1") refuse("2.0 or 2.1");
        return {2, static_cast<std::uint16_t>(text.back() - '0')};
    }

    std::vector<std::string> words() const {
        const std::vector<std::string_view> parts = split_list(text);
        return {parts.begin(), parts.end()};
    }

    std::vector<Point> points() const {
        const std::vector<std::string> numbers = words();
        if (numbers.empty() || numbers.size() % 2 != 0) refuse("X,Y for each point");
        std::vector<Point> list;
        for (std::size_t i = 0; i < numbers.size(); i += 2)
            list.push_back(
                {SettingText{key, numbers[i]}.number(), SettingText{key, numbers[i + 1]}.number()});
        return list;
    }

    std::string_view key, text;
};

std::string_view trimmed_setting(std::string_view text) {
    const std::vector<std::string_view> words = split_words(text);
    return words.empty() ? std::string_view() : std::string_view(words.front().begin(), words.back().end());
}

void set_slider(Settings& settings, const SettingText& value) {
    const std::string_view rest = value.key.substr(value.key.find(':') + 1);
    const std::size_t colon = rest.rfind(':');
    const std::string name(rest.substr(0, colon));
    const std::string_view slider = colon == std::string_view::npos ? "" : rest.substr(colon + 1);
    const bool is_climate = name == "moisture" || name == "aux" || name == "temperature";
    if (is_climate && (slider == "frequency" || slider == "bias")) {
        settings.properties[std::string(value.key)] =
            fmt::to_string(slider == "bias" ? value.number() : value.positive());
    } else if (!is_climate && slider == "frequency") {
        settings.controls[name].frequency = value.positive();
    } else if (!is_climate && slider == "size") {
        settings.controls[name].size = value.not_negative();
    } else if (!is_climate && slider == "richness") {
        settings.controls[name].richness = value.not_negative();
    } else {
        fail(ErrorCode::invalid_argument, {}, "{}: expected control:NAME: and then {}", quote(value.key),
             is_climate ? "frequency or bias" : "frequency, size or richness");
    }
}

void set_value(Settings& settings, const SettingText& value) {
    const std::string_view key = value.key;
    if (key.starts_with("control:")) return set_slider(settings, value);
    if (constexpr std::string_view prefix = "property:"; key.starts_with(prefix) && key != prefix) {
        if (value.text.empty()) value.refuse("an expression");
        const std::string name(key.substr(prefix.size()));
        settings.properties[name] = value.text;
        settings.routes.erase(name);
    }
    // clang-format off
    else if (key == "cliff_name") settings.cliffs.name = value.text;
    else if (key == "cliff_control") settings.cliffs.control = value.text;
    else if (key == "cliff_elevation_0") settings.cliffs.elevation_0 = value.number();
    else if (key == "cliff_elevation_interval") settings.cliffs.elevation_interval = value.positive();
    else if (key == "cliff_smoothing") settings.cliffs.smoothing = value.number();
    else if (key == "richness") settings.cliffs.richness = value.not_negative();
    else if (key == "width") settings.width = value.length();
    else if (key == "height") settings.height = value.length();
    else if (key == "starting_area") settings.starting_area = value.not_negative();
    else if (key == "starting_points") settings.starting_points = value.points();
    else if (key == "peaceful_mode") settings.peaceful_mode = value.flag();
    else if (key == "no_enemies_mode") settings.no_enemies_mode = value.flag();
    else if (key == "without_tiles") settings.without_tiles = value.words();
    else if (key == "no_entities") settings.no_entities = value.flag();
    else if (key == "version") settings.version = value.version();
    // clang-format on
    else
        fail(ErrorCode::invalid_argument, {},
             "there is no setting {}, only: control:NAME:SLIDER, property:NAME, cliff_name, cliff_control, "
             "cliff_elevation_0, "
             "cliff_elevation_interval, cliff_smoothing, richness, width, height, starting_area, "
             "starting_points, "
             "peaceful_mode, no_enemies_mode, without_tiles, no_entities, version",
             quote(key));
}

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

Result<void> Settings::set(std::string_view key, std::string_view value) {
    return guarded({}, [&] {
        set_value(*this, {trimmed_setting(key), trimmed_setting(value)});
        changed_keys.emplace_back(trimmed_setting(key));
    });
}

void choose_terrain(const Settings& chosen, Settings& settings) {
    settings.width = chosen.width;
    settings.height = chosen.height;
    settings.starting_area = chosen.starting_area;
    if (!chosen.starting_points.empty()) settings.starting_points = chosen.starting_points;
    for (const auto& [name, expression] : chosen.properties) {
        settings.properties[name] = expression;
        settings.routes.erase(name);
    }
    settings.routes.insert(chosen.routes.begin(), chosen.routes.end());
    for (const auto& [kind, list] : chosen.autoplace) settings.autoplace[kind] = list;

    // The map generator's dialog names no control and no cliff but Nauvis's. Other cliff settings came from a
    // running surface, and are taken whole.
    if (!chosen.cliffs.control.empty() || settings.planet != "nauvis") {
        settings.cliffs = chosen.cliffs;
        return;
    }
    // A string for the default map says smoothing 1, yet the game makes it with Nauvis's 0.
    const CliffSettings defaults;
    const auto take = [&](auto member) {
        if (chosen.cliffs.*member != defaults.*member) settings.cliffs.*member = chosen.cliffs.*member;
    };
    take(&CliffSettings::name);
    take(&CliffSettings::elevation_0);
    take(&CliffSettings::elevation_interval);
    take(&CliffSettings::smoothing);
    take(&CliffSettings::richness);
    // Lakes and Island, which bring a cliff field of their own, do ask for 1.
    if (chosen.properties.contains("cliff_elevation")) settings.cliffs.smoothing = chosen.cliffs.smoothing;
}

void Settings::choose(const Settings& chosen) {
    for (const auto& [name, control] : chosen.controls) controls[name] = control;
    peaceful_mode = chosen.peaceful_mode;
    no_enemies_mode = chosen.no_enemies_mode;
    if (planet == "nauvis") choose_terrain(chosen, *this);
}

Record to_record(const Settings& settings) {
    std::vector<float> coordinates;
    for (const Point& point : settings.starting_points)
        coordinates.insert(coordinates.end(), {point.x, point.y});
    Record record{Field{"planet", settings.planet},
                  Field{"surface_seed", settings.surface_seed},
                  Field{"width", settings.width},
                  Field{"height", settings.height},
                  Field{"starting_area", settings.starting_area},
                  Field{"starting_points", to_list(coordinates)},
                  Field{"peaceful_mode", settings.peaceful_mode},
                  Field{"no_enemies_mode", settings.no_enemies_mode},
                  Field{"cliff_name", settings.cliffs.name},
                  Field{"cliff_control", settings.cliffs.control},
                  Field{"cliff_elevation_0", settings.cliffs.elevation_0},
                  Field{"cliff_elevation_interval", settings.cliffs.elevation_interval},
                  Field{"cliff_smoothing", settings.cliffs.smoothing},
                  Field{"richness", settings.cliffs.richness},
                  Field{"without_tiles", to_list(settings.without_tiles)},
                  Field{"no_entities", settings.no_entities},
                  Field{"version", fmt::format("{}.{}", settings.version[0], settings.version[1])}};
    for (const auto& [name, control] : settings.controls) {
        for (const auto& [slider, value] :
             {std::pair("frequency", control.frequency), std::pair("size", control.size),
              std::pair("richness", control.richness)}) {
            if (value != 1) record.push_back({fmt::format("control:{}:{}", name, slider), value});
        }
    }
    for (const auto& [name, expression] : settings.properties)
        record.push_back({"property:" + name, expression});
    return record;
}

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

#include "urtext/factorio/definitions.hpp"

#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/failure.hpp"
#include "core/hash.hpp"
#include "core/typed_text.hpp"
#include "factorio/data/setting_names.hpp"
#include "urtext/core/text.hpp"

namespace urtext::factorio {
namespace {

bool is_odd_name(std::string_view route) {
    return is_name(route.substr(0, 1)) && !is_name(route) && route.find_first_of(" ('") == std::string::npos;
}

std::string elevation_route(const Settings& settings) {
    const auto route = settings.properties.find("elevation");
    return route == settings.properties.end() ? "" : route->second;
}

/// A string that was taken on a planet's surface names that planet's cliff, or lists its prototypes and has
/// its elevation. What Nauvis has too proves nothing.
bool is_of_surface(const Catalog& catalog, const Settings& planet, const Settings& chosen) {
    const auto found = catalog.planets.find("nauvis");
    const Settings nauvis = found == catalog.planets.end() ? Settings() : found->second.settings;
    const std::string& cliff = chosen.cliffs.name;
    if (!cliff.empty() && cliff != "cliff" && cliff != nauvis.cliffs.name) return cliff == planet.cliffs.name;
    const std::string elevation = elevation_route(chosen);
    return !chosen.autoplace.empty() && !elevation.empty() && elevation != elevation_route(nauvis) &&
           elevation == elevation_route(planet);
}

void check_is_no_other_surface(const Catalog& catalog, const Settings& chosen) {
    for (const auto& [name, planet] : catalog.planets) {
        if (!chosen.autoplace.empty() && is_of_surface(catalog, planet.settings, chosen))
            fail(ErrorCode::invalid_argument, {},
                 "the string was taken on the surface of {}, so it is for that planet alone", quote(name));
    }
}

void switch_absent_controls_off(const Catalog& catalog, const Settings& chosen, Settings& own) {
    for (const std::string& control : catalog.planets.find(own.planet)->second.controls) {
        if (chosen.controls.contains(control)) continue;
        if (catalog.terrain_controls.contains(control))
            fail(ErrorCode::unsupported, {},
                 "the settings leave out the control {} with default_enable_all_autoplace_controls off; what "
                 "its sliders are then is not known",
                 quote(control));
        own.controls[control].size = 0;
    }
}

}  // namespace

void add_route(Settings& settings, const std::string& property, const std::string& route) {
    if (route.empty()) return;
    settings.properties[property] = is_odd_name(route) ? "var('" + route + "')" : route;
    settings.routes.insert(property);
}

void sort_prototypes(Catalog& catalog) {
    const auto rank = [](const auto& prototype) { return std::tie(prototype.order, prototype.name); };
    std::ranges::sort(catalog.tiles, {}, rank);
    std::ranges::sort(catalog.entities, {}, rank);
}

std::optional<std::string> route_of(std::string_view expression) {
    if (expression == "x" || expression == "y") return std::nullopt;
    if (is_name(expression) || parse_float(expression)) return std::string(expression);
    if (!expression.starts_with("var('") || !expression.ends_with("')")) return std::nullopt;
    const std::string_view name = expression.substr(5, expression.size() - 7);
    return is_name(name) || is_odd_name(name) ? std::optional<std::string>(name) : std::nullopt;
}

std::uint32_t default_seed_offset(std::string_view planet) {
    return planet == "nauvis" ? 0 : crc32(as_bytes(planet));
}

const Catalog& catalog_of(const Definitions& definitions) {
    return *definitions.catalog_;
}

Definitions Definitions::stock() {
    return Definitions(std::make_shared<Catalog>(stock_catalog()));
}

Result<Definitions> Definitions::from_dump(std::string_view json, std::string_view name) {
    return guarded(name, [&] { return Definitions(std::make_shared<Catalog>(read_dump(json, name))); });
}

Result<Definitions> Definitions::with(std::string_view text, std::string_view name) const {
    return guarded(name, [&] {
        auto catalog = std::make_shared<Catalog>(*catalog_);
        read_definition_text(text, name, catalog->named);
        catalog->origin = fast_hash(as_bytes(fmt::format("{} {}", fmt::join(catalog->origin, " "), text)));
        // Such a text has no other way to declare a control.
        declare_read_controls(catalog->named, catalog->controls);
        return Definitions(std::move(catalog));
    });
}

Result<Settings> Definitions::settings(std::string_view planet, std::uint32_t map_seed) const {
    return guarded({}, [&] {
        const auto found = catalog_->planets.find(planet);
        if (found == catalog_->planets.end()) {
            const std::string known = fmt::to_string(fmt::join(catalog_->planets | std::views::keys, ", "));
            if (catalog_->lacking_planets.contains(planet))
                fail(ErrorCode::invalid_argument, {},
                     "the planet {} needs the game's own definitions, from --game; the built-in ones have "
                     "only: {}",
                     quote(planet), known);
            fail(ErrorCode::invalid_argument, {}, "there is no planet {}, only: {}", quote(planet), known);
        }
        Settings settings = found->second.settings;
        settings.surface_seed += map_seed;
        return settings;
    });
}

Result<Settings> Definitions::settings(std::string_view planet, const Exchange& exchange) const {
    return guarded({}, [&] {
        if (exchange.version[0] < 2)
            fail(ErrorCode::unsupported, {},
                 "the string is from Factorio {}.{}, whose terrain comes from another generator; it can only "
                 "be decoded",
                 exchange.version[0], exchange.version[1]);
        Settings own = unwrap(settings(planet, exchange.map_seed));
        own.version = {exchange.version[0], exchange.version[1]};
        const bool is_own_surface = is_of_surface(*catalog_, own, exchange.chosen);
        if (is_own_surface) {
            own.surface_seed = exchange.map_seed;
            choose_terrain(exchange.chosen, own);
        } else {
            check_is_no_other_surface(*catalog_, exchange.chosen);
        }
        own.choose(exchange.chosen);
        if (!exchange.enables_absent_controls && (is_own_surface || planet == "nauvis"))
            switch_absent_controls_off(*catalog_, exchange.chosen, own);
        return own;
    });
}

Result<Settings> Definitions::preset(std::string_view name) const {
    return guarded({}, [&] {
        if (catalog_->presets.empty()) return unwrap(factorio::preset(name));
        const auto found = catalog_->presets.find(name);
        if (found == catalog_->presets.end())
            fail(ErrorCode::invalid_argument, {}, "there is no preset {}, only: {}", quote(name),
                 printable(fmt::to_string(fmt::join(catalog_->presets | std::views::keys, ", "))));
        return found->second;
    });
}

bool Definitions::reads(std::string_view variable) const {
    return is_read(*catalog_, variable);
}

}  // namespace urtext::factorio

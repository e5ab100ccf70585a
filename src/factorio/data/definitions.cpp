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

void check_string_suits(const Planet& planet, const Exchange& exchange) {
    const Settings& own = planet.settings;
    if (own.planet != "nauvis") {
        // A string that names this planet's cliff came from its surface, and has the surface's seed instead
        // of the map's. Nauvis's cliff proves nothing: any string may name it.
        const std::string& cliff = exchange.chosen.cliffs.name;
        if (cliff == own.cliffs.name && !cliff.empty() && cliff != "cliff")
            fail(ErrorCode::unsupported, {},
                 "the string has the cliff {}, so it is of that planet's surface, which is not modelled yet; "
                 "give the map's own string",
                 quote(cliff));
        return;
    }
    if (exchange.enables_absent_controls) return;
    for (const std::string& control : planet.controls) {
        if (!exchange.chosen.controls.contains(control))
            fail(ErrorCode::unsupported, {},
                 "the string leaves out the control {} with default_enable_all_autoplace_controls off, which "
                 "is not modelled yet",
                 quote(control));
    }
}

}  // namespace

void add_route(Settings& settings, const std::string& property, const std::string& route) {
    if (!route.empty()) settings.properties[property] = is_odd_name(route) ? "var('" + route + "')" : route;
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
                     "the planet {} is not modelled yet; the stock definitions have only: {}", quote(planet),
                     known);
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
        check_string_suits(catalog_->planets.find(planet)->second, exchange);
        own.choose(exchange.chosen);
        return own;
    });
}

bool Definitions::reads(std::string_view variable) const {
    return is_read(*catalog_, variable);
}

}  // namespace urtext::factorio

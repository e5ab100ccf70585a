#include "urtext/factorio/definitions.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "core/failure.hpp"
#include "core/hash.hpp"
#include "core/typed_text.hpp"
#include "factorio/data/catalog.hpp"

namespace urtext::factorio {
namespace {

bool mentions(const Scope& scope, std::string_view variable) {
    const auto has_it = [&](const auto& entry) {
        const Definition& definition = *entry.second;
        return std::ranges::find(definition.terms, variable, &Term::word) != definition.terms.end() ||
               mentions(definition.locals, variable);
    };
    return std::ranges::any_of(scope.expressions, has_it) || std::ranges::any_of(scope.functions, has_it);
}

bool is_read_by(const Planet& planet, std::string_view variable) {
    const std::string control = "control:" + planet.settings.cliffs.control;
    const auto is_of_tile = [&](const TilePrototype& tile) {
        return variable == "tile:" + tile.name + ":probability";
    };
    const auto is_of_entity = [&](const EntityPrototype& entity) {
        return variable.starts_with("entity:" + entity.name + ':');
    };
    const auto is_in_route = [&](const auto& route) {
        return route.second.find(variable) != std::string::npos;
    };
    return variable == control + ":frequency" || variable == control + ":size" ||
           std::ranges::any_of(planet.tiles, is_of_tile) ||
           std::ranges::any_of(planet.entities, is_of_entity) ||
           std::ranges::any_of(planet.settings.properties, is_in_route);
}

}  // namespace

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
        if (found == catalog_->planets.end())
            fail(ErrorCode::invalid_argument, {}, "there is no planet {}, only: {}", quote(planet),
                 fmt::join(catalog_->planets | std::views::keys, ", "));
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
        own.choose(exchange.chosen);
        return own;
    });
}

bool Definitions::reads(std::string_view variable) const {
    return variable == "cliff_elevation" || variable == "cliffiness" || mentions(catalog_->named, variable) ||
           std::ranges::any_of(catalog_->planets,
                               [&](const auto& entry) { return is_read_by(entry.second, variable); });
}

}  // namespace urtext::factorio

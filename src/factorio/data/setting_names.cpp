#include "factorio/data/setting_names.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/typed_text.hpp"

namespace urtext::factorio {
namespace {

bool mentions(const Scope& scope, const std::string& variable);

bool mentions(const Definition& definition, const std::string& variable) {
    if (std::ranges::count(definition.parameters, variable) > 0 ||
        definition.locals.expressions.contains(variable))
        return false;
    const auto is_it = [&](const Term& term) {
        return term.kind != Term::Kind::call && term.word == variable;
    };
    return std::ranges::any_of(definition.terms, is_it) || mentions(definition.locals, variable);
}

bool mentions(const Scope& scope, const std::string& variable) {
    const auto has_it = [&](const auto& entry) { return mentions(*entry.second, variable); };
    return std::ranges::any_of(scope.expressions, has_it) || std::ranges::any_of(scope.functions, has_it);
}

bool is_read_by(const Settings& settings, const std::string& variable) {
    const std::string control = "control:" + settings.cliffs.control;
    const auto is_in_route = [&](const auto& route) {
        return route.first != variable && mentions(Definition(Source{route.second}), variable);
    };
    return variable == control + ":frequency" || variable == control + ":size" ||
           std::ranges::any_of(settings.properties, is_in_route);
}

bool is_of_prototype(const Catalog& catalog, const std::string& variable) {
    const auto is_of_tile = [&](const TilePrototype& tile) { return variable == tile.probability_name(); };
    const auto is_of_entity = [&](const EntityPrototype& entity) {
        return variable == entity.probability_name() || variable == entity.richness_name();
    };
    return std::ranges::any_of(catalog.tiles, is_of_tile) ||
           std::ranges::any_of(catalog.entities, is_of_entity);
}

bool has_variable(const Catalog& catalog, const Settings& settings, const std::string& name) {
    return catalog.named.expressions.contains(name) || is_read_by(settings, name) || is_read(catalog, name);
}

bool has_control(const Catalog& catalog, const Settings& settings, const std::string& name) {
    return catalog.controls.contains(name) ||
           std::ranges::any_of(std::array{":frequency", ":size", ":richness"}, [&](const char* slider) {
               return has_variable(catalog, settings, "control:" + name + slider);
           });
}

void check_changed_key(const Catalog& catalog, const Settings& settings, const std::string& key) {
    const auto refuse = [&](std::string_view kind, std::string_view name) {
        fail(ErrorCode::invalid_argument, {}, "{}: the definitions have no {} {}", quote(key), kind,
             quote(name));
    };
    const std::size_t start = key.find(':') + 1;
    if (key.starts_with("property:")) {
        if (!has_variable(catalog, settings, key.substr(start))) refuse("property", key.substr(start));
    } else if (key.starts_with("control:")) {
        // The climate's sliders are kept as properties, and every game has them.
        const std::string name = key.substr(start, key.rfind(':') - start);
        if (settings.controls.contains(name) && !has_control(catalog, settings, name))
            refuse("control", name);
    } else if (key == "cliff_control") {
        const std::string& name = settings.cliffs.control;
        if (!name.empty() && !catalog.controls.contains(name) && !settings.controls.contains(name))
            refuse("control", name);
    }
}

}  // namespace

void declare_read_controls(const Scope& scope, std::set<std::string>& controls) {
    for (const Scope::Names* names : {&scope.expressions, &scope.functions}) {
        for (const auto& [name, definition] : *names) {
            for (const Term& term : definition->terms) {
                if (const auto control = control_of_slider(term.word)) controls.emplace(*control);
            }
            declare_read_controls(definition->locals, controls);
        }
    }
}

bool is_read(const Catalog& catalog, std::string_view variable) {
    const std::string name(variable);
    return name == "cliff_elevation" || name == "cliffiness" || mentions(catalog.named, name) ||
           is_of_prototype(catalog, name) || std::ranges::any_of(catalog.planets, [&](const auto& entry) {
               return is_read_by(entry.second.settings, name);
           });
}

void check_changed_keys(const Catalog& catalog, const Settings& settings) {
    for (const std::string& key : settings.changed_keys) check_changed_key(catalog, settings, key);
}

}  // namespace urtext::factorio

#include "factorio/surface/generator.hpp"

#include <numbers>

#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "factorio/noise/seed_inputs.hpp"
#include "urtext/core/text.hpp"

namespace urtext::factorio {
namespace {

const Planet& planet_in(const Catalog& catalog, const Settings& settings) {
    const auto found = catalog.planets.find(settings.planet);
    if (found == catalog.planets.end())
        fail(ErrorCode::invalid_argument, {}, "there is no planet {}", quote(settings.planet));
    return found->second;
}

Control sliders_of(const Settings& settings, const std::string& control) {
    const auto found = settings.controls.find(control);
    return found == settings.controls.end() ? Control{} : found->second;
}

Environment environment_of(const Catalog& catalog, const Settings& settings, const CliffRule& rule,
                           float richness) {
    Environment environment;
    environment.named = &catalog.named;
    environment.positions[0] = settings.starting_points;
    environment.positions[1] = starting_lakes(settings.surface_seed, settings.starting_points);
    environment.controls = &catalog.controls;
    environment.lacks_the_games_names = catalog.is_stock;
    environment.has_narrow_voronoi =
        catalog.version && *catalog.version < std::array<std::uint16_t, 3>{2, 1, 7};
    auto& constants = environment.constants;
    for (const auto& [name, value] : std::initializer_list<std::pair<const char*, double>>{
             {"true", 1},
             {"false", 0},
             {"e", std::numbers::e},
             {"pi", std::numbers::pi},
             {"inf", HUGE_VAL},
             {"map_width", settings.width},
             {"map_height", settings.height},
             {"starting_area_radius", 150 * settings.starting_area},
             {"cliff_elevation_0", rule.elevation_0},
             {"cliff_elevation_interval", rule.interval},
             {"cliff_smoothing", rule.smoothing},
             {"cliff_richness", richness},
             {"peaceful_mode", settings.peaceful_mode},
             {"no_enemies_mode", settings.no_enemies_mode},
             {"control:moisture:bias", 0},
             {"control:moisture:frequency", 1},
             {"control:aux:bias", 0},
             {"control:aux:frequency", 1},
             {"control:temperature:bias", 0},
             {"control:temperature:frequency", 1}})
        constants[name] = value;
    for (std::size_t i = 0; i < seed_variables.size(); ++i)
        constants[std::string(seed_variables[i])] = seed_variables_for(settings.surface_seed)[i];
    if (catalog.is_stock) constants["game_version"] = settings.version[0] + settings.version[1] / 10.0;
    for (const auto& [name, control] : settings.controls) {
        constants["control:" + name + ":frequency"] = f64(control.frequency);
        constants["control:" + name + ":size"] = f64(control.size);
        constants["control:" + name + ":richness"] = f64(control.richness);
    }
    return environment;
}

Area bounds_of(const Settings& settings) {
    // The game takes a length of 0 for no limit.
    const auto length = [](std::uint32_t given) {
        return static_cast<std::int32_t>(given == 0 ? 2'000'000 : std::min(given, 2'000'000U));
    };
    const std::int32_t width = length(settings.width);
    const std::int32_t height = length(settings.height);
    return {-width / 2, -height / 2, width - width / 2, height - height / 2};
}

}  // namespace

NodeId richness_of(const EntityPrototype& entity, Compiler& compiler) {
    const std::string name = entity.richness_name();
    return compiler.defines(name) ? compiler.field(name) : compiler.graph().number(1);
}

Generator::Generator(std::shared_ptr<const Catalog> catalog, Settings settings, const Kernels& kernels)
    : catalog_(std::move(catalog)),
      settings_(std::move(settings)),
      kernels_(kernels),
      planet_(planet_in(*catalog_, settings_)),
      cliff_sliders_(sliders_of(settings_, settings_.cliffs.control)),
      cliff_rule_{settings_.cliffs.elevation_0,
                  settings_.cliffs.elevation_interval / cliff_sliders_.frequency, settings_.cliffs.smoothing},
      environment_(
          environment_of(*catalog_, settings_, cliff_rule_, settings_.cliffs.richness * cliff_sliders_.size)),
      bounds_(bounds_of(settings_)) {
    if (settings_.starting_points.empty())
        fail(ErrorCode::invalid_argument, {}, "the settings have no starting point");
    if (const auto found = catalog_->cliffs.find(settings_.cliffs.name); found != catalog_->cliffs.end())
        cliff_ = &found->second;
    add_routes();
    if (!settings_.without_tiles.empty()) roster();  // It checks them.
}

void Generator::add_routes() {
    const auto names_nothing = [&](const std::string& name) {
        return !parse_float(name) && !catalog_->named.expressions.contains(name) &&
               !settings_.properties.contains(name) && !environment_.constants.contains(name) &&
               !control_of_slider(name) && !(catalog_->is_stock && may_be_the_games_name(name));
    };
    for (const auto& [property, expression] : settings_.properties) {
        // In the game, routing a property to its own name means no override.
        if (expression == property) continue;
        const std::optional<std::string> route =
            settings_.routes.contains(property) ? route_of(expression) : std::nullopt;
        if (route && names_nothing(*route)) {
            warnings_.push_back(
                {{},
                 fmt::format(
                     "{} is routed to {}, which is not defined. The route is ignored, as in a game without "
                     "the mod that defines it",
                     quote(property), quote(*route))});
        } else {
            environment_.routes[property] =
                std::make_shared<Definition>(Source{expression, "property:" + property});
        }
    }
}

const Roster& Generator::roster() const {
    const std::scoped_lock lock(compiling_);
    if (!roster_) roster_.emplace(*catalog_, planet_, settings_, cliff_);
    return *roster_;
}

const CliffPrototype* Generator::cliff() const {
    const std::string& name = settings_.cliffs.name;
    if (name.empty() || cliff_sliders_.size == 0) return nullptr;
    if (!cliff_)
        fail(ErrorCode::not_found, {},
             "the cliff {} is not defined; a mod's cliff needs the mod's definitions", quote(name));
    if (!cliff_->unsupported.empty())
        fail(ErrorCode::unsupported, {}, "the cliff {} is not supported: {}", quote(name),
             cliff_->unsupported);
    if (!(cliff_rule_.interval > 0))
        fail(ErrorCode::invalid_argument, {},
             "the cliffs' interval over their frequency is {}, expected a number above 0",
             cliff_rule_.interval);
    return cliff_;
}

void Generator::refuse_value(std::string_view what, Point place) const {
    if (contains(bounds_, f64(place.x), f64(place.y)))
        fail(ErrorCode::unsupported, {}, "{} at {},{} with surface seed {}, so no answer is known", what,
             place.x, place.y, settings_.surface_seed);
}

std::vector<NodeId> Generator::outputs_for(Fields fields, Compiler& compiler) const {
    if (fields == Fields::cliff_elevation) return {compiler.field("cliff_elevation")};
    if (fields == Fields::cliffiness) return {compiler.field("cliffiness")};
    const Roster& all = roster();
    std::vector<NodeId> outputs;
    if (fields == Fields::tiles || fields == Fields::blocking_tiles) {
        for (const RosterTile& tile : std::span(all.tiles).first(all.chosen_tiles)) {
            if (fields == Fields::tiles || tile.blocks_cliffs)
                outputs.push_back(compiler.field(tile.prototype->probability_name()));
        }
        return outputs;
    }
    for (const RosterEntity& entity : all.entities) {
        if (!entity.unsupported.empty())
            fail(ErrorCode::unsupported, {},
                 "the entity {} has {}, and what the game does with that is not known", quote(entity.name),
                 entity.unsupported);
        if (fields == Fields::resources && entity.kind != EntityKind::resource) continue;
        outputs.push_back(compiler.field(entity.probability_name()));
        if (fields == Fields::entities) outputs.push_back(richness_of(entity, compiler));
    }
    return outputs;
}

const Program& Generator::program(Fields fields) const {
    const std::scoped_lock lock(compiling_);
    if (!programs_.contains(fields))
        programs_.emplace(fields, compile([&](Compiler& compiler) { return outputs_for(fields, compiler); }));
    return programs_.at(fields);
}

Program Generator::compile(const std::function<std::vector<NodeId>(Compiler&)>& outputs) const {
    Compiler compiler(environment_);
    const std::vector<NodeId> roots = outputs(compiler);
    const std::scoped_lock lock(compiling_);
    return schedule(compiler.graph(), roots, tables_);
}

Program Generator::compile(std::string_view expression) const {
    const Definition definition(Source{std::string(expression)});
    return compile([&](Compiler& compiler) { return std::vector{compiler.compile(definition)}; });
}

}  // namespace urtext::factorio

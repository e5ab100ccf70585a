#include "core/failure.hpp"
#include "factorio/data/catalog.hpp"
#include "urtext/core/text.hpp"
#include "urtext/factorio/choices.hpp"

namespace urtext::factorio {

Record to_record(const Slider& slider) {
    return {Field{"key", slider.key},     Field{"control", slider.control}, Field{"name", slider.name},
            Field{"value", slider.value}, Field{"least", slider.least},     Field{"most", slider.most}};
}

std::vector<std::string> planets_of(const Definitions& definitions) {
    std::vector<std::string> names;
    for (const auto& [name, planet] : catalog_of(definitions).planets) names.push_back(name);
    return names;
}

std::vector<Slider> sliders_of(const Definitions& definitions, const Settings& settings) {
    const Catalog& catalog = catalog_of(definitions);
    const auto planet = catalog.planets.find(settings.planet);
    if (planet == catalog.planets.end()) return {};
    std::vector<Slider> sliders;
    const auto add = [&](const std::string& control, const char* name, float value) {
        Slider slider{fmt::format("control:{}:{}", control, name), control, name, value};
        if (definitions.reads(slider.key)) sliders.push_back(std::move(slider));
    };
    for (const std::string& name : planet->second.controls) {
        const Control control = settings.controls.contains(name) ? settings.controls.at(name) : Control();
        add(name, "frequency", control.frequency);
        add(name, "size", control.size);
        add(name, "richness", control.richness);
    }
    if (settings.planet != "nauvis") return sliders;

    for (const char* climate : {"moisture", "aux"}) {
        for (Slider slider : {Slider{.name = "frequency"},
                              Slider{.name = "bias", .value = 0, .least = -0.5f, .most = 0.5f}}) {
            slider.control = climate;
            slider.key = fmt::format("control:{}:{}", climate, slider.name);
            if (const auto set = settings.properties.find(slider.key); set != settings.properties.end())
                slider.value = parse_float(set->second).value_or(slider.value);
            sliders.push_back(std::move(slider));
        }
    }
    sliders.push_back({"starting_area", "starting_area", "size", settings.starting_area});
    return sliders;
}

}  // namespace urtext::factorio

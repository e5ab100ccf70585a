// The handle of a Factorio surface.
#pragma once

#include "capi/arguments.hpp"
#include "capi/handles.hpp"
#include "urtext/factorio/choices.hpp"
#include "urtext/factorio/cliffs.hpp"

struct urtext_surface final : urtext::capi::Handle {
    static constexpr std::string_view type_name = "urtext_surface";

    struct Planet {
        urtext::factorio::Definitions definitions;
        urtext::factorio::Surface surface;
        urtext::factorio::Choices choices;
        urtext::Warnings mod_warnings;

        urtext::Warnings warnings() const {
            urtext::Warnings all = choices.exchange ? choices.exchange->warnings : urtext::Warnings();
            all.insert(all.end(), mod_warnings.begin(), mod_warnings.end());
            std::ranges::copy(surface.warnings(), std::back_inserter(all));
            return all;
        }
    };

    explicit urtext_surface(Planet own) : Handle(type_name), planet(std::move(own)) {}

    urtext::factorio::Expression compile(const char* expression, std::size_t size) const {
        return urtext::unwrap(planet.surface.compile(urtext::capi::text_at("expression", expression, size)));
    }

    const Planet planet;
};

namespace urtext::capi {

inline factorio::Stage stage_at(urtext_stage stage) {
    return chosen("stage", stage,
                  std::array{factorio::Stage::map, factorio::Stage::preview, factorio::Stage::queue});
}

}  // namespace urtext::capi

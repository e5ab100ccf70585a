#pragma once

#include "idtech4/audit/models.hpp"
#include "urtext/idtech4/map.hpp"

namespace urtext::idtech4 {

struct SpawnedLevel {
    const Map& map;
    std::string place;  ///< Of its .map, for messages.
    std::string_view entity_filter;
    /// The kinds of .aas that it has, such as "aas48". Nothing if it has not been compiled.
    std::optional<std::vector<std::string>> navigation;
};

/// What the stock game has against a level's entities as it spawns them, and against their models.
Warnings faults_of_entities(const SpawnedLevel& level, const ModelAudit& models);

}  // namespace urtext::idtech4

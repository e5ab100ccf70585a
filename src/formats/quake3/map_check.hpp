#pragma once

#include "formats/quake3/verdicts.hpp"

namespace urtext::formats {

/// A parsed map in its game. All here throws a Failure.
class MapCheck {
public:
    /// `map` has a name in its game. Both must outlive this.
    MapCheck(const Target& map, const quake3::Bsp& bsp);

    /// What its dialect needs, and the files that a peer takes in their place. Adds to `warnings` the
    /// materials that are refused.
    std::vector<Dependency> dependencies(Warnings& warnings) const;
    /// Those of its dialect that are missing, each with its code.
    std::vector<std::pair<Dependency, Code>> missing() const;
    /// All else that is wrong with it and its materials.
    Warnings faults() const;
    /// Those of its images and models that are more than notes.
    Warnings file_faults() const;

private:
    quake3::Needs needs_in(const Game& game, const quake3::DialectRules& rules) const;
    Warnings material_faults() const;
    Warnings model_faults(const FoundFile& file) const;
    Warnings gaps_of_peers() const;

    const Target& map_;
    const quake3::Bsp& bsp_;
    const quake3::DialectRules& rules_;
    quake3::Needs needs_;
};

}  // namespace urtext::formats

#pragma once

#include "core/array_builder.hpp"
#include "urtext/idtech4/level.hpp"

namespace urtext::idtech4 {

/// The files that an engine has made of others, and that a game may ship without their sources. For one
/// thread at a time.
class StandIns {
public:
    StandIns(SearchPath files, Dialect dialect) : files_(std::move(files)), rules_(&rules_of(dialect)) {}

    /// For an image program such as "heightmap( a, 4)", or for one image.
    std::optional<FoundFile> of_image(std::string_view program);
    /// For a model, an animation, a sound, or a level's world or collision.
    std::optional<FoundFile> of_file(NeedKind kind, std::string_view name);

private:
    std::optional<FoundFile> derived(std::string_view name);

    SearchPath files_;
    const DialectRules* rules_;
    std::optional<TextMap<FoundFile>> derived_;  ///< Listed when it is first needed.
};

}  // namespace urtext::idtech4

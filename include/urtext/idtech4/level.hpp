// From a level's name to the files that it needs.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/idtech4/declarations.hpp"

namespace urtext::idtech4 {

/// Which of several forms of a file the engine takes.
struct SourceRules {
    bool compiled = false;  ///< com_binaryRead: "NAMEc" before "NAME", however old it is.
    bool packed = false;    ///< Unless r_forceConvertMD5R: a level's .MD5RProc before its .proc.
    bool region = true;     ///< A level's .reg before its .map.

    static SourceRules of(Dialect dialect) {
        return {dialect == Dialect::quake4, dialect == Dialect::quake4};
    }
};

/// The file of that name, or its compiled form.
std::optional<FoundFile> find_source(const SearchPath& files, std::string_view name,
                                     const SourceRules& rules);

struct LevelSources {
    std::string name;  ///< Such as "maps/game/airdefense1".
    std::optional<FoundFile> map = {};
    std::vector<FoundFile> worlds = {};  ///< The engine takes the first that loads.
    std::optional<FoundFile> collision = {};
};

/// `level` may lack "maps/", and may have an extension. Fails if there is neither a map nor a world.
[[nodiscard]] Result<LevelSources> find_level(const SearchPath& files, std::string_view level,
                                              const SourceRules& rules);

enum class NeedKind {
    map,
    world,
    collision,
    declaration,
    model,
    animation,
    image,
    sound,
    video,
    gui,
    program
};

std::string_view name_of(NeedKind kind);

struct Need {
    NeedKind kind = NeedKind::map;
    std::string name;       ///< As it was asked for.
    std::string needed_by;  ///< The first to ask, such as `material textures/base_wall/lfwall13f3`.
    std::optional<FoundFile> file = {};  ///< Empty if the game lacks it.
};

struct LevelOptions {
    std::string entity_filter = {};         ///< See passes_filter().
    std::optional<SourceRules> rules = {};  ///< By default those of the declarations' dialect.
};

struct LevelNeeds {
    std::vector<Need> needs;  ///< Each file once, and each thing that is missing.
    /// Broken models and declarations, a missing or stale .cm, files that the engine misses on Linux.
    Warnings warnings;
};

/// Follows the level's entities, models and materials through the declarations. Scripts, GUIs and the game's
/// code load more, so this is a lower bound. Fails if the level's own map or world cannot be read.
[[nodiscard]] Result<LevelNeeds> level_needs(const Declarations& declarations, std::string_view level,
                                             const LevelOptions& options = {});

}  // namespace urtext::idtech4

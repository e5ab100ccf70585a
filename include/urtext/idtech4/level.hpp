// From a level's name to the files that it needs, and to their content. Lengths are in game units, with z up.
// A Level shares its content with its copies, outlives its generation, and may be read on any thread. Only a
// level's own broken map or world is an error; all else is a warning.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/idtech4/cm.hpp"
#include "urtext/idtech4/declarations.hpp"
#include "urtext/idtech4/finished.hpp"
#include "urtext/idtech4/map.hpp"
#include "urtext/idtech4/md5r.hpp"
#include "urtext/idtech4/proc.hpp"
#include "urtext/image/texture.hpp"

namespace urtext::idtech4 {

struct LevelSources {
    std::string name;  ///< Such as "maps/game/airdefense1".
    std::optional<FoundFile> map = {};
    std::vector<FoundFile> worlds = {};  ///< The engine takes the first that loads.
    std::optional<FoundFile> collision = {};
    std::optional<FoundFile> overlay = {};  ///< RBDOOM's NAME_extra_ents.map.
};

/// `level` may lack "maps/". If it has the extension of one form of a map or a world, that form is taken,
/// whatever the rules prefer. Fails if there is neither a map nor a world.
[[nodiscard]] Result<LevelSources> find_level(const SearchPath& files, std::string_view level,
                                              const DialectRules& rules);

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
    program,
    script,
    navigation,  ///< An .aas file.
};

std::string_view name_of(NeedKind kind);

struct Need {
    NeedKind kind = NeedKind::map;
    std::string name;       ///< As it was asked for.
    std::string needed_by;  ///< The first to ask, such as `material textures/base_wall/lfwall13f3`.
    std::optional<FoundFile> file =
        {};  ///< Empty if the game lacks it, or the engine loads no such kind of file for that purpose.
    bool is_followed =
        true;  ///< False if it may need more files, but is broken or of a format that is not read.
};

struct LevelOptions {
    std::string entity_filter = {};          ///< See passes_filter().
    std::optional<DialectRules> rules = {};  ///< By default those of the declarations' dialect.
};

struct LevelNeeds {
    std::vector<Need> needs;  ///< Each file once, and each thing that is missing.
    /// Broken models and declarations, a missing or stale .cm, files that the engine misses on Linux.
    Warnings warnings;
    std::shared_ptr<const Map> map = {};  ///< With its overlay. Null if the level has none.
    std::shared_ptr<const Proc> world = {};
};

/// Follows the level's entities, models and materials through the declarations, and its script through its
/// includes. Scripts, GUIs and the game's code load more, so this is a lower bound. Fails if the level's own
/// map or world cannot be read.
[[nodiscard]] Result<LevelNeeds> level_needs(const Declarations& declarations, std::string_view level,
                                             const LevelOptions& options = {});

/// By their files' names, in lower case and with forward slashes.
template <class T>
using Assets = std::map<std::string, std::shared_ptr<const T>>;

/// What is missing or broken is null or left out, with a warning. A dedicated server gets the world without
/// its geometry, and no models, images, sounds or texts.
struct Level {
    Declarations declarations;
    std::shared_ptr<const Map> map = {};
    std::shared_ptr<const Proc> world = {};
    std::shared_ptr<const Md5r> packed_world = {};  ///< Quake 4's, in place of `world`.
    std::shared_ptr<const Cm> collision =
        {};  ///< From its .cm or, if that is missing, broken or stale, built.
    Assets<StaticModel> static_models = {};
    Assets<Md5Mesh> meshes = {};
    Assets<Md5r> packed_models = {};
    Assets<Cm> collision_models = {};  ///< One that was built has the name of its model's file.
    Assets<Md5Anim> animations = {};
    Assets<Texture> images = {};
    Assets<Blob> sounds = {};      ///< Not decoded.
    Assets<Blob> texts = {};       ///< GUIs and programs.
    std::vector<Need> needs = {};  ///< From the names that were asked for to the files.
    Warnings warnings = {};
    std::shared_ptr<const FinishedModels> finished_world = {};  ///< A packed world is finished as it is.
    Assets<FinishedModels> finished_models = {};                ///< For each static model.
    bool is_collision_built = false;
};

/// Loads the generation's level with all that level_needs() finds, but for videos, scripts and .aas files,
/// and builds the collision that the engine would. The caller commits the load with publish(). With
/// `declarations`, the game's are not read again; without, `rules` also choose their dialect.
[[nodiscard]] Result<Level> load_level(level::Generation& generation, std::optional<DialectRules> rules = {},
                                       const Declarations* declarations = nullptr);

}  // namespace urtext::idtech4

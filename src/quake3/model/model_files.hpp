// Which files a model or a player is made of. Loading and packing both go by this.
#pragma once

#include "urtext/files/search_path.hpp"

namespace urtext::quake3 {

/// The model, and those of its coarser versions that the game has.
std::vector<std::string> detail_files(const SearchPath& files, const std::string& model);

struct SkinnedFile {
    std::string model;
    std::string skin = {};  ///< Empty for the model's own materials.

    auto operator<=>(const SkinnedFile&) const = default;
};

/// With the NAME_default.skin beside it, if there is one: the game never shows such a model without a skin.
SkinnedFile with_default_skin(const SearchPath& files, const std::string& model);
/// The MODEL.md3 beside MODEL_NAME.skin, if there is one.
std::optional<SkinnedFile> wearer_of(const SearchPath& files, const std::string& skin);

struct PlayerFiles {
    SkinnedFile legs, torso, head;
    std::string animations;
};

/// `player` and `head` are as in a userinfo: "sarge/red", "sarge" for the default skin, and for a head also
/// "*james".
PlayerFiles player_files(const SearchPath& files, std::string_view player, std::string_view head = {});
/// The player that a file such as models/players/sarge/lower_red.skin stands for.
std::optional<std::string> player_of_skin(std::string_view skin);

}  // namespace urtext::quake3

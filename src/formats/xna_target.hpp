#pragma once

#include "formats/format.hpp"
#include "urtext/xna/content_manager.hpp"

namespace urtext::formats {

struct XnaTarget {
    std::string asset_name;
    std::shared_ptr<const xna::Asset> asset;
    xna::ContentManager content;  ///< That loaded it, for its neighbours.
    Warnings warnings;
};

/// Loads it with all that it refers to. Throws a Failure.
XnaTarget load_xna_target(const Target& target);

/// The name of its asset, such as "Models/Car", and the content in which that has this name.
std::pair<std::string, SearchPath> place_in_content(const Target& target);

}  // namespace urtext::formats

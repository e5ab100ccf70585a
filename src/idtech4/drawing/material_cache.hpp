#pragma once

#include "idtech4/level/stand_ins.hpp"
#include "urtext/idtech4/level.hpp"

namespace urtext::idtech4 {

/// Materials by name, and their images. Each is read once.
class MaterialCache {
public:
    struct LoadedImage {
        std::string file;
        std::shared_ptr<const Texture> texture;  ///< Null if the game lacks it.
    };

    /// For a model on its own: images are read on demand, and each missing one gives a warning.
    explicit MaterialCache(Declarations declarations) : declarations_(std::move(declarations)) {}
    /// Uses the images that the level has loaded. The level has its own warnings.
    explicit MaterialCache(const Level& level) : declarations_(level.declarations), loaded_(level.images) {}

    const Material& material(const std::string& name);
    /// The first image that the program reads.
    const LoadedImage& image(const ImageProgram& program);

    const Declarations& declarations() const { return declarations_; }
    Warnings warnings() const { return loaded_ ? Warnings() : warnings_; }

private:
    LoadedImage read_image(const std::string& name, const ImageProgram& program);

    Declarations declarations_;
    StandIns stand_ins_{declarations_.files(), declarations_.dialect()};
    std::optional<Assets<Texture>> loaded_;
    std::map<std::string, Material> materials_;
    std::map<std::string, LoadedImage> images_;
    Warnings warnings_;
};

/// Whether it is an active stage with one flat image: no cube, video, program or copy of the screen.
bool is_plain_stage(const MaterialStage& stage);

}  // namespace urtext::idtech4

#pragma once

#include "core/work_budget.hpp"
#include "idtech4/declarations/evaluation.hpp"
#include "idtech4/level/images.hpp"
#include "idtech4/level/stand_ins.hpp"
#include "scene/sky.hpp"
#include "urtext/idtech4/level.hpp"

namespace urtext::idtech4 {

/// Materials by name, and their images, for drawing and for export. Each is read or computed once. Its
/// functions throw a Failure.
class MaterialCache {
public:
    struct LoadedImage {
        /// That of its file if it shows that unchanged. No two different images have the same.
        std::string name;
        std::shared_ptr<const Texture> texture = {};  ///< Null if the game lacks it.
    };

    struct Cube {
        const scene::SkyFaces* faces;
        std::array<const Texture*, 6> textures{};  ///< Null for one that the game lacks.
    };

    /// For a model on its own: images are read on demand, and each missing one gives a warning.
    explicit MaterialCache(Declarations declarations) : declarations_(std::move(declarations)) {}
    /// Uses the images that the level has loaded. The level has its own warnings.
    explicit MaterialCache(const Level& level) : declarations_(level.declarations), loaded_(level.images) {}

    /// As it is written, even if the game lacks a table that it reads.
    const Material& material(const std::string& name);
    /// Whether it is undeclared or broken. The engine blends those, but they are hardly meant to be seen
    /// through.
    bool is_stand_in(const std::string& name);
    /// For a program that is no cube. A normal map has x, y and z in red, green and blue.
    const LoadedImage& image(const ImageProgram& program, Wrapping wrapping = Wrapping::repeats,
                             bool is_normal_map = false);
    const LoadedImage& image(const MaterialStage& stage) {
        return image(stage.image, stage.wrapping, stage.lighting == Lighting::bump);
    }
    Cube cube(const ImageProgram& program);

    const Declarations& declarations() const { return declarations_; }
    Evaluator& evaluator() { return evaluator_; }
    Warnings warnings() const { return loaded_ ? Warnings() : warnings_; }

private:
    std::optional<LoadedImage> read_file_among(const std::vector<std::string>& spellings);
    const LoadedImage& file_image(const std::string& name, ImageUse::Form form);
    LoadedImage computed(const ImageProgram& program, std::size_t face);
    const LoadedImage& result(const ImageProgram& program, std::size_t face);

    Declarations declarations_;
    Evaluator evaluator_{declarations_};
    StandIns stand_ins_{declarations_.files(), declarations_.dialect()};
    std::optional<Assets<Texture>> loaded_;
    std::map<std::string, Material> materials_;
    std::map<std::pair<std::string, ImageUse::Form>, LoadedImage> files_;
    std::map<std::string, LoadedImage> results_;
    std::map<std::tuple<std::string, Wrapping, bool>, LoadedImage> finished_;
    WorkBudget budget_ = WorkBudget::of(limits::computed_pixels);
    Warnings warnings_;
};

/// Whether it shows one flat image where the surface's own coordinates say: no cube, video, program or copy
/// of the screen.
bool is_plain_stage(const MaterialStage& stage);
bool is_sky_stage(const MaterialStage& stage);

}  // namespace urtext::idtech4

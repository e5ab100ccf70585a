#pragma once

#include "quake3/level/material_loader.hpp"
#include "quake3/model/figures.hpp"
#include "quake3/model/model_files.hpp"

namespace urtext::quake3 {

/// Follows models through their skins to materials. What is missing or broken is a warning, and faults that
/// end the load are thrown as a Failure.
class ModelLoader {
public:
    ModelLoader(level::Generation& generation, MaterialLoader& materials, Warnings& warnings);

    /// Each gives indices into what finish() gives. This one takes the files' names as they are,
    std::int32_t request(const SkinnedFile& file);
    /// and this one tries other extensions as the engine does.
    std::int32_t request_named(std::string_view name);
    Look request(const Item& item);
    /// An error if the model is missing or broken.
    Result<std::int32_t> require(const SkinnedFile& file);
    /// An error if a part or the animations are missing or broken. The default skin stands in for a missing
    /// one.
    Result<PlayerLook> request(const PlayerFiles& player);

    /// Waits for the models. It comes before MaterialLoader::finish(),
    void request_materials();
    /// and this after.
    std::vector<Model> finish() &&;

private:
    struct Request {
        SkinnedFile file;
        std::vector<std::pair<std::string, level::Pending<Md3>>> details = {};
        std::vector<std::string> materials = {};  ///< For each surface of each detail.
    };

    std::optional<TextMap<std::string>> read_skin(const std::string& name);
    void warn_of_missing(std::string_view kind, std::string_view name);

    level::Generation& generation_;
    MaterialLoader& materials_;
    Warnings& warnings_;
    level::Enlisted<Md3> owner_;
    std::map<SkinnedFile, std::int32_t> places_;
    std::vector<Request> requests_;
    std::vector<Model> models_;
};

/// From the first of the game's modules that has one. Empty if none has.
std::vector<Item> item_list_of(level::Generation& generation);

/// For a level or a demo in a game without such a list.
Warning lack_of_items(const std::string& file);

/// The models that `request` asks for, with all that they need.
ModelSet load_models(level::Generation& generation, const MaterialIndex& index,
                     const std::function<void(ModelLoader&)>& request);

}  // namespace urtext::quake3

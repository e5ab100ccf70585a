#pragma once

#include "idtech4/drawing/layout.hpp"
#include "idtech4/drawing/material_cache.hpp"
#include "scene/building.hpp"

namespace urtext::idtech4 {

/// Adds shapes to a scene as meshes, with their materials.
class ShapeConverter {
public:
    ShapeConverter(scene::Scene& scene, MaterialCache& materials)
        : scene_(scene), material_cache_(materials), images_(scene, materials.declarations().files()) {}

    /// Gives the mesh's index. With `weights`, whose vertices must be the shape's, it has influences.
    std::int32_t add(const Shape& shape, const Md5Mesh* weights = nullptr);

private:
    /// `none` for one that is not drawn.
    std::int32_t material_named(const std::string& name);
    std::int32_t image_of_stage(const MaterialStage& stage, scene::Mixing mixing = scene::Mixing::normal);

    scene::Scene& scene_;
    MaterialCache& material_cache_;
    scene::ImageTable images_;
    std::map<std::string, std::int32_t> materials_;
};

/// Without a mesh.
scene::Node node_of(const Instance& instance);

}  // namespace urtext::idtech4

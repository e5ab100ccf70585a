#pragma once

#include "idtech4/drawing/layout.hpp"
#include "idtech4/drawing/material_cache.hpp"
#include "scene/building.hpp"

namespace urtext::idtech4 {

/// Adds shapes to a scene as meshes, with their materials.
class ShapeConverter {
public:
    ShapeConverter(scene::Scene& scene, MaterialCache& wardrobe)
        : scene_(scene), wardrobe_(wardrobe), shelf_(scene, wardrobe.declarations().files()) {}

    /// Gives the mesh's index. With `weights`, whose vertices must be the shape's, it has influences.
    std::int32_t add(const Shape& shape, const Md5Mesh* weights = nullptr);

private:
    /// `none` for one that is not drawn.
    std::int32_t material_named(const std::string& name);
    std::int32_t picture_of(const MaterialStage& stage, scene::Mixing mixing = scene::Mixing::as_it_is);

    scene::Scene& scene_;
    MaterialCache& wardrobe_;
    scene::PictureShelf shelf_;
    std::map<std::string, std::int32_t> materials_;
};

/// Without a mesh.
scene::Node node_of(const Thing& thing);

}  // namespace urtext::idtech4

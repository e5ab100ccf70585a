#pragma once

#include "core/fast_hash.hpp"
#include "quake3/drawing/shading.hpp"
#include "scene/building.hpp"
#include "scene/pictures.hpp"

namespace urtext::quake3 {

struct ConvertedMaterial {
    std::int32_t material = scene::none;  ///< `none` for what has no surface to show, such as fog.
    Stage shown = {};                     ///< The exported stage, which gives TEXCOORD_0.
    bool has_lightmap = false;            ///< It uses one of the map's lightmaps, in the atlas.
    bool has_second_coordinates = false;
    std::optional<Stage> coloring = {};  ///< The stage that gives its vertices' colours, if they have any.
    /// Stages that are blended over it by the vertices' alpha, as in terrain. Each needs triangles of its
    /// own.
    std::vector<ConvertedMaterial> layers = {};
};

/// Adds materials to a scene as they are met, and the map's lightmaps as one image.
class MaterialConverter {
public:
    /// As in a Level.
    struct Pictures {
        const std::map<std::string, Texture>& images;
        const std::map<std::string, std::string>& image_files;
        std::span<const Bsp::Lightmap> lightmaps = {};
        /// In a level all is prelit. A model on its own is left to the lights around it.
        scene::Shading shading = scene::Shading::lit;
    };

    MaterialConverter(const Pictures& pictures, scene::Scene& scene, const SearchPath& files)
        : pictures_(pictures), scene_(scene), images_(scene, files) {}

    const ConvertedMaterial& of(const Material& material, std::int32_t lightmap);
    /// Adds the surface, with the coordinates and colours that its material asks for.
    void add_drawn(scene::Primitive& primitive, const DrawSurface& surface,
                   const ConvertedMaterial& converted, std::int32_t lightmap,
                   const ModelLight& light = even_light) const;

private:
    Vec2 in_atlas(std::int32_t lightmap, const Vec2& coordinates) const;
    ConvertedMaterial convert(const Material& material, std::int32_t lightmap);
    ConvertedMaterial convert_stages(scene::Material made, std::span<const Stage> stages,
                                     std::int32_t lightmap);
    void set_surface(scene::Material& made, std::span<const Stage> stages, const Stage& shown);
    std::int32_t add_computed(const std::string& name, Image image);
    std::int32_t add_image(const std::string& image);
    std::int32_t atlas();
    std::array<std::int32_t, 2> atlas_cells() const;

    Pictures pictures_;
    scene::Scene& scene_;
    scene::ImageTable images_;
    std::map<std::pair<std::string, std::int32_t>, ConvertedMaterial> converted_;
    std::map<std::pair<Hash128, std::int32_t>, std::int32_t> computed_;
    WorkBudget pixel_budget_ = WorkBudget::of(limits::computed_pixels);
    std::int32_t atlas_ = scene::none;
};

}  // namespace urtext::quake3

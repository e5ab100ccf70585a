#include "xna/scene/scene_material.hpp"

#include "core/ascii.hpp"

namespace urtext::xna {
namespace {

const Texture* flat_texture(const Reference& reference) {
    const Texture* const texture = reference ? reference->target.get<Texture>() : nullptr;
    return texture != nullptr && texture->kind == TextureKind::flat ? texture : nullptr;
}

// Only a parameter's name tells what it is for.
Material as_stock(const Material& compiled) {
    Material stock;
    for (const ParameterValue& value : compiled.values) {
        const std::string name = lower_case(value.name);
        const bool is_diffuse = name.find("diffuse") != std::string::npos || name == "texture";
        const bool is_relief =
            name.find("normal") != std::string::npos || name.find("bump") != std::string::npos;
        if (flat_texture(value.texture) != nullptr && (is_diffuse || (!stock.texture && !is_relief)))
            stock.texture = value.texture;
        if (name == "diffusecolor" && value.numbers.size() >= 3)
            std::copy_n(value.numbers.begin(), 3, stock.diffuse.begin());
    }
    return stock;
}

}  // namespace

scene::Material scene_material(const Material& material, scene::ImageTable& images) {
    const Material stock = material.kind == MaterialKind::compiled ? as_stock(material) : material;
    scene::Material made{material.effect ? material.effect->name : std::string(name_of(material.kind))};
    if (stock.texture) made.name = stock.texture->name;
    if (const Texture* const texture = flat_texture(stock.texture))
        made.color_picture = images.add(stock.texture->name, *texture);
    std::ranges::transform(stock.diffuse, made.color.begin(), scene::to_linear);
    std::ranges::transform(stock.emissive, made.emission.begin(), scene::to_linear);
    if (stock.emissive != Vec3{}) made.emission_picture = made.color_picture;
    made.color[3] = stock.alpha;
    if (stock.alpha < 1) made.alpha = scene::AlphaMode::blend;
    if (stock.kind == MaterialKind::alpha_test) made.alpha = scene::AlphaMode::mask;
    made.alpha_cutoff = (static_cast<float>(stock.reference_alpha) + 0.5f) / 255;
    return made;
}

}  // namespace urtext::xna

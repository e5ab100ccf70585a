#include <map>

#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "core/tally.hpp"
#include "image/jpeg.hpp"
#include "scene/building.hpp"
#include "scene/gltf_parts.hpp"

namespace urtext::scene {
namespace {

GltfFile::Picture file_of(const Picture& picture) {
    if (std::optional<Blob> jpeg =
            picture.jpeg.size() > 0 ? portable_jpeg(picture.jpeg.bytes()) : std::nullopt)
        return {picture.name, std::move(*jpeg), true};
    Image image =
        picture.jpeg.size() > 0 ? unwrap(decode_jpeg(picture.jpeg.bytes(), picture.name)) : picture.image;
    if (picture.is_premultiplied) image = unpremultiplied(image);
    return {picture.name, unwrap(encode_png(image, {.quick = true}))};
}

/// What glTF cannot say, for the add-on for Blender.
Record extras_of(const Material& material) {
    Record extras;
    if (material.shading != Shading::lit) extras.push_back({"shading", name_of(material.shading)});
    if (material.mixing != Mixing::normal) extras.push_back({"mixing", name_of(material.mixing)});
    if (!material.casts_shadows) extras.push_back({"casts_shadows", false});
    return extras;
}

class MaterialWriter {
public:
    explicit MaterialWriter(GltfFile& file) : file_(file) {}

    void write(const Material& material) {
        Record surface{{"baseColorFactor", to_list(saturated(material.color))}, {"metallicFactor", 0}};
        if (material.roughness != 1)
            surface.push_back({"roughnessFactor", saturated(std::array{material.roughness})[0]});
        add_texture(surface, "baseColorTexture", material.color_picture, material.clamps);
        Record written{{"name", material.name}, {"pbrMetallicRoughness", std::move(surface)}};
        if (material.emission != Vec3{})
            written.push_back({"emissiveFactor", to_list(saturated(material.emission))});
        add_texture(written, "emissiveTexture", material.emission_picture, material.clamps);
        add_texture(written, "normalTexture", material.normal_picture, material.clamps);
        if (material.lightmap != none)
            written.push_back({"occlusionTexture",
                               Record{{"index", texture_of(material.lightmap, true)}, {"texCoord", 1}}});
        if (material.alpha != AlphaMode::opaque)
            written.push_back({"alphaMode", material.alpha == AlphaMode::mask ? "MASK" : "BLEND"});
        if (material.alpha == AlphaMode::mask)
            written.push_back({"alphaCutoff", saturated(std::array{material.alpha_cutoff})[0]});
        if (material.is_two_sided) written.push_back({"doubleSided", true});
        if (material.shading == Shading::unlit) {
            written.push_back(file_.extension("KHR_materials_unlit", {}));
        } else if (material.specular != Vec3{1, 1, 1} || material.specular_picture != none) {
            written.push_back(file_.extension("KHR_materials_specular", specular_of(material)));
        }
        if (Record extras = extras_of(material); !extras.empty())
            written.push_back({"extras", std::move(extras)});
        file_.add("materials", written);
    }

private:
    Record specular_of(const Material& material) {
        if (material.specular == Vec3{}) return {{"specularFactor", 0}};
        Vec3 factor = finite(material.specular);
        for (float& channel : factor) channel = std::max(channel, 0.0f);
        Record specular{Field{"specularColorFactor", to_list(factor)}};
        add_texture(specular, "specularColorTexture", material.specular_picture, material.clamps);
        return specular;
    }

    void add_texture(Record& owner, const char* role, std::int32_t picture, bool clamps) {
        if (picture != none) owner.push_back({role, Record{{"index", texture_of(picture, clamps)}}});
    }

    std::size_t texture_of(std::int32_t picture, bool clamps) {
        constexpr int clamp_to_edge = 33071;
        const auto [entry, is_new] = textures_.try_emplace({picture, clamps});
        if (is_new) {
            Record texture{{"source", picture}};
            if (clamps && !clamping_sampler_)
                clamping_sampler_ =
                    file_.add("samplers", {{"wrapS", clamp_to_edge}, {"wrapT", clamp_to_edge}});
            if (clamps) texture.push_back({"sampler", *clamping_sampler_});
            entry->second = file_.add("textures", texture);
        }
        return entry->second;
    }

    GltfFile& file_;
    std::optional<std::size_t> clamping_sampler_;
    std::map<std::pair<std::int32_t, bool>, std::size_t> textures_;
};

}  // namespace

void write_materials(GltfFile& file, const Scene& scene, unsigned jobs, const ProgressSink& progress) {
    std::vector<GltfFile::Picture> pictures(scene.pictures.size());
    Tally tally(progress, pictures.size());
    parallel_for(pictures.size(), jobs, [&](std::size_t i) {
        pictures[i] = file_of(scene.pictures[i]);
        tally.add();
    });
    for (GltfFile::Picture& picture : pictures) file.add_picture(std::move(picture));
    MaterialWriter writer(file);
    for (const Material& material : scene.materials) writer.write(material);
}

}  // namespace urtext::scene

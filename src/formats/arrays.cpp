#include "urtext/formats/arrays.hpp"

#include "formats/engine_arrays.hpp"
#include "formats/format.hpp"

namespace urtext {

namespace {

Result<Arrays> arrays_by(const Target& target, const auto& own_arrays) {
    return guarded(target.name, [&] {
        const auto document = formats::open_document(target);
        Arrays arrays = std::invoke(own_arrays, *document);
        arrays.fields.insert(arrays.fields.begin(), {"format", document->format.name});
        arrays.warnings = formats::finished_warnings(std::move(document->warnings), target);
        return arrays;
    });
}

}  // namespace

Result<Arrays> arrays_of(const Target& target) {
    return arrays_by(target, &formats::Document::arrays);
}

Result<Arrays> finished_arrays_of(const Target& target) {
    return arrays_by(
        target, [](formats::Document& document) { return formats::finished_arrays(document.finished()); });
}

Result<Arrays> arrays_of(const AnyLevel& level) {
    return guarded({}, [&] {
        if (const auto* const map = std::get_if<quake3::Level>(&level))
            return formats::map_arrays(map->bsp, map->entities);
        const auto* const parts = std::get_if<idtech4::Level>(&level);
        if (parts == nullptr || !parts->world)
            fail(ErrorCode::unsupported, {},
                 "the level has no .bsp and no .proc; its scene has its triangles");
        return formats::world_arrays(*parts->world);
    });
}

Result<Texture> texture_of(const Target& target, Warnings& warnings) {
    return guarded(target.name, [&] {
        const auto document = formats::open_document(target);
        Texture texture = document->first_texture();
        std::ranges::move(formats::finished_warnings(std::move(document->warnings), target),
                          std::back_inserter(warnings));
        return texture;
    });
}

std::map<std::string, const Texture*> textures_of(const AnyLevel& level) {
    std::map<std::string, const Texture*> textures;
    if (const auto* const map = std::get_if<quake3::Level>(&level)) {
        for (const auto& [name, texture] : map->images) textures.emplace(name, &texture);
    } else if (const auto* const parts = std::get_if<idtech4::Level>(&level)) {
        for (const auto& [name, texture] : parts->images) {
            if (texture) textures.emplace(name, texture.get());
        }
    } else {
        for (const auto& reference : std::get<xna::Level>(level).asset->references) {
            if (const auto* const texture = reference->target.get<Texture>())
                textures.emplace(reference->name, texture);
        }
    }
    return textures;
}

}  // namespace urtext

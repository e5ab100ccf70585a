#include <set>

#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "files/names.hpp"
#include "formats/needs.hpp"
#include "quake3/level/images.hpp"
#include "quake3/material/script.hpp"
#include "urtext/core/text.hpp"

namespace urtext::formats {
namespace {

class MapNeeds {
public:
    MapNeeds(const SearchPath& files, const quake3::MaterialIndex& materials, const FoundFile& map,
             Warnings& warnings)
        : files_(files), materials_(materials), level_("level " + map.name), warnings_(warnings) {
        add("map", map.name, level_, map);
        const std::string stem(quake3::without_extension(map.name));
        const std::string bare = stem.substr(stem.rfind('/') + 1);
        // It plays without these, but has no bots, no picture and no place in the menu.
        for (const auto& [kind, name] : {std::pair("navigation", stem + ".aas"),
                                         {"image", quake3::find_image(files, "levelshots/" + bare)},
                                         {"arena", fmt::format("scripts/{}.arena", bare)}}) {
            if (std::optional<FoundFile> file = files.find_if_any(name))
                add(kind, name, level_, std::move(file));
        }
    }

    void add_material(std::string_view name) {
        if (!seen_.insert("material " + fold_name(quake3::without_extension(name))).second) return;
        const std::span<const quake3::MaterialDefinition> definitions = materials_.find_all(name);
        if (definitions.empty() || !definitions[0].loaded) return add_image("material", name, level_);
        const quake3::MaterialDefinition& definition = definitions[0];
        const std::string subject = fmt::format("material {}", name);
        add("script", definition.script.name, subject, definition.script);
        const Result<quake3::Material> material = quake3::parse_material(name, definition.text);
        if (!material)
            return warnings_.push_back(
                {Place{.file = location(definition.script), .line = definition.line},
                 fmt::format("material {}: {}", quote(name), as_warning(material.error()).message)});
        for (const quake3::Stage& stage : material->stages) {
            for (const std::string& image : stage.images) {
                if (stage.source == quake3::Stage::Source::images) add_image("image", image, subject);
                if (stage.source == quake3::Stage::Source::video)
                    add_file("video", image.find('/') == std::string::npos ? "video/" + image : image,
                             subject);
            }
        }
        // The engine never draws the inner box.
        for (const std::string& face : material->sky.value_or(quake3::Material::Sky()).outer_box) {
            if (!face.empty()) add_image("sky", face, subject);
        }
    }

    void add_entity(const quake3::Entity& entity) {
        const std::string kind = lower_case(entity.find("classname").value_or(""));
        const std::string subject = "entity " + kind;
        if (kind == "worldspawn") {
            for (const std::string_view track : split_words(entity.find("music").value_or("")))
                add_sound("music", track, subject);
        }
        // A star stands for a sound of the player's own model.
        const std::string_view noise = entity.find("noise").value_or("");
        if (!noise.empty() && !noise.starts_with('*') &&
            (kind == "target_speaker" || kind.starts_with("func_")))
            add_sound("sound", noise, subject);
        if (const std::string_view model = entity.find("model2").value_or("");
            !model.empty() && kind.starts_with("func_"))
            add_file("model", std::string(model), subject);
        if (const auto material = entity.find("targetShaderNewName")) add_material(*material);
    }

    std::vector<Dependency> finish() { return std::move(needs_); }

private:
    void add(std::string kind, std::string_view name, const std::string& needed_by,
             std::optional<FoundFile> file) {
        if (seen_.insert("file " + fold_name(file ? file->name : name)).second)
            needs_.push_back({std::move(kind), std::string(name), needed_by, std::move(file)});
    }

    void add_file(const char* kind, const std::string& name, const std::string& needed_by) {
        add(kind, name, needed_by, files_.find_if_any(name));
    }

    void add_image(const char* kind, std::string_view name, const std::string& needed_by) {
        const std::string file = quake3::find_image(files_, name);
        add(file.empty() ? kind : "image", name, needed_by, files_.find_if_any(file));
    }

    void add_sound(const char* kind, std::string_view name, const std::string& needed_by) {
        std::optional<FoundFile> file = files_.find_if_any(name);
        for (const char* extension : {".wav", ".ogg", ".opus"}) {
            if (!file) file = files_.find_if_any(std::string(quake3::without_extension(name)) + extension);
        }
        add(kind, name, needed_by, std::move(file));
    }

    const SearchPath& files_;
    const quake3::MaterialIndex& materials_;
    std::string level_;
    Warnings& warnings_;
    std::set<std::string> seen_;
    std::vector<Dependency> needs_;
};

}  // namespace

std::vector<Dependency> quake3_needs(const SearchPath& files, const quake3::MaterialIndex& materials,
                                     const FoundFile& map, const quake3::Bsp& bsp, Warnings& warnings) {
    MapNeeds needs(files, materials, map, warnings);
    const std::vector<bool> is_shown = quake3::shown_shaders(bsp);
    for (std::size_t i = 0; i < is_shown.size(); ++i) {
        if (is_shown[i]) needs.add_material(bsp.shaders[i].name.text());
    }
    for (const quake3::Bsp::Fog& fog : bsp.fogs) needs.add_material(fog.shader.text());
    for (const quake3::Entity& entity :
         quake3::parse_entities(bsp.entity_text).value_or(std::vector<quake3::Entity>()))
        needs.add_entity(entity);
    return needs.finish();
}

}  // namespace urtext::formats

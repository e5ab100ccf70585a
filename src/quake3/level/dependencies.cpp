#include "quake3/level/dependencies.hpp"

#include <map>
#include <set>

#include "core/failure.hpp"
#include "core/slashed_names.hpp"
#include "files/names.hpp"
#include "quake3/level/images.hpp"
#include "quake3/material/reading.hpp"
#include "quake3/material/script.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {
namespace {

std::string loose_spelling(std::string_view request) {
    std::string name(request);
    std::ranges::replace(name, '\\', '/');
    return normal_name(name.erase(0, name.find_first_not_of('/')));
}

// The engine itself spells a file's folder and extension.
std::string respelled(std::string_view folder, std::string_view name, std::string_view extension) {
    if (!fold_name(name).starts_with(folder) || !ends_without_case(name, extension)) return std::string(name);
    return fmt::format("{}{}{}", folder,
                       name.substr(folder.size(), name.size() - folder.size() - extension.size()), extension);
}

class MapWalk {
public:
    MapWalk(const SearchPath& files, const MaterialIndex& materials, const DialectRules& rules,
            const FoundFile& map, std::string_view asked)
        : files_(files), materials_(materials), rules_(rules), level_("level " + map.name) {
        const std::string spelling = respelled("maps/", asked, ".bsp");
        add("map", map.name, level_, {map, spelling});
        stem_ = without_extension(spelling);
        const std::string bare = stem_.substr(stem_.rfind('/') + 1);
        // It plays without these, but has no bots, no level shot, no place in the menu, and in Urban Terror
        // no minimap.
        add_if_any("navigation", stem_ + ".aas", level_);
        add_if_any("image", find_image(files, "levelshots/" + bare, rules), level_);
        add_if_any("arena", fmt::format("scripts/{}.arena", bare), level_);
        add_if_any("image", find_image(files, stem_ + ".tga", rules), level_);
        for (const std::string_view extension : split_words(rules.map_companions))
            add_if_any("data", fmt::format("{}{}", stem_, extension), level_);
    }

    /// For a map that has none inside. They go along whatever the dialect, or a pack would lose them.
    void add_lightmaps() {
        for (int number = 0;; ++number) {
            const std::string file =
                find_image(files_, fmt::format("{}/lm_{:04}.tga", stem_, number), rules_);
            if (file.empty()) return;
            if (number == 0 && !places_.contains(fold_name(file))) unnamed_lightmap_ = file;
            add_if_any("image", file, level_);
        }
    }

    void add_material(std::string_view name) {
        // Each spelling of an image counts, so names that differ in case are not taken for one.
        if (!materials_seen_.emplace(name).second) return;
        const std::span<const MaterialDefinition> definitions = materials_.find_all(name);
        if (definitions.empty() || !definitions[0].loaded) {
            add_image("material", name, level_);
            return;
        }
        const MaterialDefinition& definition = definitions[0];
        if (!definitions_.insert(&definition).second) return;
        const std::string subject = fmt::format("material {}", name);
        add_script(definition.script, subject);
        const MaterialReading reading = read_material(name, definition.text, rules_);
        bool is_whole = true;
        for (const std::string& image : reading.images)
            is_whole = add_image("image", image, subject) && is_whole;
        if (is_whole) read_.push_back(&definition);
        const Result<Material>& material = reading.material;
        if (!material) return;
        for_each_image(*material, [&](const std::string& image, ImageUse use) {
            if (use == ImageUse::sky_box && !image.empty()) add_image("sky", image, subject);
            if (use == ImageUse::unseen) add_if_any("image", find_image(files_, image, rules_), subject);
        });
        for (const Stage& stage : material->stages) {
            if (stage.source != Stage::Source::video) continue;
            for (const std::string& video : stage.images)
                add_video(video.find('/') == std::string::npos ? "video/" + video : video, subject);
        }
    }

    void add_entity(const Entity& entity) {
        const std::string kind = lower_case(entity.find("classname").value_or(""));
        const std::string subject = "entity " + kind;
        if (kind == "worldspawn") {
            for (const std::string_view track : split_words(entity.find("music").value_or("")))
                add("music", track, subject, find_among(track, rules_.sound_extensions));
        }
        // A star stands for a sound of the player's own model.
        const std::string_view noise = entity.find("noise").value_or("");
        if (!noise.empty() && !noise.starts_with('*') &&
            (kind == "target_speaker" || kind.starts_with("func_")))
            add("sound", noise, subject, find_among(noise, rules_.sound_extensions));
        if (const std::string_view model = entity.find("model2").value_or("");
            !model.empty() && kind.starts_with("func_"))
            add("model", model, subject, find_among(model, rules_.model_extensions)).is_followed = false;
        if (const auto material = entity.find("targetShaderNewName")) add_material(*material);
    }

    void add_entities(std::string_view text) {
        Result<std::vector<Entity>> entities = parse_entities(text);
        needs_[0].is_followed = entities || entities.error().code != ErrorCode::malformed;
        if (!needs_[0].is_followed) return;
        for (const Entity& entity : unwrap(std::move(entities))) add_entity(entity);
    }

    MapNeeds finish() {
        // Of two scripts that define one material, the order decides, and a folder has none.
        for (const MaterialDefinition* winner : definitions_) {
            for (const MaterialDefinition& rival : materials_.find_all(winner->name + '.')) {
                if (rival.loaded && rival.script.name != winner->script.name && rival.text != winner->text &&
                    places_.contains(fold_name(rival.script.name)))
                    needs_[places_.at(fold_name(winner->script.name))].loose_name.clear();
            }
        }
        return {std::move(needs_), std::move(read_), std::move(unnamed_lightmap_)};
    }

private:
    struct Found {
        std::optional<FoundFile> file;
        std::string request;
    };

    Found find(std::string request) const { return {files_.find_if_any(request), std::move(request)}; }

    /// The name itself if it has one of these extensions, and then each of them in place of its own.
    Found find_among(std::string_view name, std::string_view extensions) const {
        Found found = has_extension_among(name, extensions) ? find(std::string(name)) : Found();
        for (const std::string_view extension : split_words(extensions)) {
            if (!found.file) found = find(std::string(without_extension(name)).append(extension));
        }
        return found;
    }

    Dependency& add(const char* kind, std::string_view name, const std::string& needed_by, Found found) {
        const std::string spelling = found.file ? loose_spelling(found.request) : "";
        const auto [place, is_new] =
            places_.try_emplace(fold_name(found.file ? found.file->name : name), needs_.size());
        if (is_new) needs_.push_back({kind, std::string(name), needed_by, std::move(found.file), spelling});
        Dependency& need = needs_[place->second];
        if (need.loose_name != spelling) need.loose_name.clear();
        return need;
    }

    void add_if_any(const char* kind, const std::string& name, const std::string& needed_by) {
        if (name.empty()) return;
        if (Found found = find(name); found.file) add(kind, name, needed_by, std::move(found));
    }

    // An override is read only if the .shader of its name exists.
    void add_script(const FoundFile& script, const std::string& needed_by) {
        const std::string_view stem = without_extension(script.name);
        const std::string extension = lower_case(script.name.substr(stem.size()));
        add("script", script.name, needed_by, {script, respelled("scripts/", script.name, extension)});
        if (extension != ".shader") add_if_any("script", fmt::format("{}.shader", stem), needed_by);
    }

    void add_video(const std::string& name, const std::string& needed_by) {
        add("video", name, needed_by,
            has_extension_among(name, rules_.video_extensions) ? find(name) : Found());
    }

    /// Gives whether the game has it.
    bool add_image(const char* kind, std::string_view name, const std::string& needed_by) {
        const std::string file = find_image(files_, name, rules_);
        const std::size_t known = needs_.size();
        add(file.empty() ? kind : "image", name, needed_by, find(file));
        if (file.empty() || needs_.size() == known) return !file.empty();
        for (const std::string_view suffix : split_words(rules_.image_companions))
            add_if_any("image",
                       find_image(files_, fmt::format("{}{}", without_extension(file), suffix), rules_),
                       needed_by);
        return true;
    }

    const SearchPath& files_;
    const MaterialIndex& materials_;
    const DialectRules& rules_;
    std::string level_, stem_, unnamed_lightmap_;
    std::vector<const MaterialDefinition*> read_;
    std::set<std::string, std::less<>> materials_seen_;
    std::set<const MaterialDefinition*> definitions_;
    std::map<std::string, std::size_t> places_;  ///< In needs_, by folded name.
    std::vector<Dependency> needs_;
};

}  // namespace

MapNeeds map_needs(const SearchPath& files, const MaterialIndex& materials, const DialectRules& rules,
                   const FoundFile& map, std::string_view asked, const Bsp& bsp) {
    MapWalk needs(files, materials, rules, map, asked);
    const std::vector<bool> shown = shown_shaders(bsp);
    for (std::size_t i = 0; i < shown.size(); ++i) {
        if (shown[i]) needs.add_material(bsp.shaders[i].name.text());
    }
    for (const Bsp::Fog& fog : bsp.fogs) needs.add_material(fog.shader.text());
    needs.add_entities(bsp.entity_text);
    if (bsp.lightmaps.empty()) needs.add_lightmaps();
    return needs.finish();
}

}  // namespace urtext::quake3

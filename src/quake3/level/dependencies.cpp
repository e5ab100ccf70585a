#include "quake3/level/dependencies.hpp"

#include "core/failure.hpp"
#include "files/names.hpp"
#include "quake3/level/images.hpp"
#include "quake3/level/needs_walk.hpp"
#include "quake3/material/script.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {
namespace {

class MapWalk {
public:
    MapWalk(const SearchPath& files, const MaterialIndex& materials, const DialectRules& rules,
            const FoundFile& map, std::string_view asked)
        : files_(files), rules_(rules), walk_(files, materials, rules), level_("level " + map.name) {
        const std::string spelling = respelled("maps/", asked, ".bsp");
        walk_.add("map", map.name, level_, {map, spelling});
        stem_ = without_extension(spelling);
        const std::string bare(last_part_of(stem_));
        // It plays without these, but has no bots, no level shot, no place in the menu, and in Urban Terror
        // no minimap.
        walk_.add_if_any("navigation", stem_ + ".aas", level_);
        walk_.add_if_any("image", find_image(files, "levelshots/" + bare, rules), level_);
        walk_.add_if_any("arena", fmt::format("scripts/{}.arena", bare), level_);
        walk_.add_if_any("image", find_image(files, stem_ + ".tga", rules), level_);
        for (const std::string_view extension : split_words(rules.map_companions))
            walk_.add_if_any("data", fmt::format("{}{}", stem_, extension), level_);
    }

    Needs needs_of(const Bsp& bsp) && {
        for (const std::string& material : shown_materials(bsp)) walk_.add_material(material, level_);
        add_entities(bsp.entity_text);
        if (bsp.lightmaps.empty()) add_lightmaps();
        Needs needs = std::move(walk_).finish();
        needs.unnamed_lightmap = std::move(unnamed_lightmap_);
        return needs;
    }

private:
    /// For a map that has none inside. They go along whatever the dialect, or a pack would lose them.
    void add_lightmaps() {
        for (int number = 0;; ++number) {
            const std::string file =
                find_image(files_, fmt::format("{}/lm_{:04}.tga", stem_, number), rules_);
            if (file.empty()) return;
            if (number == 0 && !walk_.has(file)) unnamed_lightmap_ = file;
            walk_.add_if_any("image", file, level_);
        }
    }

    void add_entity(const Entity& entity) {
        const std::string kind = lower_case(entity.find("classname").value_or(""));
        const std::string subject = "entity " + kind;
        const auto add_sound = [&](const char* use, std::string_view name) {
            walk_.add(use, name, subject, walk_.find(find_among(files_, name, rules_.sound_extensions)));
        };
        if (kind == "worldspawn") {
            for (const std::string_view track : split_words(entity.find("music").value_or("")))
                add_sound("music", track);
        }
        // A star stands for a sound of the player's own model.
        const std::string_view noise = entity.find("noise").value_or("");
        if (!noise.empty() && !noise.starts_with('*') &&
            (kind == "target_speaker" || kind.starts_with("func_")))
            add_sound("sound", noise);
        if (const std::string_view model = second_model_of(entity); !model.empty())
            walk_.add_model(model, {find_among(files_, model, rules_.model_extensions)}, subject);
        if (const auto material = entity.find("targetShaderNewName")) walk_.add_material(*material, level_);
    }

    void add_entities(std::string_view text) {
        Result<std::vector<Entity>> entities = parse_entities(text);
        if (!entities && entities.error().code == ErrorCode::malformed) return walk_.give_up_on(0);
        for (const Entity& entity : unwrap(std::move(entities))) add_entity(entity);
    }

    const SearchPath& files_;
    const DialectRules& rules_;
    NeedsWalk walk_;
    std::string level_, stem_, unnamed_lightmap_;
};

}  // namespace

Needs map_needs(const SearchPath& files, const MaterialIndex& materials, const DialectRules& rules,
                const FoundFile& map, std::string_view asked, const Bsp& bsp) {
    return MapWalk(files, materials, rules, map, asked).needs_of(bsp);
}

Needs model_needs(const SearchPath& files, const MaterialIndex& materials, const DialectRules& rules,
                  const std::string& model) {
    NeedsWalk walk(files, materials, rules);
    walk.add_model(model, with_default_skin(files, model), {});
    return std::move(walk).finish();
}

Needs skin_needs(const SearchPath& files, const MaterialIndex& materials, const DialectRules& rules,
                 const std::string& skin) {
    NeedsWalk walk(files, materials, rules);
    walk.add_skin(skin, {});
    const std::optional<std::string> player = player_of_skin(skin);
    if (!player) return std::move(walk).finish();
    const std::string subject = "player " + *player;
    const PlayerFiles parts = player_files(files, *player);
    for (const SkinnedFile& part : {parts.legs, parts.torso, parts.head})
        walk.add_model(part.model, part, subject);
    walk.add("animations", parts.animations, subject, walk.find(parts.animations));
    const std::string_view model = parts_of(*player)[0];
    walk.add_if_any(
        "image",
        find_image(files, fmt::format("models/players/{}/icon_{}", model, last_part_of(*player)), rules),
        subject);
    for (const FoundFile& sound : files.list(fmt::format("sound/player/{}/*", model))) {
        if (has_extension_among(sound.name, rules.sound_extensions))
            walk.add_if_any("sound", sound.name, subject);
    }
    return std::move(walk).finish();
}

}  // namespace urtext::quake3

#include "idtech4/level/entity_collision.hpp"

#include "core/failure.hpp"
#include "files/names.hpp"
#include "idtech4/names.hpp"

namespace urtext::idtech4 {

std::vector<std::string> collision_names(const Keys& own, const Keys& of_class) {
    const auto keys_with = [&](const char* key) -> const Keys& { return own.find(key) ? own : of_class; };
    const auto value = [&](const char* key) { return keys_with(key).find(key); };
    std::vector<std::string> names;
    const auto add = [&](const char* key) {
        if (const std::string_view name = value(key).value_or(""); !name.empty())
            names.push_back(fold_name(name));
    };
    add("clipmodel");
    if (!keys_with("noclipmodel").is_set("noclipmodel") && !(value("mins") && value("maxs")) &&
        !value("size"))
        add("model");
    return names;
}

const Cm& required_collision(const Level& level) {
    if (level.collision) return *level.collision;
    const auto cause = std::ranges::find(level.warnings, Code::no_collision, &Warning::code);
    if (cause != level.warnings.end())
        fail(ErrorCode::unsupported, cause->code, cause->place, "{}", cause->message);
    fail(ErrorCode::unsupported, Code::no_collision, {},
         "the level has no .cm that could be read, and no .map to build one from");
}

std::vector<CollidingEntity> entities_with_collision(const Level& level, std::string_view entity_filter) {
    const Cm& cm = required_collision(level);
    std::map<std::string, std::int32_t> own_models;
    for (std::int32_t i = 0; const CmModel& model : cm.models)
        own_models.emplace(fold_name(cm.names[model.name]), i++);
    const auto find = [&](const std::string& name) -> std::pair<const Cm*, std::int32_t> {
        if (const auto found = own_models.find(name); found != own_models.end()) return {&cm, found->second};
        const Cm* file = asset_named(level.collision_models, with_extension(name, ".cm"));
        if (file == nullptr) file = asset_named(level.collision_models, name);
        return {file == nullptr || file->models.empty() ? nullptr : file, 0};
    };
    std::vector<CollidingEntity> entities;
    for (Instance& instance : entities_of(level, entity_filter)) {
        CollidingEntity& entity = entities.emplace_back(CollidingEntity{std::move(instance)});
        if (entities.size() == 1 && !cm.models.empty()) entity.cm = &cm;
        for (const std::string& name : collision_names(entity.instance.keys)) {
            if (entity.cm == nullptr) std::tie(entity.cm, entity.model) = find(name);
        }
    }
    return entities;
}

}  // namespace urtext::idtech4

#include "idtech4/audit/entities.hpp"

#include <set>

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "core/typed_text.hpp"
#include "core/unless_broken.hpp"
#include "urtext/core/text.hpp"

namespace urtext::idtech4 {
namespace {

constexpr std::int32_t most_legs = 8;

bool starts_with_any(std::string_view text, std::string_view starts) {
    return std::ranges::any_of(split_words(starts),
                               [&](std::string_view start) { return text.starts_with(start); });
}

/// A map's entity with the keys of its class.
struct Spawned {
    std::string_view text(std::string_view key) const {
        return own->find(key).value_or(defaults->find(key).value_or(""));
    }
    bool is_actor() const {
        return starts_with_any(text("spawnclass"), "idAI idActor idPlayer rvAI rvMonster hhMonster");
    }

    const Keys* own;
    const Keys* defaults;
    std::string name;
};

/// What entities need of a declared model.
struct Body {
    std::string mesh;
    std::shared_ptr<const ModelAudit::Rig> rig;  ///< Null if its joints are not known.
    bool has_ik_pose = false;
};

class EntityAudit {
public:
    EntityAudit(const SpawnedLevel& level, const ModelAudit& models)
        : level_(level), models_(models), rules_(rules_of(models.declarations.dialect())) {}

    Warnings audit() {
        check_world();
        std::vector<Spawned> all;
        for (const Entity& entity : level_.map.entities) {
            const Keys* const defaults = class_named(entity.keys.find("classname").value_or(""));
            if (defaults == nullptr || !passes_filter(entity.keys, level_.entity_filter)) continue;
            Spawned one{&entity.keys, defaults};
            one.name = one.text("name").empty() ? one.text("classname") : one.text("name");
            if (!one.text("spawnclass").empty()) all.push_back(std::move(one));
        }
        std::size_t count = 0;
        for (const Spawned& one : all) {
            if (!is_always_spawned(one)) continue;
            ++count;
            if (!one.text("name").empty() && !by_name_.emplace(one.name, &one).second)
                add(Code::refused_entity, one, "another entity has the same name");
        }
        if (count > rules_.most_entities)
            add(Code::too_many_entities, {},
                fmt::format("entities: found {}, expected at most {}", count, rules_.most_entities));
        for (const Spawned& one : all) check_entity(one);
        return std::move(faults_);
    }

private:
    void add(Code code, const Spawned& entity, const std::string& message) {
        faults_.push_back({Place{level_.place},
                           entity.name.empty() ? message : fmt::format("entity {}: {}", entity.name, message),
                           code, entity.name});
    }

    const Keys* class_named(std::string_view name) {
        const auto [entry, is_new] = classes_.try_emplace(std::string(name));
        std::optional<Keys>& keys = entry->second;
        if (is_new) keys = unless_broken(models_.declarations.entity_def(name));
        return keys ? &*keys : nullptr;
    }

    // Some are left out by the difficulty, the kind of game or chance, and some become a part of the world.
    bool is_always_spawned(const Spawned& entity) const {
        const std::string_view conditions = "not_ diff_ random_remove inline";
        return !equal_without_case(entity.text("classname"), "func_group") &&
               std::ranges::none_of(entity.own->pairs, [&](const KeyValue& pair) {
                   const std::string key = lower_case(pair.key);
                   return pair.value != "0" && (starts_with_any(key, conditions) ||
                                                (level_.entity_filter.empty() && key.starts_with("filter_")));
               });
    }

    void check_world() {
        if (level_.map.entities.empty()) return add(Code::refused_entity, {}, "the map has no entities");
        const std::string_view name = level_.map.entities[0].keys.find("classname").value_or("");
        const Keys* const defaults = class_named(name);
        if (equal_without_case(name, "worldspawn") ||
            (defaults != nullptr && defaults->find("spawnclass") == "idWorldspawn"))
            return;
        add(Code::refused_entity, {},
            fmt::format("first entity's classname: found {}, expected \"worldspawn\"", quote(name)));
    }

    const Body& body_of(std::string_view model) {
        const auto [entry, is_new] = bodies_.try_emplace(lower_case(model));
        const Declaration* const declaration = models_.declarations.find(DeclarationType::model, model);
        if (!is_new || declaration == nullptr) return entry->second;
        const std::optional<ModelDeclaration> parsed = unless_broken(models_.declarations.model(model));
        if (!parsed || parsed->is_refused) return entry->second;
        for (const Declaration& ancestor : parsed->ancestors)
            std::ranges::move(models_.faults_of(ancestor), std::back_inserter(faults_));
        std::ranges::move(models_.faults_of(*declaration), std::back_inserter(faults_));
        const auto is_pose = [](const ModelDeclaration::Animation& one) {
            return one.name.starts_with("ik_pose");
        };
        entry->second = {parsed->mesh, models_.rig_of(parsed->mesh),
                         std::ranges::any_of(parsed->animations, is_pose)};
        return entry->second;
    }

    /// Empty unless the body is known to lack the joint.
    static std::string lack_of(const Body& body, std::string_view key, std::string_view joint) {
        if (!body.rig || body.rig->has_joint(joint)) return {};
        return fmt::format("the mesh {} lacks the joint {} of {}", body.mesh, quote(joint), key);
    }

    void require_joint(const Spawned& entity, const Body& body, std::string_view key) {
        if (const std::string lack = lack_of(body, key, entity.text(key)); !lack.empty())
            add(Code::missing_joint, entity, lack);
    }

    void check_entity(const Spawned& entity) {
        const Body& body = body_of(entity.text("model"));
        const bool has_head = entity.is_actor() || entity.text("spawnclass") == "idAFEntity_WithAttachedHead";
        if (has_head && !entity.text(rules_.head_key).empty() && entity.text(rules_.head_key) != "-")
            require_joint(entity, body, rules_.head_joint_key);
        if (const auto parent = by_name_.find(entity.text("bind"));
            parent != by_name_.end() && !entity.text("bindToJoint").empty())
            require_joint(entity, body_of(parent->second->text("model")), "bindToJoint");
        if (!entity.is_actor()) return;
        check_legs(entity, body);
        const std::string kind = lower_case(entity.text("use_aas"));
        if (level_.navigation && kind.starts_with("aas") &&
            std::ranges::count(*level_.navigation, kind) == 0 && lacked_navigation_.insert(kind).second)
            add(Code::not_compiled, entity,
                fmt::format("the level has no .{}, so it cannot find its way", kind));
    }

    void check_legs(const Spawned& entity, const Body& body) {
        const std::int32_t legs = std::min(leading_integer(entity.text("ik_numLegs")), most_legs);
        if (legs <= 0 || !body.rig) return;
        std::vector<std::string> keys;
        for (std::int32_t leg = 1; leg <= legs; ++leg) {
            for (const char* part : {"foot", "ankle", "knee", "hip"})
                keys.push_back(fmt::format("ik_{}{}", part, leg));
        }
        keys.emplace_back("ik_waist");
        const auto lacked = std::ranges::find_if(
            keys, [&](const std::string& key) { return !body.rig->has_joint(entity.text(key)); });
        if (lacked == keys.end()) return;
        if (body.has_ik_pose) return require_joint(entity, body, *lacked);
        add(Code::flawed_entity, entity,
            lack_of(body, *lacked, entity.text(*lacked)) +
                "; the engine goes on without IK, since the model has no animation ik_pose");
    }

    const SpawnedLevel& level_;
    const ModelAudit& models_;
    const DialectRules& rules_;
    TextMap<std::optional<Keys>> classes_;
    TextMap<Body> bodies_;
    TextMap<const Spawned*> by_name_;
    std::set<std::string> lacked_navigation_;
    Warnings faults_;
};

}  // namespace

Warnings faults_of_entities(const SpawnedLevel& level, const ModelAudit& models) {
    return EntityAudit(level, models).audit();
}

}  // namespace urtext::idtech4

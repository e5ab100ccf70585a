#include "urtext/formats/collision.hpp"

#include "formats/format.hpp"
#include "idtech4/level/entity_collision.hpp"

namespace urtext {

Result<TargetCollision> collision_of(const Target& target, const CollisionRequest& request) {
    return guarded(target.name, [&] {
        const auto document = formats::open_document(target);
        AnyCollision map = document->collision(request);
        return TargetCollision{std::move(map),
                               formats::finished_warnings(std::move(document->warnings), target)};
    });
}

Result<TargetCollision> collision_of(const LoadedLevel& level) {
    return guarded(level.generation.level(), [&] {
        if (const auto* const map = std::get_if<quake3::Level>(&level.content))
            return TargetCollision{map->collision, map->collision.warnings()};
        const auto* const world = std::get_if<idtech4::Level>(&level.content);
        if (world == nullptr) fail(ErrorCode::unsupported, {}, "an XNA asset has no collision");
        const auto map =
            unwrap(idtech4::CollisionMap::create(required_collision(*world), world->declarations));
        return TargetCollision{map, map.warnings()};
    });
}

Result<BuiltCm> build_cm(const Target& target, unsigned jobs) {
    return guarded(target.name, [&] {
        const auto document = formats::open_document(target);
        idtech4::Cm cm = document->built_cm(jobs);
        return BuiltCm{std::move(cm), formats::finished_warnings(std::move(document->warnings), target)};
    });
}

}  // namespace urtext

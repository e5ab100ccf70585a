// The collision of a level or a model, from its .cm or built.
#include "formats/idtech4/shared.hpp"
#include "idtech4/level/entity_collision.hpp"
#include "idtech4/level/own_collision.hpp"
#include "idtech4/level/sources.hpp"
#include "idtech4/names.hpp"

namespace urtext::formats {

idtech4::CollisionMap collision_map_of(Document& document, const idtech4::Cm& cm,
                                       const CollisionRequest& request) {
    const auto map =
        unwrap(idtech4::CollisionMap::create(cm, declarations_of(document.placed().game), {request.plain}));
    std::ranges::copy(map.warnings(), std::back_inserter(document.warnings));
    return map;
}

idtech4::Cm LevelPart::own_collision(bool rebuilds, unsigned jobs) {
    const auto [game, name] = game_with_level(*this);
    idtech4::Level level = load_own_collision(declarations_of(game, jobs), name, rebuilds, jobs);
    if (rebuilds && !level.map)
        fail(ErrorCode::not_found, {}, "the level has no .map to build its collision from");
    idtech4::Cm cm = required_collision(level);
    warnings = std::move(level.warnings);
    return cm;
}

AnyCollision LevelPart::collision(const CollisionRequest& request) {
    return collision_map_of(*this, own_collision(false, request.jobs), request);
}

idtech4::Cm LevelPart::built_cm(unsigned jobs) {
    idtech4::Cm cm = own_collision(true, jobs);
    if (cm.models.empty())
        warnings.push_back({Place{target.name}, "the map has no brushes or patches, so its .cm has no models",
                            Code::no_collision, target.name});
    // A broken material counts as solid, which the user should hear.
    const idtech4::MaterialLookup materials = materials_of(*this);
    for (std::size_t i = 0; i < cm.materials.size(); ++i) materials(cm.materials[i]);
    return cm;
}

idtech4::Cm ModelFile::own_collision() {
    const Game& game = placed().game;
    const std::optional<FoundFile> file =
        find_source(game.files(), idtech4::with_extension(placed().name_in_game, ".cm"), dialect_rules(game));
    if (file) return parsed_text(idtech4::parse_cm, unwrap(game.open(*file)));
    if (!is_static()) fail(ErrorCode::unsupported, {}, "the model has no .cm beside it");
    return built_cm(1);
}

AnyCollision ModelFile::collision(const CollisionRequest& request) {
    return collision_map_of(*this, own_collision(), request);
}

}  // namespace urtext::formats

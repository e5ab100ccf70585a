// What the formats of id Tech 4 share. All here throws a Failure.
#pragma once

#include "core/value_crc.hpp"
#include "formats/engine.hpp"
#include "formats/engine_arrays.hpp"
#include "idtech4/audit/models.hpp"

namespace urtext::formats {

/// The game's one index. `jobs` counts only for the call that builds it.
const idtech4::Declarations& declarations_of(const Game& game, unsigned jobs = 1);

const idtech4::ModelAudit& model_audit_of(const Game& game);
/// Those of dialect_for().
const idtech4::DialectRules& dialect_rules(const Game& game);

auto parsed_text(const auto& parse, const Target& target) {
    return unwrap(parse(target.content.bytes(), target.name,
                        {idtech4::TextOptions{idtech4::is_compiled_name(file_name(target))}}));
}

/// Those of the document's game. It adds what is broken to the document's warnings, and must not outlive it.
idtech4::MaterialLookup materials_of(Document& document);
idtech4::CollisionMap collision_map_of(Document& document, const idtech4::Cm& cm,
                                       const CollisionRequest& request);

/// Those of the level that the document is a part of.
std::vector<Dependency> level_dependencies(Document& part);

/// A .map, or a world that was compiled from it.
class LevelPart : public LevelDocument {
public:
    using LevelDocument::LevelDocument;
    std::optional<std::vector<Dependency>> dependencies() override { return level_dependencies(*this); }
    bool check(Extent extent) override;
    AnyCollision collision(const CollisionRequest& request) override;
    idtech4::Cm built_cm(unsigned jobs) override;

private:
    idtech4::Cm own_collision(bool rebuilds, unsigned jobs);
    /// Only to see that it can be read.
    virtual void parse() = 0;
    void check_level(const idtech4::LevelSources& level);
};

class ModelFile : public Document {
public:
    using Document::Document;
    scene::Scene scene(const SceneOptions& options) override;
    Drawable drawable(const SceneOptions& options) override { return standalone(options); }
    AnyCollision collision(const CollisionRequest& request) override;

private:
    /// The .cm beside it, or else what the engine would build.
    idtech4::Cm own_collision();
    /// Whether the engine can build its collision.
    virtual bool is_static() const { return false; }
    idtech4::StandaloneModel standalone(const SceneOptions& options);
    /// At rest. It may add warnings to the `model`, whose declarations are set.
    virtual idtech4::Geometry geometry_for(idtech4::StandaloneModel& model) = 0;
    /// Empty unless it has joints.
    virtual std::optional<idtech4::Md5Mesh> skinned_mesh() const { return std::nullopt; }
    /// Those that were asked for, or else its own.
    void add_animations(idtech4::Rig& rig, idtech4::StandaloneModel& model, const SceneOptions& options);
};

/// Whether `word` is the first of a text.
bool starts_with_word(std::string_view content, std::string_view word);

Record geometry_fields(const idtech4::Geometry& geometry);

std::int64_t sum_of(const auto& items, const auto& count) {
    std::int64_t sum = 0;
    for (const auto& item : items) sum += count(item);
    return sum;
}

// docs/reports.md lists the records.
void report_surfaces(const idtech4::Geometry& geometry, Range surfaces, Report& report);
void report_areas(const idtech4::Areas& areas, Report& report);
void report_skeleton(const idtech4::Skeleton& skeleton, Report& report);

}  // namespace urtext::formats

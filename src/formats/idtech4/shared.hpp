// What the formats of id Tech 4 share. All here throws a Failure.
#pragma once

#include "core/hash.hpp"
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

/// Those of the level that the document is a part of.
std::vector<Dependency> level_dependencies(Document& part);

/// A .map, or a world that was compiled from it.
class LevelPart : public LevelDocument {
public:
    using LevelDocument::LevelDocument;
    std::optional<std::vector<Dependency>> dependencies() override { return level_dependencies(*this); }
    bool check(Extent extent) override;

private:
    /// Only to see that it can be read.
    virtual void parse() = 0;
    void check_level(const idtech4::LevelSources& level);
};

class ModelFile : public Document {
public:
    using Document::Document;
    scene::Scene scene(const SceneOptions& options) override;
    Drawable drawable(const SceneOptions& options) override { return standalone(options); }

private:
    idtech4::StandaloneModel standalone(const SceneOptions& options);
    /// At rest. It may add more to the `model`, whose declarations are set.
    virtual idtech4::Geometry geometry_for(idtech4::StandaloneModel& model, const SceneOptions& options) = 0;
};

/// Whether `word` is the first of a text.
bool starts_with_word(std::string_view content, std::string_view word);

/// A CRC-32 of values as they lie in memory, by which a port can check its own.
class ValueCrc {
public:
    template <class... Values>
    void add(const Values&... values) {
        (bytes_.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    }

    /// `part` gives the values of an item.
    static std::string of(const auto& items, const auto& part) {
        ValueCrc crc;
        for (const auto& item : items) crc.add(std::invoke(part, item));
        return crc.text();
    }

    std::string text() const { return fmt::format("{:08x}", crc32(as_bytes(bytes_))); }

private:
    std::string bytes_;
};

/// The three lowest and the three highest coordinates, or an empty list.
List bounds_list(const std::optional<Bounds>& bounds);
Record geometry_fields(const idtech4::Geometry& geometry);

std::int64_t sum_of(const auto& items, const auto& count) {
    std::int64_t sum = 0;
    for (const auto& item : items) sum += count(item);
    return sum;
}

// docs/reports.md lists the records.
void report_triangles(std::span<const std::uint32_t> indices, Report& report);
void report_surfaces(const idtech4::Geometry& geometry, Range surfaces, Report& report);
void report_areas(const idtech4::Areas& areas, Report& report);
void report_skeleton(const idtech4::Skeleton& skeleton, Report& report);

}  // namespace urtext::formats

#include "formats/idtech4/shared.hpp"
#include "urtext/idtech4/cm_building.hpp"

namespace urtext::formats {
namespace {

/// Its surfaces depend on its materials, so it is parsed only once it is known whether the game's count.
template <auto Parse>
struct StaticFile : ModelFile {
    using ModelFile::ModelFile;

    idtech4::Geometry parse(const idtech4::StaticOptions& options, Warnings& faults) const {
        idtech4::StaticModel model = unwrap(Parse(target.content.bytes(), target.name, options));
        faults = std::move(model.warnings);
        return std::move(model.geometry);
    }

    // Telling the dialect reads files, which is spared unless a bitmap lies outside "base".
    idtech4::Geometry parse_in(const auto& game_of) {
        idtech4::Geometry geometry = parse({}, warnings);
        if (warnings.empty()) return geometry;
        const Game& game = game_of();
        return parse(bitmap_options(game.files(), dialect_rules(game).dialect), warnings);
    }

    idtech4::Geometry parse_alone() {
        return parse_in([&]() -> const Game& { return target.game; });
    }

    Record summary() override { return geometry_fields(parse_alone()); }
    Arrays arrays() override { return geometry_arrays(parse_alone()); }

    void report(const ReportOptions& /*options*/, Report& report) override {
        const idtech4::Geometry geometry = parse_alone();
        const auto count = static_cast<std::int32_t>(geometry.surfaces.size());
        report.record("MODEL").number("surfaces", count);
        report_surfaces(geometry, {0, count}, report);
    }

    bool check(Extent /*extent*/) override {
        parse_in([&]() -> const Game& { return placed().game; });
        return false;
    }

    bool is_static() const override { return true; }

    idtech4::FinishedModels finished_with(const idtech4::MaterialLookup& materials) {
        const idtech4::StaticModel model = unwrap(
            Parse(target.content.bytes(), target.name, declarations_of(placed().game).static_options()));
        warnings = model.warnings;
        return unwrap(finish(model, materials));
    }

    idtech4::FinishedModels finished() override { return finished_with(materials_of(*this)); }

    idtech4::Cm built_cm(unsigned jobs) override {
        const idtech4::MaterialLookup materials = materials_of(*this);
        return unwrap(build_cm(finished_with(materials), placed().name_in_game, materials,
                               {dialect_rules(placed().game).dialect, jobs}));
    }

    idtech4::Geometry geometry_for(idtech4::StandaloneModel& model) override {
        return parse(model.declarations.static_options(), model.warnings);
    }
};

bool is_lwo(std::string_view content) {
    return content.starts_with("FORM") && content.size() >= 12 && content.substr(8).starts_with("LW");
}

}  // namespace

extern const Format idtech4_ase{
    "ase",
    ".ase",
    "idtech4",
    Category::model,
    [](std::string_view content) { return content.starts_with("*3DSMAX_ASCIIEXPORT"); },
    open_as<StaticFile<idtech4::parse_ase>>};
extern const Format idtech4_lwo{"lwo",           ".lwo", "idtech4",
                                Category::model, is_lwo, open_as<StaticFile<idtech4::parse_lwo>>};

}  // namespace urtext::formats

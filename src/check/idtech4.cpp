#include "check/inspector.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "formats/needs.hpp"
#include "idtech4/names.hpp"
#include "idtech4/search/mount.hpp"
#include "urtext/core/text.hpp"
#include "urtext/formats/scene.hpp"
#include "urtext/idtech4/level.hpp"
#include "urtext/idtech4/pk4.hpp"

namespace urtext::check {
namespace {

using idtech4::Declaration;
using idtech4::DeclarationType;

class Idtech4Inspector : public Inspector {
public:
    explicit Idtech4Inspector(const Scope& scope) : scope_(scope), declarations_(scope.files) {}

    bool reads(const formats::Format& format) const override {
        using namespace formats;
        return std::ranges::count(
                   std::array{&idtech4_map, &idtech4_proc, &idtech4_cm, &idtech4_md5mesh, &idtech4_md5anim,
                              &idtech4_ase, &idtech4_lwo, &idtech4_md5r, &idtech4_md5r_proc,
                              &idtech4_declarations, &image_tga, &image_jpeg, &image_dds},
                   &format) > 0;
    }

    void inspect(const FoundFile& file, const Target& target, Outcome& outcome) const override {
        const formats::Format* const format = formats::format_by_extension(file.name);
        if (format == &formats::idtech4_declarations) return inspect_declarations(target, outcome);
        if (format == &formats::image_tga || format == &formats::image_jpeg)
            return inspect_pixels(file, target, outcome);
        parse_whole(target, outcome);
        if (!is_level(target)) return;
        const auto level =
            find_level(scope_.files, file.name, idtech4::SourceRules::of(declarations_.dialect()));
        if (level && (!scope_.is_whole() || (level->map ? *level->map : level->worlds[0]).name == file.name))
            inspect_level(file, *level, outcome);
    }

    void inspect_game(Outcome& outcome) const override {
        for (const Declaration& declaration : declarations_.all()) {
            const Declaration* const winner = declarations_.find(declaration.type, declaration.name + '.');
            if (winner == nullptr || winner == &declaration) {
                if (winner != nullptr && scope_.covers(*declaration.file)) parse_body(declaration, outcome);
            } else if ((scope_.covers(*declaration.file) || scope_.covers(*winner->file)) &&
                       split_words(declaration.body.text()) != split_words(winner->body.text())) {
                outcome.findings.push_back(
                    hiding(fmt::format("{} {}", name_of(declaration.type), quote(declaration.name)),
                           *declaration.file, declaration.line, *winner->file,
                           "the first definition wins, by file name: to override one, replace its file or "
                           "sort before it"));
            }
        }
        find_capital_folders(outcome);
        const auto pure = pure_list(scope_.files, declarations_.dialect());
        if (!pure && scope_.is_whole()) outcome.findings.push_back(overlong_pure_list(pure.error().message));
    }

private:
    void inspect_declarations(const Target& target, Outcome& outcome) const {
        for (const Warning& warning : declarations_.warnings()) {
            if (warning.place.file == target.name) outcome.findings.push_back(flawed(warning));
        }
    }

    void parse_body(const Declaration& declaration, Outcome& outcome) const {
        const std::string name = declaration.name + '.';
        Warnings warnings;
        const auto note = [&](const auto& parsed) {
            if (!parsed) warnings.push_back(as_warning(parsed.error()));
        };
        if (declaration.type == DeclarationType::material) declarations_.material(name, warnings);
        if (declaration.type == DeclarationType::entity_def) note(declarations_.entity_def(name));
        if (declaration.type == DeclarationType::model) note(declarations_.model(name));
        if (declaration.type == DeclarationType::skin) note(declarations_.skin(name));
        if (declaration.type == DeclarationType::sound) note(declarations_.sound(name));
        std::ranges::transform(warnings, std::back_inserter(outcome.findings), flawed);
    }

    void inspect_level(const FoundFile& file, const idtech4::LevelSources& level, Outcome& outcome) const {
        ++outcome.levels;
        Warnings warnings;
        for (const Dependency& need :
             formats::idtech4_needs(declarations_, level.name, scope_.game.entity_filter, warnings)) {
            if (need.file) continue;
            outcome.findings.push_back(lacking(file, need));
            if (need.kind == "world" || need.kind == "collision")
                outcome.findings.back().advice = "compile the level with dmap";
        }
        // Its other warnings are about files that have findings of their own.
        for (const Warning& warning : warnings) {
            if (level.collision && warning.place.file == location(*level.collision) &&
                warning.message.starts_with("stale"))
                outcome.findings.push_back({Kind::stale, Severity::warning, warning.place, warning.message,
                                            "compile the level again with dmap"});
        }
    }

    void find_capital_folders(Outcome& outcome) const {
        for (const FoundFile& file : scope_.files.list(scope_.options.glob)) {
            if (!scope_.covers(file) || !idtech4::missed_on_linux(file)) continue;
            const std::size_t capital =
                std::ranges::find_if(file.name, [](char c) { return c != to_lower(c); }) - file.name.begin();
            outcome.findings.push_back(
                {Kind::letter_case, Severity::warning,
                 Place{file.source->location(file.name.substr(0, file.name.find('/', capital)))},
                 "on Linux the engine cannot reach a loose folder with a capital letter",
                 "rename the folder in lower case"});
        }
    }

    const Scope& scope_;
    idtech4::Declarations declarations_;
};

}  // namespace

std::unique_ptr<Inspector> idtech4_inspector(const Scope& scope) {
    return std::make_unique<Idtech4Inspector>(scope);
}

}  // namespace urtext::check

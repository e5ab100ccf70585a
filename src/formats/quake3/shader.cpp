#include "files/engine_reading.hpp"
#include "formats/quake3/verdicts.hpp"
#include "quake3/material/script.hpp"

namespace urtext::formats {
namespace {

struct ShaderFile : Document {
    using Document::Document;

    Record summary() override {
        return {{"materials", quake3::split_script(target.content, quake3_rules(target.game)).names.size()}};
    }

    std::filesystem::path game_folder(const std::filesystem::path& file) override {
        return folder_above(file, "scripts");
    }

    bool check(Extent /*extent*/) override {
        const Game& game = placed().game;
        const std::string& name = placed().name_in_game;
        const std::string read = quake3::script_read_for(game.files(), name, quake3_rules(game));
        if (read != name) {
            const FoundFile file = unwrap(game.files().find(read));
            check_script(file, unwrap(read_as_engine(file)), location(file));
        }
        check_script(game.files().find_if_any(name).value_or(FoundFile{name}), target.content, target.name);
        return false;
    }

    void check_script(const FoundFile& file, const Blob& content, const std::string& place) {
        const Game& game = placed().game;
        const auto script = guarded(place, [&] { return quake3::split_script(content, quake3_rules(game)); });
        if (!script) return warnings.push_back(quake3::ignoring_script(script.error()));
        for (std::size_t i = 0; i < script->names.size(); ++i) {
            const quake3::MaterialDefinition definition = quake3::definition_in(*script, i, file);
            for (Warning& fault : material_verdict(game, definition, place, false)) {
                const bool is_spared = fault.code == Code::refused_definition && !is_read(definition);
                warnings.push_back(is_spared ? as_unused(std::move(fault), Code::broken_definition)
                                             : std::move(fault));
            }
        }
    }

    bool is_read(const quake3::MaterialDefinition& definition) {
        const auto all = materials_of(placed().game).find_all(definition.name + '.');
        const bool is_hidden =
            !all.empty() && (all[0].script != definition.script || all[0].line != definition.line);
        return !is_hidden && may_be_loaded(placed().game, definition.name);
    }
};

}  // namespace

extern const Format quake3_script{"quake3-materials",    ".shader", "quake3",
                                  Category::definitions, nullptr,   open_as<ShaderFile>};

}  // namespace urtext::formats

#include "files/engine_reading.hpp"
#include "files/names.hpp"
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
            const FoundFile other = unwrap(game.files().find(read));
            check_script(other, unwrap(read_as_engine(other)), location(other));
        }
        const FoundFile file = game.files().find_if_any(name).value_or(FoundFile{name});
        if (quake3_rules(game).is_ids) check_name(file);
        check_script(file, target.content, target.name);
        return false;
    }

    void check_script(const FoundFile& file, const Blob& content, const std::string& place) {
        const Game& game = placed().game;
        const auto script = guarded(place, [&] { return quake3::split_script(content, quake3_rules(game)); });
        if (!script) return warnings.push_back(quake3::ignoring_script(script.error()));
        for (std::size_t i = 0; i < script->names.size(); ++i) {
            const quake3::MaterialDefinition definition = quake3::definition_in(*script, i, file);
            if (is_hidden(definition)) continue;
            for (Warning& fault : material_verdict(game, definition, place, false)) {
                const bool is_spared =
                    fault.code == Code::refused_definition && !may_be_loaded(game, definition.name);
                warnings.push_back(is_spared ? as_unused(std::move(fault), Code::broken_definition)
                                             : std::move(fault));
            }
        }
    }

    // The engine never parses it, and it has a finding of its own.
    bool is_hidden(const quake3::MaterialDefinition& definition) {
        const auto all = materials_of(placed().game).find_all(definition.name + '.');
        const auto own = std::ranges::find_if(all, [&](const quake3::MaterialDefinition& one) {
            return one.loaded && one.script == definition.script && one.line == definition.line;
        });
        return own != all.end() && own != all.begin();
    }

    // The engine lists a script, makes its name anew, and stops if it cannot open that.
    void check_name(const FoundFile& file) {
        const std::string name = fold_name(file.name);
        constexpr std::string_view folder = "scripts";
        if (!name.starts_with(folder) || std::ranges::count(name, '/') > (file.member ? 2 : 1)) return;
        const bool is_beside = file.member != nullptr && name[folder.size()] != '/';
        if (!is_beside && (name[folder.size()] != '/' || name.size() <= quake3::longest_path)) return;
        warnings.push_back(
            {Place{target.name},
             is_beside
                 ? R"(the engine lists it with the scripts, since its path starts with "scripts", and then stops, unable to open it)"
                 : fmt::format("its name has more than {} bytes, which stops the game", quake3::longest_path),
             Code::refused_name});
    }
};

}  // namespace

extern const Format quake3_script{"quake3-materials",    ".shader", "quake3",
                                  Category::definitions, nullptr,   open_as<ShaderFile>};

}  // namespace urtext::formats

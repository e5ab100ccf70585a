#include <map>

#include "files/names.hpp"
#include "formats/idtech4/shared.hpp"
#include "idtech4/declarations/split.hpp"
#include "idtech4/scene/models.hpp"
#include "urtext/idtech4/pk4.hpp"

namespace urtext::formats {
namespace {

struct DeclarationsFile : Document {
    using Document::Document;

    Record summary() override {
        idtech4::DeclarationFile file =
            idtech4::split_declarations(target.content, target.name, likely_dialect());
        warnings = std::move(file.warnings);
        std::map<idtech4::DeclarationType, std::int64_t> counts;
        for (const idtech4::Declaration& declaration : file.declarations) ++counts[declaration.type];
        Record fields{{"declarations", file.declarations.size()}};
        for (const auto& [type, count] : counts) fields.push_back({std::string(name_of(type)), count});
        return fields;
    }

    // Of a file on its own nothing is known, and Quake 4 has the most types.
    idtech4::Dialect likely_dialect() const {
        const bool is_known = !target.name_in_game.empty() || !target.game.options().dialect.empty();
        if (is_known) return dialect_rules(target.game).dialect;
        idtech4::Dialect dialect = idtech4::Dialect::quake4;
        for (const idtech4::DialectRules& rules : idtech4::all_dialects()) {
            if (!own_folder().dialects.has(dialect)) dialect = rules.dialect;
        }
        return dialect;
    }

    // The game's index has split it already, unless it lies where the engine does not look.
    bool check(Extent extent) override {
        const SearchPath& files = placed().game.files();
        const std::optional<FoundFile> file = files.find_if_any(placed().name_in_game);
        const idtech4::Declarations& index = declarations_of(placed().game);
        if ((file && check_in(model_audit_of(placed().game), location(*file))) || extent != Extent::itself)
            return false;
        // The file itself may tell the dialect.
        const auto lent = [&](idtech4::Dialect dialect) {
            const std::string name =
                fmt::format("{}/{}", idtech4::folder_for(file_name(target), dialect).folder,
                            std::string(last_part_of(placed().name_in_game)));
            return with_target(files, name, target);
        };
        const idtech4::Dialect dialect = target.game.options().dialect.empty()
                                             ? idtech4::dialect_of(lent(index.dialect()))
                                             : index.dialect();
        check_in(idtech4::ModelAudit(idtech4::Declarations(lent(dialect), dialect)), target.name);
        return false;
    }

    /// Gives whether the index knows a file at `place`.
    bool check_in(const idtech4::ModelAudit& models, const std::string& place) {
        const idtech4::Declarations& index = models.declarations;
        std::ranges::copy_if(index.warnings(), std::back_inserter(warnings),
                             [&](const Warning& warning) { return warning.place.file == place; });
        bool is_known = !warnings.empty();
        const FoundFile* file = nullptr;
        bool is_here = false;
        for (const idtech4::Declaration& declaration : index.all()) {
            if (std::exchange(file, declaration.file.get()) != declaration.file.get())
                is_here = location(*file) == place;
            is_known = is_known || is_here;
            if (is_here && index.find(declaration.type, declaration.lookup_name()) == &declaration)
                parse_body(models, declaration);
        }
        for (Warning& warning : warnings) {
            if (warning.place.file == place) warning.place.file = target.name;
        }
        return is_known;
    }

    void parse_body(const idtech4::ModelAudit& models, const idtech4::Declaration& declaration) {
        const idtech4::Declarations& index = models.declarations;
        using Type = idtech4::DeclarationType;
        const std::string name = declaration.lookup_name();
        const auto take = [&](const Warnings& found) {
            std::ranges::copy(found, std::back_inserter(warnings));
        };
        const auto is_read = [&](const auto& parsed) {
            if (!parsed)
                warnings.push_back(as_warning(parsed.error(), Code::broken_definition, declaration.name));
            return parsed.has_value();
        };
        const auto take_own = [&](const auto& parsed) {
            if (is_read(parsed)) take(parsed->warnings);
        };
        if (declaration.type == Type::material) take(index.material(name, warnings).flaws);
        if (declaration.type == Type::skin) take_own(index.skin(name));
        if (declaration.type == Type::sound) take_own(index.sound(name));
        if (declaration.type == Type::entity_def && is_read(index.entity_def(name)))
            take(unwrap(index.entity_def_flaws(name)));
        if (declaration.type == Type::model) {
            take_own(index.model(name));
            take(models.faults_of(declaration));
        }
    }

    idtech4::DeclarationFolder own_folder() const {
        return idtech4::folder_for(file_name(target), idtech4::Dialect::doom3);
    }

    std::filesystem::path game_folder(const std::filesystem::path& file) override {
        const std::string_view folder = own_folder().folder;
        return folder_above(file, folder == "fx" ? "fx effects" : folder.substr(0, folder.find('/')));
    }
};

/// An entityDef or a model declaration. It is checked with its file.
struct DeclaredModel : DeclarationsFile {
    using DeclarationsFile::DeclarationsFile;

    Record summary() override {
        const idtech4::StandaloneModel model = standalone();
        const idtech4::Shape& shape = model.layout.shapes[model.layout.instances[0].shape];
        warnings = model.warnings;
        List animations;
        for (std::size_t i = 0; shape.rig && i < shape.rig->animations.size(); ++i)
            animations.emplace_back(shape.rig->animations[i].name);
        return {Field{"definition", target.definition}, Field{"model", shape.name},
                Field{"animations", std::move(animations)}};
    }

    void export_to(Exporter& exporter) override {
        exporter.add_scene([&](const SceneOptions& options) { return scene(options); });
    }

    scene::Scene scene(const SceneOptions& options) override {
        if (options.collision) fail(ErrorCode::unsupported, {}, "for collision, name the file of its model");
        return model_scene(standalone(options));
    }

    Drawable drawable(const SceneOptions& options) override { return standalone(options); }

    idtech4::StandaloneModel standalone(const SceneOptions& options = {}) const {
        if (!options.animations.empty())
            fail(ErrorCode::invalid_argument, {},
                 "a declared model has its declared animations; for others, name its .md5mesh");
        return declared_model(declarations_of(target.game), target.definition);
    }
};

std::unique_ptr<Document> open_declarations(const Format& format, const Target& target) {
    return target.definition.empty() ? open_as<DeclarationsFile>(format, target)
                                     : open_as<DeclaredModel>(format, target);
}

}  // namespace

extern const Format idtech4_declarations{
    "declarations", ".mtr .skin .sndshd .def .fx .prt .af .pda .mtt .lipsync .playback .beam .xd .subs",
    "idtech4",      Category::definitions,
    nullptr,        open_declarations};

}  // namespace urtext::formats

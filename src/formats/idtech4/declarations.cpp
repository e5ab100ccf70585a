#include <map>

#include "files/names.hpp"
#include "formats/idtech4/shared.hpp"
#include "idtech4/declarations/split.hpp"

namespace urtext::formats {
namespace {

struct DeclarationsFile : Document {
    using Document::Document;

    // Quake 4's types include Doom 3's.
    Record summary() override {
        idtech4::DeclarationFile file =
            idtech4::split_declarations(target.content, target.name, idtech4::Dialect::quake4);
        warnings = std::move(file.warnings);
        std::map<idtech4::DeclarationType, std::int64_t> counts;
        for (const idtech4::Declaration& declaration : file.declarations) ++counts[declaration.type];
        Record fields{{"declarations", file.declarations.size()}};
        for (const auto& [type, count] : counts) fields.push_back({std::string(name_of(type)), count});
        return fields;
    }

    // The game's index has split it already, unless it lies where the engine does not look.
    bool check(Extent extent) override {
        const SearchPath& files = placed().game.files();
        const std::optional<FoundFile> file = files.find_if_any(placed().name_in_game);
        const idtech4::Declarations& index = declarations_of(placed().game);
        if ((file && check_in(index, location(*file))) || extent != Extent::itself) return false;
        const std::string name = fmt::format(
            "{}/{}", own_folder(), std::filesystem::path(placed().name_in_game).filename().string());
        check_in(idtech4::Declarations(with_target(files, name, target), index.dialect()), target.name);
        return false;
    }

    /// Gives whether the index knows a file at `place`.
    bool check_in(const idtech4::Declarations& index, const std::string& place) {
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
                parse_body(index, declaration);
        }
        for (Warning& warning : warnings) {
            if (warning.place.file == place) warning.place.file = target.name;
        }
        return is_known;
    }

    void parse_body(const idtech4::Declarations& index, const idtech4::Declaration& declaration) {
        using Type = idtech4::DeclarationType;
        const std::string name = declaration.lookup_name();
        const auto note = [&](const auto& parsed) {
            if (!parsed)
                warnings.push_back(as_warning(parsed.error(), Code::broken_definition, declaration.name));
        };
        if (declaration.type == Type::material) index.material(name, warnings);
        if (declaration.type == Type::entity_def) note(index.entity_def(name));
        if (declaration.type == Type::model) note(index.model(name));
        if (declaration.type == Type::skin) note(index.skin(name));
        if (declaration.type == Type::sound) note(index.sound(name));
    }

    std::string_view own_folder() const {
        const auto folders = idtech4::declaration_folders(idtech4::Dialect::doom3);
        return std::ranges::find_if(
                   folders,
                   [&](const auto& one) { return has_extension_among(file_name(target), one.extension); })
            ->folder;
    }

    std::filesystem::path game_folder(const std::filesystem::path& file) override {
        return folder_above(file, own_folder());
    }
};

}  // namespace

extern const Format idtech4_declarations{"declarations", ".mtr .skin .sndshd .def .fx .prt .af .pda",
                                         "idtech4",      Category::definitions,
                                         nullptr,        open_as<DeclarationsFile>};

}  // namespace urtext::formats

#include "files/nested_sources.hpp"
#include "idtech4/declarations/reading.hpp"
#include "idtech4/names.hpp"
#include "urtext/idtech4/pk4.hpp"

namespace urtext::idtech4 {

struct Declarations::Index {
    Index(level::Generation& generation, std::optional<Dialect> chosen)
        : files(generation.files()), dialect(chosen ? *chosen : dialect_of(files)) {
        std::string signature;
        if (rules_of(dialect).guides) guides = read_guides(generation, warnings, signature);
        for (const DeclarationFolder& folder : declaration_folders(dialect)) {
            Listing listed = files.list(glob_of(folder));
            std::ranges::move(listed.warnings, std::back_inserter(warnings));
            for (FoundFile& file : listed) {
                if (is_read(file)) scripts.emplace_back(std::move(file), folder.default_type);
            }
        }
        for (std::size_t i = 0;
             DeclarationFile & found : read_declarations(generation, scripts, guides, signature))
            add(scripts[i++].first, std::move(found));
    }

    static std::string glob_of(const DeclarationFolder& folder) {
        return fmt::format("{}/*{}", folder.folder, folder.extension);
    }

    bool is_read(const FoundFile& file) const {
        return rules_of(dialect).nested_declarations ||
               file.name.find_first_of("/\\") == file.name.find_last_of("/\\");
    }

    DeclarationFile split(const FoundFile& file, DeclarationType default_type) const {
        const Result<Blob> content = read_file(file);
        if (!content) return {{}, {as_warning(content.error())}};
        return split_declarations(*content, location(file), default_type, guides.get());
    }

    void add(const FoundFile& file, DeclarationFile found) {
        std::ranges::move(found.warnings, std::back_inserter(warnings));
        const auto shared_file = std::make_shared<const FoundFile>(file);
        for (Declaration& declaration : found.declarations) {
            declaration.file = shared_file;
            winners[declaration.type].emplace(declaration.name, all.size());
            all.push_back(std::move(declaration));
        }
    }

    SearchPath files;
    Dialect dialect;
    std::shared_ptr<const Guides> guides;
    Warnings warnings;
    std::vector<std::pair<FoundFile, DeclarationType>> scripts;
    std::vector<Declaration> all;
    std::unordered_map<DeclarationType, TextMap<std::size_t>> winners;
};

Declarations::Declarations(SearchPath files, std::optional<Dialect> dialect) {
    level::Generation generation = unwrap(level::Generation::begin(
        std::move(files), {}, {.cache = level::CacheOptions{.enabled = false}, .jobs = 1}));
    index_ = std::make_shared<const Index>(generation, dialect);
}

Result<Declarations> Declarations::load(level::Generation& generation, std::optional<Dialect> dialect) {
    return guarded({}, [&] { return Declarations(std::make_shared<const Index>(generation, dialect)); });
}

const SearchPath& Declarations::files() const& {
    return index_->files;
}

Dialect Declarations::dialect() const {
    return index_->dialect;
}

const Warnings& Declarations::warnings() const& {
    return index_->warnings;
}

std::span<const Declaration> Declarations::all() const& {
    return index_->all;
}

const Declaration* Declarations::find(DeclarationType type, std::string_view name) const& {
    const auto of_type = index_->winners.find(type);
    if (of_type == index_->winners.end()) return nullptr;
    const auto found = of_type->second.find(declaration_name(name));
    return found == of_type->second.end() ? nullptr : &index_->all[found->second];
}

std::vector<Declarations::Definition> Declarations::definitions_of(std::string_view name) const {
    const std::string wanted = declaration_name(name);
    std::vector<Definition> definitions;
    for (const Declaration& declaration : all()) {
        if (declaration.name != wanted) continue;
        definitions.push_back({declaration.type, *declaration.file, declaration.line,
                               find(declaration.type, name) == &declaration, false});
    }
    for (const DeclarationFolder& folder : declaration_folders(dialect())) {
        for (const FoundFile& copy : files().list_copies(Index::glob_of(folder))) {
            const Result<FoundFile> winner = files().find(copy.name);
            if (!index_->is_read(copy) || !winner ||
                (winner->source == copy.source && winner->member == copy.member))
                continue;
            for (const Declaration& declaration : index_->split(copy, folder.default_type).declarations) {
                if (declaration.name == wanted)
                    definitions.push_back({declaration.type, copy, declaration.line, false, true});
            }
        }
    }
    return definitions;
}

StaticOptions Declarations::static_options() const {
    StaticOptions options;
    options.facts = [declarations = *this](std::string_view name) {
        Warnings reported_with_the_material;
        return declarations.material(name, reported_with_the_material).facts;
    };
    if (const std::string_view base = rules_of(dialect()).base_folder; base != options.game_folders[0])
        options.game_folders.emplace(options.game_folders.begin(), base);
    for (const Mount& mount : files().mounts()) {
        if (!mount.source->archive()) options.game_folders.push_back(game_folder_of(*mount.source));
    }
    return options;
}

}  // namespace urtext::idtech4

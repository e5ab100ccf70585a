#include "core/failure.hpp"
#include "core/fast_hash.hpp"
#include "files/nested_sources.hpp"
#include "idtech4/declarations/split.hpp"
#include "idtech4/names.hpp"
#include "level/media.hpp"
#include "level/validation.hpp"
#include "urtext/core/text.hpp"
#include "urtext/idtech4/pk4.hpp"
#include "urtext/level/generation.hpp"

namespace urtext::idtech4 {
namespace {

// A DeclarationFile without its pointers.
struct SplitFile {
    struct Entry {
        DeclarationType type;
        std::string name;
        std::uint64_t line;
        Blob body;
        std::uint64_t body_line;
    };

    std::vector<Entry> entries;
    Warnings warnings;
};

level::Owner<SplitFile> split_file_owner(DeclarationType default_type, Dialect dialect,
                                         const std::shared_ptr<const Guides>& guides,
                                         const std::string& signature) {
    const auto split = [=](level::Job& job) {
        return job.read().map([&](const Blob& content) {
            DeclarationFile file =
                split_declarations(content, location(job.file()), default_type, dialect, guides.get());
            SplitFile split_file{{}, std::move(file.warnings)};
            for (Declaration& one : file.declarations)
                split_file.entries.push_back(
                    {one.type, std::move(one.name), one.line, std::move(one.body), one.body_line});
            return split_file;
        });
    };
    const auto has_known_types = [](const SplitFile& file) {
        return level::every(file.entries, [](const SplitFile::Entry& entry) {
            return entry.type >= DeclarationType::table && entry.type <= DeclarationType::subtitles;
        });
    };
    return {
        level::AssetKind{.name = "declaration", .priority = level::Priority::critical, .settings = signature},
        split, has_known_types};
}

// Any error but cancellation becomes a warning, since building an index cannot fail. Callers find I/O errors
// with require_readable().
template <class T>
std::shared_ptr<const T> get_or_note(level::Generation& generation, level::Pending<T> pending,
                                     Warnings& warnings) {
    Result<std::shared_ptr<const T>> asset = generation.get(pending);
    if (asset || asset.error().code == ErrorCode::cancelled) return unwrap(std::move(asset));
    warnings.push_back(as_warning(asset.error()));
    return nullptr;
}

}  // namespace

struct Declarations::Index {
    /// Declaration files, each with the default type of its folder.
    using Scripts = std::vector<std::pair<FoundFile, DeclarationType>>;

    Index(level::Generation& generation, std::optional<Dialect> chosen)
        : files(generation.files()), dialect(chosen ? *chosen : dialect_of(files)) {
        if (dialect == all_dialects()[0].dialect) note_unlisted_clues();
        const std::string signature =
            std::string(rules_of(dialect).name) + (rules_of(dialect).guides ? read_guides(generation) : "");
        Scripts scripts;
        for (const DeclarationFolder& folder : declaration_folders(dialect)) {
            Listing listed = files.list(glob_of(folder));
            std::ranges::move(listed.warnings, std::back_inserter(warnings));
            for (FoundFile& file : listed) {
                if (is_read(file, folder)) scripts.emplace_back(std::move(file), folder.default_type);
            }
        }
        read_scripts(generation, scripts, signature);
    }

    /// If these cannot be listed, the game may well be of another dialect.
    void note_unlisted_clues() {
        for (const DialectRules& other : all_dialects()) {
            for (const std::string_view glob : split_words(other.telling_files))
                std::ranges::move(files.list_copies(glob).warnings, std::back_inserter(warnings));
        }
    }

    /// Returns a hash of each guide file, for the cache key of the declarations that they expand in.
    std::string read_guides(level::Generation& generation) {
        guides = std::make_shared<Guides>();
        const auto owner = generation.enlist(level::file_owner({"guide", level::Priority::critical}));
        std::string signature;
        const Listing listed = files.list("guides/*.guide");
        std::ranges::copy(listed.warnings, std::back_inserter(warnings));
        for (const FoundFile& file : listed) {
            const auto content = get_or_note(generation, generation.request(owner, file.name), warnings);
            if (!content) continue;
            const auto [low, high] = fast_hash(content->bytes());
            signature += fmt::format(" {:x}.{:x}", high, low);
            const Result<void> outcome = guarded(location(file), [&] { guides->add_file(content->text()); });
            if (!outcome) warnings.push_back(as_warning(outcome.error(), Code::broken_definition, file.name));
        }
        return signature;
    }

    /// Splits the files in parallel, and adds their declarations in order.
    void read_scripts(level::Generation& generation, const Scripts& scripts, const std::string& signature) {
        std::map<DeclarationType, level::Enlisted<SplitFile>> owners;
        std::vector<level::Pending<SplitFile>> requests;
        for (const auto& [file, type] : scripts) {
            if (!owners.contains(type))
                owners.emplace(type, generation.enlist(split_file_owner(type, dialect, guides, signature)));
            requests.push_back(generation.request(owners.at(type), file.name));
        }
        for (std::size_t i = 0; i < scripts.size(); ++i) {
            if (const auto split = get_or_note(generation, requests[i], warnings))
                add(scripts[i].first, *split);
        }
    }

    static std::string glob_of(const DeclarationFolder& folder) {
        return fmt::format("{}/*{}", folder.folder, folder.extension);
    }

    bool is_read(const FoundFile& file, const DeclarationFolder& folder) const {
        return (rules_of(dialect).nested_declarations && !folder.is_flat) ||
               file.name.find_last_of("/\\") == folder.folder.size();
    }

    DeclarationFile split(const FoundFile& file, DeclarationType default_type) const {
        const Result<Blob> content = read_file(file);
        if (!content) return {{}, {as_warning(content.error())}};
        return split_declarations(*content, location(file), default_type, dialect, guides.get());
    }

    void add(const FoundFile& file, const SplitFile& found) {
        std::ranges::copy(found.warnings, std::back_inserter(warnings));
        const auto shared_file = std::make_shared<const FoundFile>(file);
        for (const auto& [type, name, line, body, body_line] : found.entries) {
            winners[type].emplace(name, all.size());
            all.emplace_back(Declaration{type, name, line, body, body_line}).file = shared_file;
        }
    }

    SearchPath files;
    Dialect dialect;
    std::shared_ptr<Guides> guides;  ///< Null for a dialect without them.
    Warnings warnings;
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
            if (!index_->is_read(copy, folder) || !winner ||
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

StaticOptions bitmap_options(const SearchPath& files, Dialect dialect) {
    const DialectRules& rules = rules_of(dialect);
    StaticOptions options{.relative_bitmaps = rules.relative_bitmaps};
    std::vector<std::string>& folders = options.game_folders;
    if (rules.base_folder != folders[0]) folders.emplace(folders.begin(), rules.base_folder);
    const auto add = [&](std::string_view folder) {
        if (std::ranges::count(folders, folder) == 0) folders.emplace_back(folder);
    };
    std::ranges::for_each(split_words(rules.other_folders), add);
    for (const Mount& mount : files.mounts()) {
        if (!mount.source->archive()) add(game_folder_of(*mount.source));
    }
    return options;
}

StaticOptions Declarations::static_options() const {
    StaticOptions options = bitmap_options(files(), dialect());
    options.facts = [declarations = *this](std::string_view name) {
        Warnings reported_with_the_material;
        return declarations.material(name, reported_with_the_material).facts;
    };
    return options;
}

}  // namespace urtext::idtech4

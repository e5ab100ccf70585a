#include "idtech4/declarations/reading.hpp"

#include "core/failure.hpp"
#include "core/fast_hash.hpp"
#include "level/media.hpp"
#include "level/validation.hpp"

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

level::Owner<SplitFile> split_file_owner(DeclarationType default_type,
                                         const std::shared_ptr<const Guides>& guides,
                                         const std::string& signature) {
    const auto split = [=](level::Job& job) {
        return job.read().map([&](const Blob& content) {
            DeclarationFile file =
                split_declarations(content, location(job.file()), default_type, guides.get());
            SplitFile split_file{{}, std::move(file.warnings)};
            for (Declaration& one : file.declarations)
                split_file.entries.push_back(
                    {one.type, std::move(one.name), one.line, std::move(one.body), one.body_line});
            return split_file;
        });
    };
    const auto has_known_types = [](const SplitFile& file) {
        return level::every(file.entries, [](const SplitFile::Entry& entry) {
            return entry.type >= DeclarationType::table && entry.type <= DeclarationType::camera;
        });
    };
    return {
        level::AssetKind{.name = "declaration", .priority = level::Priority::critical, .settings = signature},
        split, has_known_types};
}

// An index has no way to fail, so even a file that the system refuses is a warning. Its users look for those.
template <class T>
std::shared_ptr<const T> get_or_note(level::Generation& generation, level::Pending<T> pending,
                                     Warnings& warnings) {
    Result<std::shared_ptr<const T>> asset = generation.get(pending);
    if (asset || asset.error().code == ErrorCode::cancelled) return unwrap(std::move(asset));
    warnings.push_back(as_warning(asset.error()));
    return nullptr;
}

}  // namespace

std::shared_ptr<const Guides> read_guides(level::Generation& generation, Warnings& warnings,
                                          std::string& signature) {
    auto guides = std::make_shared<Guides>();
    const auto owner = generation.enlist(level::file_owner({"guide", level::Priority::critical}));
    signature = "guides";
    for (const FoundFile& file : generation.files().list("guides/*.guide")) {
        const auto content = get_or_note(generation, generation.request(owner, file.name), warnings);
        if (!content) continue;
        const auto [low, high] = fast_hash(content->bytes());
        signature += fmt::format(" {:x}.{:x}", high, low);
        const Result<void> outcome = guarded(location(file), [&] { guides->add_file(content->text()); });
        if (!outcome) warnings.push_back(as_warning(outcome.error(), Code::broken_definition, file.name));
    }
    return guides;
}

std::vector<DeclarationFile> read_declarations(level::Generation& generation,
                                               std::span<const std::pair<FoundFile, DeclarationType>> files,
                                               const std::shared_ptr<const Guides>& guides,
                                               const std::string& signature) {
    std::map<DeclarationType, level::Enlisted<SplitFile>> owners;
    std::vector<level::Pending<SplitFile>> requests;
    for (const auto& [file, type] : files) {
        if (!owners.contains(type))
            owners.emplace(type, generation.enlist(split_file_owner(type, guides, signature)));
        requests.push_back(generation.request(owners.at(type), file.name));
    }
    std::vector<DeclarationFile> results;
    for (const level::Pending<SplitFile> pending : requests) {
        DeclarationFile& result = results.emplace_back();
        const auto split = get_or_note(generation, pending, result.warnings);
        if (!split) continue;
        result.warnings = split->warnings;
        for (const auto& [type, name, line, body, body_line] : split->entries)
            result.declarations.push_back({type, name, line, body, body_line});
    }
    return results;
}

}  // namespace urtext::idtech4

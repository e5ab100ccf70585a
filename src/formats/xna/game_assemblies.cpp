#include "formats/xna/game_assemblies.hpp"

#include "files/names.hpp"
#include "formats/engine.hpp"
#include "formats/xna/content_folder.hpp"
#include "platform/platform.hpp"
#include "xna/dotnet/metadata.hpp"
#include "xna/dotnet/reflection.hpp"

namespace urtext::formats {
namespace {

constexpr std::string_view assembly_extensions = ".dll .exe";

/// What a game has found out, so that no folder is listed and no assembly read for each of its files.
struct AssemblyCache {
    mutable std::optional<Listing> mounted;
    mutable std::map<std::filesystem::path, std::vector<FoundFile>> in_folders;
    mutable std::map<std::string, std::optional<xna::Assembly>> parsed;
    mutable std::map<std::vector<std::string>, std::shared_ptr<const xna::KnownTypes>> reflected;
};

class AssemblySearch {
public:
    explicit AssemblySearch(const Target& target)
        : game_(GameState::of(target.game)),
          lock_(game_.mutex),
          cache_(game_.shared<AssemblyCache>([] { return AssemblyCache(); })) {
        if (!target.name_in_game.empty()) add_mounted(target.name_in_game);
        if (const std::optional<std::filesystem::path> file = path_on_disk(target))
            add_beside_content(file->parent_path());
        for (const Mount& mount : game_.reads_disk ? game_.files.mounts() : Array<Mount>()) {
            if (mount.source->archive() == nullptr)
                add_beside_content(platform::whole_path(platform::to_path(mount.source->name())));
        }
    }

    std::shared_ptr<const xna::KnownTypes> types_in(const std::vector<std::string>& named) {
        std::vector<std::string> places;
        std::vector<const xna::Assembly*> found = with_references(named, places);
        // A tool may have merged the one that the file names into another.
        if (found.empty()) {
            std::vector<std::string> all;
            std::ranges::transform(candidates_, std::back_inserter(all),
                                   [](const auto& entry) { return entry.first; });
            found = with_references(std::move(all), places);
        }
        // Which runtime lies there decides some rules.
        std::vector<xna::Assembly> assemblies;
        for (const auto& [name, files] : candidates_) {
            const std::string stem(stem_of(files[0].name));
            if (xna::is_xna_runtime(stem)) assemblies.push_back({places.emplace_back(stem)});
        }
        std::shared_ptr<const xna::KnownTypes>& types = cache_.reflected[places];
        if (types) return types;
        for (const xna::Assembly* const assembly : found) assemblies.push_back(*assembly);
        return types = std::make_shared<const xna::KnownTypes>(xna::reflected_types(assemblies));
    }

private:
    static bool is_games_own(std::string_view name) {
        return !starts_without_case(name, "System.") && !starts_without_case(name, "Microsoft.") &&
               !equal_without_case(name, "mscorlib") && !equal_without_case(name, "System") &&
               !xna::is_xna_runtime(name);
    }

    void add(const FoundFile& file) { candidates_[lower_case(stem_of(file.name))].push_back(file); }

    /// Those in the folders above the asset, the nearest first.
    void add_mounted(std::string_view asset) {
        if (!cache_.mounted) cache_.mounted = game_.files.list("*.[de][lx][le]");
        std::vector<FoundFile> above;
        std::ranges::copy_if(*cache_.mounted, std::back_inserter(above), [&](const FoundFile& file) {
            return has_extension_among(file.name, assembly_extensions) &&
                   starts_without_case(asset, folders_of(file.name));
        });
        std::ranges::stable_sort(above, std::greater(),
                                 [](const FoundFile& file) { return folders_of(file.name).size(); });
        for (const FoundFile& file : above) add(file);
    }

    void add_beside_content(std::filesystem::path folder) {
        while (folder.has_relative_path() && !is_named(folder, "Content")) folder = folder.parent_path();
        if (!folder.has_relative_path()) return;
        const auto [entry, is_new] = cache_.in_folders.try_emplace(folder.parent_path());
        if (is_new) {
            const SourcePtr source = folder_source(entry->first);
            std::vector<std::string> names = unwrap(source->list(""));
            std::ranges::sort(names);
            for (const std::string& name : names) {
                const std::optional<Entry> found = has_extension_among(name, assembly_extensions)
                                                       ? unwrap(source->stat(name))
                                                       : std::nullopt;
                if (found && found->kind == Entry::Kind::file)
                    entry->second.push_back({name, found->size, source});
            }
        }
        for (const FoundFile& file : entry->second) add(file);
    }

    /// Null for a native program.
    const xna::Assembly* parsed(const FoundFile& file) const {
        auto known = cache_.parsed.find(location(file));
        if (known == cache_.parsed.end()) {
            if (game_.options.on_use && game_.reads_disk && file.member == nullptr)
                game_.options.on_use(platform::to_path(location(file)));
            const Blob content = unwrap(read_file(file));
            std::optional<xna::Assembly> assembly;
            if (xna::is_assembly(content.bytes()))
                assembly = unwrap(xna::parse_assembly(content, location(file)));
            known = cache_.parsed.emplace(location(file), std::move(assembly)).first;
        }
        return known->second ? &*known->second : nullptr;
    }

    std::vector<const xna::Assembly*> with_references(std::vector<std::string> names,
                                                      std::vector<std::string>& places) const {
        std::vector<const xna::Assembly*> found;
        std::set<std::string> seen;
        for (std::size_t i = 0; i < names.size(); ++i) {
            const auto files = candidates_.find(lower_case(names[i]));
            if (files == candidates_.end() || !is_games_own(stem_of(files->second[0].name)) ||
                !seen.insert(files->first).second)
                continue;
            // .NET Core has a native .exe beside the .dll of its name.
            const auto file = std::ranges::find_if(
                files->second, [&](const FoundFile& one) { return parsed(one) != nullptr; });
            if (file == files->second.end()) continue;
            places.push_back(location(*file));
            std::ranges::copy(found.emplace_back(parsed(*file))->references, std::back_inserter(names));
        }
        return found;
    }

    const GameState& game_;
    const std::scoped_lock<std::recursive_mutex> lock_;
    const AssemblyCache& cache_;
    /// By their names in lower case, without extension.
    std::map<std::string, std::vector<FoundFile>> candidates_;
};

}  // namespace

xna::GameTypes types_for(const Target& target) {
    return xna::with_further_types(target.game.options().types,
                                   [named = Target{target.name, {}, target.name_in_game, target.game}](
                                       const std::vector<std::string>& assemblies) {
                                       return AssemblySearch(named).types_in(assemblies);
                                   });
}

}  // namespace urtext::formats

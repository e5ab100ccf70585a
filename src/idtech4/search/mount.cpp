#include "idtech4/search/mount.hpp"

#include <algorithm>
#include <map>

#include "core/failure.hpp"
#include "files/names.hpp"
#include "files/packs.hpp"
#include "idtech4/search/pure.hpp"

namespace urtext::idtech4 {
namespace {

namespace fs = std::filesystem;

const Archive::Member* member_named(const Archive& archive, std::string_view name) {
    const auto members = archive.members();
    const auto found = std::ranges::find_if(
        members, [&](const auto& member) { return equal_without_case(member.name, name); });
    return found == members.end() ? nullptr : &*found;
}

std::string pk4_order(const fs::directory_entry& entry) {
    std::error_code unreadable;
    const bool is_pk4 = ends_without_case(entry.path().native(), ".pk4") && !entry.is_directory(unreadable);
    return is_pk4 ? lower_case(entry.path().filename().native()) : std::string();
}

class Mounter {
public:
    explicit Mounter(const MountOptions& options) : options_(options), wanted_(options.addons) {
        wanted_.insert(wanted_.end(), options.pure_checksums.begin(), options.pure_checksums.end());
    }

    void add(const fs::path& path) {
        std::error_code no_folder;
        if (!fs::is_directory(path, no_folder)) {
            add_archive(path, unwrap(Archive::open(path)));
            wanted_.push_back(pk4_checksum(*sources_.back().archive));
            return;
        }
        sources_.push_back({.path = path, .ignores_case = true});
        for (const fs::path& pk4 : packs_in_search_order(path, pk4_order)) {
            if (Result<Archive> archive = Archive::open(pk4); !archive) {
                warnings_.push_back(as_warning(archive.error(), "; this pk4 is passed over"));
            } else if (!member_named(*archive, "binary.conf")) {
                add_archive(pk4, std::move(*archive));
            }
        }
    }

    SearchPath finish() {
        choose_addons();
        if (options_.pure_checksums.empty()) return SearchPath(std::move(sources_), std::move(warnings_));
        const Dialect dialect = options_.dialect ? *options_.dialect : dialect_of(SearchPath(sources_));
        std::vector<Source> pure =
            restrict_to_pure(std::move(sources_), options_.pure_checksums, dialect, warnings_);
        return SearchPath(std::move(pure), std::move(warnings_));
    }

private:
    struct FoundAddon {
        const Archive* archive;
        std::vector<std::int32_t> dependencies;
        bool is_wanted = false;
    };

    void add_archive(const fs::path& path, Archive archive) {
        const Source& source =
            sources_.emplace_back(Source{path, std::make_shared<const Archive>(std::move(archive))});
        const Archive::Member* settings = member_named(*source.archive, "addon.conf");
        if (!settings) return;
        const Result<Addon> addon = source.archive->read(*settings).and_then([&](const Blob& text) {
            return parse_addon(text.bytes(), fmt::format("{}(addon.conf)", path.native()));
        });
        if (!addon) warnings_.push_back(as_warning(addon.error()));
        addons_.emplace(
            pk4_checksum(*source.archive),
            FoundAddon{source.archive.get(), addon ? addon->dependencies : std::vector<std::int32_t>()});
    }

    void want(std::int32_t checksum) {
        for (auto [addon, end] = addons_.equal_range(checksum); addon != end; ++addon) {
            if (std::exchange(addon->second.is_wanted, true)) continue;
            for (const std::int32_t dependency : addon->second.dependencies) {
                require(dependency,
                        fmt::format("the addon {:#010x} depends on", static_cast<std::uint32_t>(checksum)));
                wanted_.push_back(dependency);
            }
        }
    }

    void require(std::int32_t checksum, std::string_view reason) {
        if (present_.empty()) {
            for (const Source& source : sources_) {
                if (source.archive) present_.insert(pk4_checksum(*source.archive));
            }
        }
        if (present_.contains(checksum)) return;
        warnings_.push_back({{},
                             fmt::format("no pk4 has the checksum {:#010x} that {}",
                                         static_cast<std::uint32_t>(checksum), reason)});
    }

    void choose_addons() {
        for (const std::int32_t checksum : options_.addons) require(checksum, "was asked for as an addon");
        for (const auto& [checksum, addon] : addons_) {
            if (options_.all_addons) wanted_.push_back(checksum);
        }
        while (!wanted_.empty()) {
            const std::int32_t checksum = wanted_.back();
            wanted_.pop_back();
            want(checksum);
        }
        for (const auto& [checksum, addon] : addons_) {
            if (addon.is_wanted) continue;
            const auto source = std::ranges::find(sources_, addon.archive,
                                                  [](const Source& any) { return any.archive.get(); });
            warnings_.push_back(
                {Place{source->path}, fmt::format("this addon, {:#010x}, {}",
                                                  static_cast<std::uint32_t>(checksum), unwanted_addon)});
            sources_.erase(source);
        }
    }

    const MountOptions& options_;
    std::vector<Source> sources_;
    Warnings warnings_;
    std::multimap<std::int32_t, FoundAddon> addons_;
    std::vector<std::int32_t> wanted_;
    std::set<std::int32_t> present_;
};

}  // namespace

Result<SearchPath> mount(std::span<const fs::path> paths, const MountOptions& options) {
    return guarded({}, [&] {
        Mounter mounter(options);
        for (std::size_t i = paths.size(); i-- > 0;) mounter.add(paths[i]);
        return mounter.finish();
    });
}

Dialect dialect_of(const SearchPath& files) {
    const auto is_quake4_base = [](const Source& source) {
        std::error_code error;
        const fs::path folder =
            fs::weakly_canonical(source.archive ? source.path.parent_path() : source.path, error);
        return equal_without_case(folder.filename().native(), "q4base");
    };
    const bool is_quake4 = std::ranges::any_of(files.sources(), is_quake4_base) ||
                           !files.list("guides/*.guide").empty() ||
                           !files.list("materials/types/*.mtt").empty();
    return is_quake4 ? Dialect::quake4 : Dialect::doom3;
}

std::optional<Warning> missed_on_linux(const FoundFile& file) {
    const std::string folder = file.name.substr(0, file.name.rfind('/') + 1);
    if (file.member != nullptr || folder == lower_case(folder)) return std::nullopt;
    return Warning{
        Place{location(file)},
        fmt::format("on Linux the engine misses this file; rename its folder to {}", lower_case(folder))};
}

}  // namespace urtext::idtech4

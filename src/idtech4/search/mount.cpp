#include "idtech4/search/mount.hpp"

#include <algorithm>
#include <map>

#include "core/failure.hpp"
#include "files/names.hpp"
#include "files/nested_sources.hpp"
#include "files/packs.hpp"
#include "idtech4/search/containers.hpp"
#include "idtech4/search/pure.hpp"
#include "urtext/core/text.hpp"

namespace urtext::idtech4 {
namespace {

const Archive::Member* member_named(const Archive& archive, std::string_view name) {
    const auto members = archive.members();
    const auto* const found = std::ranges::find_if(
        members, [&](const auto& member) { return equal_without_case(member.name, name); });
    return found == members.end() ? nullptr : found;
}

std::string pk4_order(std::string_view name, bool is_folder) {
    return ends_without_case(name, ".pk4") && !is_folder ? lower_case(name) : std::string();
}

class Mounter {
public:
    explicit Mounter(const MountOptions& options) : options_(options), wanted_(options.addons) {
        wanted_.insert(wanted_.end(), options.pure_checksums.begin(), options.pure_checksums.end());
    }

    void add(const SourcePtr& source) {
        if (source->archive()) {
            wanted_.push_back(pk4_checksum(*source->archive()));
            return add_archive(source);
        }
        mounts_.push_back({.source = source, .ignores_case = true});
        for (const SourcePtr& pk4 : open_packs(source, pk4_order, warnings_)) {
            if (!member_named(*pk4->archive(), "binary.conf")) add_archive(pk4);
        }
        for (const SourcePtr& container : open_containers(source, warnings_))
            containers_.push_back({.source = container, .ignores_case = true});
    }

    SearchPath finish() {
        choose_addons();
        std::ranges::move(containers_, std::back_inserter(mounts_));
        if (options_.pure_checksums.empty()) return SearchPath(std::move(mounts_), std::move(warnings_));
        const Dialect dialect = options_.dialect ? *options_.dialect : dialect_of(SearchPath(mounts_));
        std::vector<Mount> pure =
            restrict_to_pure(std::move(mounts_), options_.pure_checksums, dialect, warnings_);
        return SearchPath(std::move(pure), std::move(warnings_));
    }

private:
    struct FoundAddon {
        SourcePtr source;
        std::vector<std::int32_t> dependencies;
        bool is_wanted = false;
    };

    void add_archive(const SourcePtr& source) {
        mounts_.push_back({source});
        const Archive& archive = *source->archive();
        const Archive::Member* settings = member_named(archive, "addon.conf");
        if (!settings) return;
        const Result<Addon> addon = archive.read(*settings).and_then(
            [&](const Blob& text) { return parse_addon(text.bytes(), source->location("addon.conf")); });
        if (!addon) warnings_.push_back(as_warning(addon.error(), Code::broken_file, "addon.conf"));
        addons_.emplace(pk4_checksum(archive),
                        FoundAddon{source, addon ? addon->dependencies : std::vector<std::int32_t>()});
    }

    void want(std::int32_t checksum) {
        for (auto [addon, end] = addons_.equal_range(checksum); addon != end; ++addon) {
            if (std::exchange(addon->second.is_wanted, true)) continue;
            for (const std::int32_t dependency : addon->second.dependencies) {
                require(dependency, fmt::format("the addon {} depends on", checksum_text(checksum)));
                wanted_.push_back(dependency);
            }
        }
    }

    void require(std::int32_t checksum, std::string_view reason) {
        if (present_.empty()) {
            for (const Mount& mount : mounts_) {
                if (const Archive* const pk4 = mount.source->archive()) present_.insert(pk4_checksum(*pk4));
            }
        }
        if (!present_.contains(checksum))
            warnings_.push_back(missing_pk4(checksum, fmt::format("that {}", reason)));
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
            warnings_.push_back({Place{addon.source->name()},
                                 fmt::format("this addon, {}, is searched only when it is asked for",
                                             checksum_text(checksum)),
                                 Code::addon_not_searched, addon.source->name()});
            mounts_.erase(std::ranges::find(mounts_, addon.source, &Mount::source));
        }
    }

    const MountOptions& options_;
    std::vector<Mount> mounts_;
    std::vector<Mount> containers_;  // They come after the files of every folder.
    Warnings warnings_;
    std::multimap<std::int32_t, FoundAddon> addons_;
    std::vector<std::int32_t> wanted_;
    std::set<std::int32_t> present_;
};

}  // namespace

Result<SearchPath> mount(const std::vector<SourcePtr>& sources, const MountOptions& options) {
    return guarded({}, [&] {
        Mounter mounter(options);
        for (std::size_t i = sources.size(); i-- > 0;) mounter.add(sources[i]);
        return mounter.finish();
    });
}

Result<SearchPath> mount(std::span<const std::filesystem::path> paths, const MountOptions& options) {
    return open_sources(paths).and_then([&](const auto& sources) { return mount(sources, options); });
}

std::optional<Warning> missed_on_linux(const FoundFile& file) {
    const std::string folder(folders_of(file.name));
    if (file.member != nullptr || folder == lower_case(folder)) return std::nullopt;
    return Warning{
        Place{location(file)},
        fmt::format("on Linux the engine misses this file; rename its folder to {}", lower_case(folder)),
        Code::capital_folder, file.name};
}

}  // namespace urtext::idtech4

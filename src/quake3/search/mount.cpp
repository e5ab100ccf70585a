#include <algorithm>
#include <array>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "files/names.hpp"
#include "files/packs.hpp"
#include "urtext/quake3/pk3.hpp"

namespace urtext::quake3 {
namespace {

// A downloaded pk3 must not be able to change a player's settings.
bool pk3_serves(std::string_view name) {
    return name != "autoexec.cfg" && name != "q3config.cfg";
}

bool pure_folder_serves(std::string_view name) {
    constexpr std::array extensions{".cfg", ".menu", ".game", ".dat", ".dm_66", ".dm_67", ".dm_68", ".dm_71"};
    return std::ranges::any_of(extensions, [&](const char* extension) { return name.ends_with(extension); });
}

// Upper case, not lower: it decides whether "_" sorts before or after the letters.
std::string order_key(std::string_view name, bool is_folder) {
    std::string key = ends_without_case(name, is_folder ? ".pk3dir" : ".pk3") ? fold_name(name) : "";
    for (char& c : key) c = to_upper(c);
    return key;
}

std::vector<Mount> restrict_to_pure(std::vector<Mount> mounts, std::span<const std::int32_t> checksums,
                                    Warnings& warnings) {
    std::vector<std::optional<std::int32_t>> unplaced;
    unplaced.reserve(mounts.size());
    for (const Mount& mount : mounts) {
        const Archive* const pk3 = mount.source->archive();
        unplaced.push_back(pk3 ? std::optional(pk3_checksum(*pk3)) : std::nullopt);
    }
    std::vector<Mount> allowed;
    for (const std::int32_t checksum : checksums) {
        const auto match = std::ranges::find(unplaced, checksum);
        if (match == unplaced.end()) {
            warnings.push_back({{},
                                fmt::format("no pk3 has the checksum {} of the pure list", checksum),
                                Code::missing_archive,
                                std::to_string(checksum)});
            continue;
        }
        allowed.push_back(mounts[match - unplaced.begin()]);
        match->reset();
    }
    for (std::size_t i = 0; i < mounts.size(); ++i) {
        const bool second_copy = unplaced[i] && std::ranges::count(checksums, *unplaced[i]) > 0;
        if (mounts[i].source->archive() == nullptr || second_copy) allowed.push_back(std::move(mounts[i]));
    }
    return allowed;
}

}  // namespace

Result<SearchPath> mount(const std::vector<SourcePtr>& sources, const MountOptions& options) {
    return guarded({}, [&] {
        const bool pure = !options.pure_checksums.empty();
        std::vector<Mount> mounts;
        Warnings warnings;
        for (std::size_t i = sources.size(); i-- > 0;) {
            mounts.push_back({sources[i], sources[i]->archive() ? pk3_serves : nullptr});
            if (sources[i]->archive()) continue;
            if (pure) mounts.back().serves = pure_folder_serves;
            for (const SourcePtr& pack : open_packs(sources[i], order_key, warnings)) {
                if (pack->archive() != nullptr || !pure)
                    mounts.push_back({pack, pack->archive() ? pk3_serves : nullptr});
            }
        }
        if (pure) mounts = restrict_to_pure(std::move(mounts), options.pure_checksums, warnings);
        return SearchPath(std::move(mounts), std::move(warnings));
    });
}

Result<SearchPath> mount(std::span<const std::filesystem::path> paths, const MountOptions& options) {
    return open_sources(paths).and_then([&](const auto& sources) { return mount(sources, options); });
}

}  // namespace urtext::quake3

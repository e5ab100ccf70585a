#include <algorithm>
#include <array>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "files/names.hpp"
#include "files/packs.hpp"
#include "urtext/quake3/pk3.hpp"

namespace urtext::quake3 {
namespace {

namespace fs = std::filesystem;

// A downloaded pk3 must not be able to change a player's settings.
bool pk3_serves(std::string_view name) {
    return name != "autoexec.cfg" && name != "q3config.cfg";
}

bool pure_folder_serves(std::string_view name) {
    constexpr std::array extensions{".cfg", ".menu", ".game", ".dat", ".dm_66", ".dm_67", ".dm_68", ".dm_71"};
    return std::ranges::any_of(extensions, [&](const char* extension) { return name.ends_with(extension); });
}

Source open_pk3(const fs::path& path) {
    return {path, std::make_shared<const Archive>(unwrap(Archive::open(path))), pk3_serves};
}

// Upper case, not lower: it decides whether "_" sorts before or after the letters.
std::string order_key(const fs::directory_entry& entry) {
    std::error_code unreadable;
    if (!ends_without_case(entry.path().native(), entry.is_directory(unreadable) ? ".pk3dir" : ".pk3"))
        return {};
    std::string key = fold_name(entry.path().filename().native());
    for (char& c : key) c = to_upper(c);
    return key;
}

void add_folder(const fs::path& folder, bool pure, std::vector<Source>& sources, Warnings& warnings) {
    sources.push_back({folder});
    if (pure) sources.back().serves = pure_folder_serves;
    for (const fs::path& pack : packs_in_search_order(folder, order_key)) {
        if (!ends_without_case(pack.native(), ".pk3")) {
            if (!pure) sources.push_back({pack});
        } else if (Result<Source> pk3 = guarded(pack.native(), [&] { return open_pk3(pack); })) {
            sources.push_back(std::move(*pk3));
        } else {
            warnings.push_back(as_warning(pk3.error(), "; this pk3 is passed over"));
        }
    }
}

std::vector<Source> restrict_to_pure(std::vector<Source> sources, std::span<const std::int32_t> checksums,
                                     Warnings& warnings) {
    std::vector<std::optional<std::int32_t>> unplaced;
    unplaced.reserve(sources.size());
    for (const Source& source : sources) {
        unplaced.push_back(source.archive ? std::optional(pk3_checksum(*source.archive)) : std::nullopt);
    }
    std::vector<Source> allowed;
    for (const std::int32_t checksum : checksums) {
        const auto match = std::ranges::find(unplaced, checksum);
        if (match == unplaced.end()) {
            warnings.push_back({{}, fmt::format("no pk3 has the checksum {} of the pure list", checksum)});
            continue;
        }
        allowed.push_back(sources[match - unplaced.begin()]);
        match->reset();
    }
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const bool second_copy = unplaced[i] && std::ranges::count(checksums, *unplaced[i]) > 0;
        if (!sources[i].archive || second_copy) allowed.push_back(std::move(sources[i]));
    }
    return allowed;
}

}  // namespace

Result<SearchPath> mount(std::span<const fs::path> paths, const MountOptions& options) {
    return guarded({}, [&] {
        const bool pure = !options.pure_checksums.empty();
        std::vector<Source> sources;
        Warnings warnings;
        for (std::size_t i = paths.size(); i-- > 0;) {
            std::error_code no_folder;
            if (fs::is_directory(paths[i], no_folder)) {
                add_folder(paths[i], pure, sources, warnings);
            } else {
                sources.push_back(open_pk3(paths[i]));
            }
        }
        if (pure) sources = restrict_to_pure(std::move(sources), options.pure_checksums, warnings);
        return SearchPath(std::move(sources), std::move(warnings));
    });
}

}  // namespace urtext::quake3

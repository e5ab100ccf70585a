// How Doom 3 and Quake 4 find their files, and what a pure server asks of its clients. Results own all that
// they hold, and any thread may call these.
#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "urtext/core/error.hpp"
#include "urtext/files/search_path.hpp"
#include "urtext/idtech4/dialects.hpp"

namespace urtext::idtech4 {

struct MountOptions {
    /// Checksums of the addons to search. Those that they depend on are searched too.
    std::vector<std::int32_t> addons = {};
    bool all_addons = false;  ///< fs_searchAddons.
    /// A pure server's list. If it is not empty, search as that server's client does: these pk4s in this
    /// order, then those that are never pure, and of the loose files only settings, saves and the like.
    std::vector<std::int32_t> pure_checksums = {};
    /// It decides what is never pure. By default, as dialect_of() says.
    std::optional<Dialect> dialect = {};
};

/// Mounts game folders and single pk4s; a later one wins, so give "base" before a mod.
///
/// In a folder, loose files come first, then pk4s in descending order of name. Case is ignored everywhere, as
/// on Windows. A pk4 in a folder is skipped with a warning if it is broken or is an addon that was not asked
/// for, and silently if it holds game libraries. One that the system refuses to read is an error.
/// The .resources containers of all the folders come last.
[[nodiscard]] Result<SearchPath> mount(const std::vector<SourcePtr>& sources,
                                       const MountOptions& options = {});
/// The same for folders and archives on disk.
[[nodiscard]] Result<SearchPath> mount(std::span<const std::filesystem::path> paths,
                                       const MountOptions& options = {});

/// Quake 4's if a folder is named "q4base", or there are guides or material types.
Dialect dialect_of(const SearchPath& files);

/// The archive's identity on the network. It depends on the CRCs of the members and their order, not on
/// names.
std::int32_t pk4_checksum(const Archive& pk4);

/// What an addon.conf says.
struct Addon {
    struct MapDefinition {
        std::string path;
        Keys keys;
    };

    std::vector<std::int32_t> dependencies;
    std::vector<MapDefinition> maps;
};

/// `name` is for messages.
[[nodiscard]] Result<Addon> parse_addon(Bytes bytes, std::string_view name = {});

/// A pure server's list, given the sources that it has read files from. Fails if it is too long to send.
[[nodiscard]] Result<std::vector<std::int32_t>> pure_list(const SearchPath& files, Dialect dialect,
                                                          const std::set<SourcePtr>& read_from = {});

}  // namespace urtext::idtech4

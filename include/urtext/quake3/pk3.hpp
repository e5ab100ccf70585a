// How Quake 3 finds its files, and how a pure server makes sure that clients have the same ones. Results own
// all that they hold, and any thread may call the functions.
#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/core/error.hpp"
#include "urtext/files/search_path.hpp"

namespace urtext::quake3 {

struct MountOptions {
    /// A pure server's sv_paks. If it is not empty, search as that server's client does: only pk3s with these
    /// checksums, in this order, and of the loose files only settings, menus and demos.
    std::vector<std::int32_t> pure_checksums = {};
};

/// Mounts game folders and single pk3s; a later one wins. The engine's own order is therefore: the base game
/// installed, the base game at home, the mod installed, the mod at home.
///
/// In a folder, loose files come first, then pk3s and pk3dirs in descending order of name. A broken pk3 there
/// is skipped with a warning, as in the engine. One that the system refuses to read is an error.
[[nodiscard]] Result<SearchPath> mount(const std::vector<SourcePtr>& sources,
                                       const MountOptions& options = {});
/// The same for folders and archives on disk.
[[nodiscard]] Result<SearchPath> mount(std::span<const std::filesystem::path> paths,
                                       const MountOptions& options = {});

/// Depends on the CRCs of the members and on their order, not on their names.
std::int32_t pk3_checksum(const Archive& pk3);
/// The pk3's checksum, salted with the checksum `feed` that a server picks for each map.
std::int32_t pure_checksum(const Archive& pk3, std::int32_t feed);

/// Two matching lists as the engine spells them: checksums, each followed by a space, and names between
/// spaces.
struct PakList {
    std::string checksums;
    std::string names;
};

/// sv_paks and sv_pakNames.
PakList loaded_paks(const SearchPath& files);

/// Records which pk3s a game has read from. For one thread at a time.
class PakReferences {
public:
    explicit PakReferences(SearchPath files) : files_(std::move(files)) {}

    /// Call for each file opened. `file` must come from this search path.
    void note_opened(const FoundFile& file);

    /// sv_referencedPaks and sv_referencedPakNames: what a client has to download. That includes every pk3
    /// whose folder's name does not begin with `base_game`, such as "baseoa".
    PakList referenced_paks(std::string_view base_game) const;
    /// What a client sends a pure server to prove what it has loaded.
    std::string pure_proof(std::int32_t feed) const;

private:
    SearchPath files_;
    std::set<const Source*> referenced_;
    std::set<const Source*> gave_cgame_;
    std::set<const Source*> gave_ui_;
};

}  // namespace urtext::quake3

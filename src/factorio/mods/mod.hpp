#pragma once

#include <filesystem>

#include "factorio/mods/mod_info.hpp"
#include "urtext/files/source.hpp"

namespace urtext::factorio {

/// A mod's folder or archive. Its functions throw a Failure.
class ModFiles {
public:
    /// Nothing if `path` is neither a folder nor a zip archive with an info.json.
    static std::optional<ModFiles> open(const std::filesystem::path& path, const FileObserver& on_use);

    /// Nothing if there is no such file. A name that would lead out of the mod is an error.
    std::optional<Blob> read(const std::string& name) const;
    bool has(const std::string& name) const;
    std::string location(const std::string& name) const { return source_->location(top_ + name); }

private:
    SourcePtr source_;
    std::string top_;               ///< In an archive, its one folder with a slash.
    std::filesystem::path folder_;  ///< Empty for an archive.
};

struct Mod {
    ModInfo info;
    ModFiles files;
    /// It is the game's own, from a copy without pictures and sounds, such as the public repository.
    bool lacks_media = false;
};

}  // namespace urtext::factorio

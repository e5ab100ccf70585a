#pragma once

#include <mutex>
#include <set>
#include <unordered_map>

#include "urtext/files/search_path.hpp"

namespace urtext {

/// The files of a source that is no archive. Any number of threads may use it.
class LooseFolder {
public:
    explicit LooseFolder(const Mount& mount) : mount_(mount), source_(*mount.source) {}

    const Mount& mount() const { return mount_; }

    /// By the mount's own rule for case. Both throw a Failure if the source cannot tell.
    std::optional<FoundFile> find(std::string_view request) const;
    /// Looks only along the request's own path, so that a miss does not cost a walk of the whole folder.
    std::optional<FoundFile> find_in_any_case(std::string_view request) const;

    /// Sorted by name: the `wanted` ones among those whose folded names start with `prefix`, but for the
    /// sources that are named in `mounted`. Links are followed, but no folder is entered from within itself.
    Listing list(std::string_view prefix, const std::function<bool(std::string_view)>& wanted,
                 const std::set<std::string>& mounted) const;

private:
    struct Spellings {
        std::optional<Stamp> stamp;
        std::unordered_map<std::string, std::set<std::string>> by_folded_name;
    };

    std::shared_ptr<const Spellings> spellings_in(const std::string& folder) const;
    std::optional<FoundFile> find_as_spelled(std::string name) const;
    FoundFile with_own_spelling(FoundFile file) const;
    std::optional<FoundFile> descend(const std::string& folder, std::string_view rest) const;

    const Mount& mount_;
    const Source& source_;
    mutable std::mutex mutex_;
    mutable std::unordered_map<std::string, std::shared_ptr<const Spellings>> spellings_;
};

/// For a name that a folder lists, but that is neither a file nor a folder.
Warning not_a_file(const Source& source, const std::string& name, bool exists);

}  // namespace urtext

#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <unordered_map>

#include "urtext/files/search_path.hpp"

namespace urtext {

/// The files of one folder source. Any number of threads may use it.
class LooseFolder {
public:
    explicit LooseFolder(const Source& source) : source_(source) {}

    const Source& source() const { return source_; }

    /// By the source's own rule for case.
    std::optional<FoundFile> find(std::string_view request) const;
    /// Looks only along the request's own path, so that a miss does not cost a walk of the whole folder.
    std::optional<FoundFile> find_in_any_case(std::string_view request) const;

    /// Sorted by name: at least those whose folded names start with `prefix`, but for `unlisted` in the
    /// folder's top. Links are followed, but no folder is entered from within itself.
    std::vector<FoundFile> list(std::string_view prefix,
                                const std::set<std::filesystem::path>& unlisted) const;

private:
    struct Listing {
        std::filesystem::file_time_type changed;
        std::unordered_map<std::string, std::set<std::string>> spellings;
    };

    std::shared_ptr<const Listing> listing_of(const std::filesystem::path& folder) const;
    std::optional<FoundFile> find_as_spelled(std::string name) const;
    std::optional<FoundFile> descend(const std::string& found, std::string_view rest) const;

    const Source& source_;
    mutable std::mutex mutex_;
    mutable std::unordered_map<std::string, std::shared_ptr<const Listing>> listings_;
};

}  // namespace urtext

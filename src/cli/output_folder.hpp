#pragma once

#include <set>
#include <shared_mutex>

#include "cli/options.hpp"

namespace urtext::cli {

/// The option of each verb that fills a folder.
Argument overwrite_argument(bool& overwrites);

/// Where files go whose names the user did not choose. One that exists is replaced only by equal content, or
/// if `overwrites` is set and it is no input.
class OutputFolder {
public:
    OutputFolder(std::filesystem::path folder, bool overwrites);

    /// Whether no name that was claimed is the same but for case, or is its folder, or lies in it.
    bool is_free(std::string_view name) const;
    /// Gives the path for a name that is free. For one thread at a time.
    [[nodiscard]] Result<std::filesystem::path> claim(std::string_view name);
    /// For any thread.
    [[nodiscard]] Result<void> write(const std::filesystem::path& path, Bytes content) const;

private:
    std::filesystem::path folder_;
    bool overwrites_;
    std::set<std::string> claimed_;
    // An interrupt waits for the files that are being written, so that no temporary one stays.
    mutable std::shared_mutex writers_;
    OnInterrupt on_interrupt_{[this] { writers_.lock(); }};
};

}  // namespace urtext::cli

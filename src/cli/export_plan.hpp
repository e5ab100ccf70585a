#pragma once

#include <filesystem>
#include <functional>

#include "cli/common.hpp"

namespace urtext::cli {

struct ExportJob {
    std::function<Result<Target>()> open;
    std::string stem;  ///< Where its files go in the output folder, before their suffixes.
};

struct ExportPlan {
    std::vector<ExportJob> jobs;  ///< No two have one stem.
    std::vector<Error> failures;
    std::vector<Source> originals;  ///< Folders whose files no output may replace.
    bool is_one_file = false;
};

/// A target is a file, a folder, or in a game a name, a folder or a glob.
ExportPlan plan_export(const Game& game, const GameOptions& options, const std::vector<std::string>& targets);

}  // namespace urtext::cli

#pragma once

#include <filesystem>
#include <functional>

#include "cli/common.hpp"

namespace urtext::cli {

struct ExportJob {
    std::function<Result<Target>()> open;
    std::string name;       ///< Within the output folder.
    std::string stem = {};  ///< What its files' suffixes follow: the name, mostly without its extension.
};

struct ExportPlan {
    std::vector<ExportJob> jobs;  ///< No two have one stem.
    std::vector<Error> failures;
    bool is_one_file = false;
};

/// A target is a file, a folder, or in a game a name, a folder or a glob.
ExportPlan plan_export(const Game& game, const GameOptions& options, const std::vector<std::string>& targets);

}  // namespace urtext::cli

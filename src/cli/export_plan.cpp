#include "cli/export_plan.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "urtext/formats/export.hpp"

namespace urtext::cli {
namespace {

namespace fs = std::filesystem;

bool add_matches(const Game& game, const std::string& glob, ExportPlan& plan) {
    const std::size_t before = plan.jobs.size();
    for (const FoundFile& file : exportable_files(game.files(), glob))
        plan.jobs.push_back({[game, file] { return game.open(file); }, file.name});
    return plan.jobs.size() > before;
}

void add_folder(const std::string& path, const GameOptions& options, ExportPlan& plan) {
    const Result<Game> folder = Game::mount(std::array{fs::path(path)}, options);
    if (!folder) return plan.failures.push_back(folder.error());
    if (!add_matches(*folder, "*", plan))
        plan.failures.push_back(
            {ErrorCode::not_found, Place{path}, "the folder holds nothing that can be exported"});
}

// A stem keeps its extension only where another would otherwise be the same: Tests.xsb and Tests.xwb.
void shorten_stems(std::vector<ExportJob>& jobs) {
    const auto shortened = [](const ExportJob& job) {
        return fs::path(job.name).replace_extension().string();
    };
    std::map<std::string, int> uses;
    std::map<std::string, int> whole_uses;
    for (const ExportJob& job : jobs) {
        ++uses[shortened(job)];
        if (++whole_uses[job.name] > 1)
            throw UsageError(
                fmt::format("two targets are named {}; export them into different folders", job.name));
    }
    for (ExportJob& job : jobs)
        job.stem =
            uses[shortened(job)] == 1 && !whole_uses.contains(shortened(job)) ? shortened(job) : job.name;
}

}  // namespace

ExportPlan plan_export(const Game& game, const GameOptions& options,
                       const std::vector<std::string>& targets) {
    ExportPlan plan;
    for (const std::string& target : targets) {
        std::error_code absent;
        const bool is_spelled_as_path = target.starts_with('/') || target.starts_with('.');
        const Result<FoundFile> in_game = game.find(target);
        plan.is_one_file = false;
        if (in_game && !is_spelled_as_path) {
            plan.jobs.push_back({[game, file = *in_game] { return game.open(file); }, in_game->name});
            plan.is_one_file = targets.size() == 1;
        } else if (!is_spelled_as_path && add_matches(game, target, plan)) {
            continue;
        } else if (fs::is_directory(target, absent)) {
            add_folder(target, options, plan);
        } else {
            plan.jobs.push_back(
                {[game, target] { return open_argument(game, target); }, fs::path(target).filename()});
            plan.is_one_file = targets.size() == 1;
        }
    }
    shorten_stems(plan.jobs);
    return plan;
}

}  // namespace urtext::cli

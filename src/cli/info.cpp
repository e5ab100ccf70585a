#include <memory>

#include "cli/common.hpp"
#include "urtext/core/jobs.hpp"
#include "urtext/formats/summary.hpp"

namespace urtext::cli {
namespace {

struct InfoOptions : Common {
    std::vector<std::string> targets;
};

Result<Summary> summarise_target(const Game& game, const std::filesystem::path& target,
                                 const GameOptions& options) {
    std::error_code no_folder;
    if (!std::filesystem::is_directory(target, no_folder) || game.find(target.native())) {
        return game.open(target.native()).and_then(summary_of);
    }
    return Game::mount({&target, 1}, options).map([&](const Game& folder) {
        Summary summary{folder.summary(), folder.files().warnings()};
        summary.fields.insert(summary.fields.begin(), {{"file", target.string()}, {"format", "game"}});
        return summary;
    });
}

Status run_info(const InfoOptions& options) {
    if (options.targets.empty() && options.games.empty()) throw UsageError("TARGET is required");
    const Game game = options.mount();
    const GameOptions game_options = options.game_options();

    std::vector<Result<Summary>> summaries(options.targets.size());
    parallel_for(summaries.size(), options.jobs, [&](std::size_t i) {
        summaries[i] = summarise_target(game, options.targets[i], game_options);
    });
    if (summaries.empty()) summaries.emplace_back(Summary{game.summary()});

    std::vector<Error> failures;
    std::vector<Record> records;
    for (Result<Summary>& summary : summaries) {
        if (!summary) {
            failures.push_back(summary.error());
            continue;
        }
        print_warnings(summary->warnings);
        records.push_back(std::move(summary->fields));
    }
    if (!records.empty()) options.print(records, options.inputs(game, options.targets));
    return report_failures(failures, summaries.size());
}

}  // namespace

Verb info_verb() {
    const auto options = std::make_shared<InfoOptions>();
    return {
        "info", "Summarise files, or a whole game", "urtext info --game baseoa oa_dm1 --json",
        options->with({{"TARGET", "", "A file, a game folder, or with --game a name or a level in the game",
                        &options->targets}}),
        [options] { return run_info(*options); }};
}

}  // namespace urtext::cli

#include <memory>

#include "cli/batch.hpp"
#include "cli/common.hpp"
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
        return open_argument(game, target).and_then(summary_of);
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

    if (options.targets.empty()) {
        options.print({game.summary()});
        return Status::success;
    }

    Output output(options.output);
    std::vector<Error> failures;
    run_batch("files", options.targets.size(), options.jobs, [&](std::size_t i) -> Delivery {
        return [&, i, summary = summarise_target(game, options.targets[i], game_options)] {
            if (!summary) return failures.push_back(summary.error());
            print_warnings(summary->warnings);
            options.print(summary->fields, i == failures.size(), output);
        };
    });
    if (failures.size() < options.targets.size()) output.finish();
    return report_failures(failures, options.targets.size());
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

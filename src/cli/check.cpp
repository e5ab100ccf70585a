#include "urtext/check/check.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/batch.hpp"
#include "cli/console.hpp"
#include "cli/findings_text.hpp"
#include "cli/options.hpp"
#include "platform/platform.hpp"
#include "urtext/core/text.hpp"
#include "urtext/files/disk.hpp"
#include "urtext/formats/records.hpp"

namespace urtext::cli {
namespace {

struct CheckOptions : Common {
    std::vector<std::string> targets;
    bool lists_all = false;
    bool lists_needs = false;
    std::string pack;
    bool packs_all = false;
    std::vector<std::string> only, ignored;
    std::string baseline;
};

/// What --only, --ignore and --baseline leave. It is made first, so that a mistake in them shows at once.
class FindingFilter {
public:
    explicit FindingFilter(const CheckOptions& options)
        : only_(codes_in("--only", options.only)),
          ignored_(codes_in("--ignore", options.ignored)),
          name_(options.baseline) {
        if (name_.empty()) return;
        baseline_ = require(read_file(platform::to_path(name_)));
        std::vector<check::Finding> none;
        apply(none);
    }

    bool asks_for(Code code) const { return only_.contains(code); }

    /// Gives how many were left out.
    std::size_t apply(std::vector<check::Finding>& findings) const {
        const std::size_t unwanted = std::erase_if(findings, [&](const check::Finding& one) {
            return ignored_.contains(one.code) || (!only_.empty() && !only_.contains(one.code));
        });
        return unwanted + (name_.empty() ? 0 : require(check::drop_known(findings, baseline_.text(), name_)));
    }

private:
    static std::set<Code> codes_in(std::string_view option, const std::vector<std::string>& lists) {
        std::set<Code> codes;
        for (const std::string& list : lists) {
            for (const std::string_view word : split_list(list)) {
                const auto row = std::ranges::find(all_codes(), word, &CodeInfo::id);
                if (row == all_codes().end())
                    throw UsageError(fmt::format(
                        R"({}: found "{}", expected a code such as missing_dependency; "To do" ends with each)",
                        option, word));
                codes.insert(static_cast<Code>(row - all_codes().begin()));
            }
        }
        return codes;
    }

    std::set<Code> only_, ignored_;
    std::string name_;
    Blob baseline_;
};

void write_findings(const std::vector<check::Finding>& findings, const CheckOptions& options,
                    Output& output) {
    if (!options.json) return output.write(findings_text(findings, options.lists_all));
    for (const check::Finding& finding : findings) output.write(to_json(to_record(finding)) + '\n');
}

Status run_pack(const CheckOptions& options, const Game& game, std::vector<Dependency>& needs) {
    GameOptions as_mounted = game.options();
    as_mounted.engine = game.engine();
    const bool has_base = options.games.size() > 1 && !options.packs_all;
    const Game base =
        has_base ? require(Game::mount(std::array{platform::to_path(options.games[0])}, as_mounted)) : Game();
    const std::size_t all = needs.size();
    const Blob packed = require(game.pack(needs, &base));
    if (needs.size() < all)
        print_message(fmt::format("{} files are left out, since {} has them; --pack-all includes them",
                                  all - needs.size(), options.games[0]));
    if (std::ranges::none_of(needs, [](const Dependency& need) { return need.file.has_value(); })) {
        print_message("there is nothing to pack");
        return Status::problems;
    }
    Output archive(options.pack);
    archive.write(packed.text());
    archive.finish();
    return Status::success;
}

Status run_needs(const CheckOptions& options) {
    if (options.targets.size() != 1) throw UsageError("--needs and --pack take one level");
    const Game game = options.mount_required();
    std::vector<Dependency> needs = needs_of(game, options.targets[0]);
    Output output(options.output);
    const Status packed = options.pack.empty() ? Status::success : run_pack(options, game, needs);
    for (const Dependency& need : needs) {
        const std::optional<FoundFile>& file = need.file;
        if (options.json || file)
            output.write((options.json ? to_json(to_record(need)) : printable(file->name)) + '\n');
    }
    output.finish();
    return std::max(packed, report_gaps(needs));
}

Status run_check(const CheckOptions& options) {
    if (options.packs_all && options.pack.empty()) throw UsageError("--pack-all goes with --pack");
    if (options.lists_needs || !options.pack.empty()) return run_needs(options);
    if (options.targets.empty() && options.games.empty())
        throw UsageError("name a game folder, an archive or a file");
    const FindingFilter filter(options);
    const Game game = require_usage(Game::mount(options.game_paths(), options.game_options()));
    if (!options.targets.empty()) print_warnings(game.warnings());
    std::vector<Error> failures;
    const std::vector<Resolved> targets = options.resolve(
        game, options.targets, {.folders = true, .patterns = ResolveOptions::Patterns::all}, failures);
    Output output(options.output);

    check::Outcome all;
    std::set<std::string> dialects;
    const auto add = [&](const Result<check::Outcome>& part) {
        if (!part) return failures.push_back(part.error());
        std::ranges::copy(part->findings, std::back_inserter(all.findings));
        all.files += part->files;
        all.levels += part->levels;
        if (!part->dialect.empty()) dialects.insert(part->dialect);
    };
    Progress progress("files");
    check::Options each{.jobs = targets.size() > 1 ? 1 : options.jobs,
                        .lists_each_missing = options.lists_all || filter.asks_for(Code::missing_dependency)};
    if (targets.size() <= 1)
        each.progress = [&](std::size_t done, std::size_t files) { progress.show(done, files); };
    if (options.targets.empty()) add(check::check_game(game, each));
    run_batch("targets", targets.size(), options.jobs, [&](std::size_t i) -> Delivery {
        return [&, part = check::check_resolved(game, targets[i], each)] { add(part); };
    });
    const std::size_t left_out = filter.apply(all.findings);
    write_findings(all.findings, options, output);
    output.finish();
    if (all.files == 0 && all.findings.size() == 1 && all.findings[0].code == Code::nothing_checked &&
        failures.empty()) {
        print_message("nothing was checked; name the game's own folder, or its engine with --engine");
        return Status::problems;
    }
    if (!dialects.empty())
        print_message(fmt::format("judged as {}{}", fmt::join(dialects, " and "),
                                  options.dialect.empty() ? "; --dialect names another program" : ""));
    if (left_out > 0) print_message(fmt::format("findings left out: {}", left_out));
    const auto count = [&](check::Severity severity) {
        return std::ranges::count(all.findings, severity, &check::Finding::severity);
    };
    print_message(fmt::format("files read: {}; levels: {}; errors: {}; warnings: {}; notes: {}", all.files,
                              all.levels, count(check::Severity::error), count(check::Severity::warning),
                              count(check::Severity::note)));
    return std::max(
        count(check::Severity::note) == std::ssize(all.findings) ? Status::success : Status::problems,
        report_failures(failures, options.targets.size()));
}

}  // namespace

Verb check_verb() {
    const auto options = std::make_shared<CheckOptions>();
    return {
        "check", "Find what is broken, missing or hidden in a game, a mod or a file",
        "urtext check --game baseoa mymap.pk3",
        options->with(
            {{"TARGET", "",
              "A folder or an archive, each mounted over --game by itself; or a file, a level or a pattern",
              &options->targets},
             {"--all", "", "List each finding by itself, also what is hidden or missing",
              &options->lists_all},
             {"--only", "CODES", "Report only the findings with these codes", &options->only},
             {"--ignore", "CODES", "Leave out the findings with these codes", &options->ignored},
             {"--baseline", "FILE", "Leave out the findings that an earlier check --json wrote there",
              &options->baseline},
             {"--needs", "", "List the files that the level needs, and check nothing else",
              &options->lists_needs},
             {"--pack", "FILE",
              "Write those files to an archive; with several --game, only those that the first lacks",
              &options->pack, false, Use::output},
             {"--pack-all", "", "With --pack, also the files that the first --game has",
              &options->packs_all}}),
        [options] { return run_check(*options); }};
}

}  // namespace urtext::cli

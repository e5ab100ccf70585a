// urtext factorio search.
#include <atomic>

#include "cli/run_files.hpp"
#include "cli/surface_flags.hpp"
#include "urtext/factorio/search.hpp"

namespace urtext::cli {
namespace {

struct SearchFlags : SurfaceFlags {
    std::string seeds;
    std::vector<std::string> conditions;
    std::string shard = "1/1";
    std::string centre = "0,0";
    std::string stage = "map";
    std::string state;
    bool has_no_fast_stages = false;
    unsigned radius = 256, step = 1, limit = 0;
};

/// False if this shard has no seed.
bool choose_seeds(const SearchFlags& options, factorio::Search& search) {
    const std::string_view range = options.seeds;
    const std::size_t first_end = std::min(range.find_first_of(".-"), range.size());
    const std::size_t last_start =
        first_end == range.size() ? 0 : first_end + (range.substr(first_end).starts_with("..") ? 2 : 1);
    const std::uint32_t first = parse_seed("--seeds", range.substr(0, first_end));
    search.last_seed = parse_seed("--seeds", range.substr(last_start));
    if (first > search.last_seed ||
        (range.find('.') != std::string_view::npos && range.find("..") == std::string_view::npos))
        throw UsageError(fmt::format("--seeds: found \"{}\", expected FIRST..LAST", range));

    const std::size_t slash = options.shard.find('/');
    const std::int64_t index = parse_integer(options.shard.substr(0, slash)).value_or(-1);
    const std::int64_t count =
        slash == std::string::npos ? 0 : parse_integer(options.shard.substr(slash + 1)).value_or(0);
    if (count < 1 || count > UINT32_MAX || index < 0 || index > count)
        throw UsageError(fmt::format(
            "--shard: found \"{}\", expected I/N with I from 1 to N, or from 0 to N - 1", options.shard));
    // Shard N is shard 0, so a scheduler may count from either.
    const std::int64_t start = first + index % count;
    search.first_seed = static_cast<std::uint32_t>(start);
    search.stride = static_cast<std::uint32_t>(count);
    return start <= search.last_seed;
}

/// The hits, as they are written.
class HitLines {
public:
    explicit HitLines(const SearchFlags& options)
        : output_(options.output, Output::Kind::lines), is_json_(options.json) {}

    /// The file may hold the hits of a run that was cut short. Once those are written again, it can go.
    void resume_over(const std::filesystem::path& file) {
        if (Result<Blob> earlier = read_file(file)) earlier_ = earlier->text();
    }

    void write(const factorio::SeedResult& hit) {
        std::string line = std::to_string(hit.seed);
        for (const double value : hit.measured) line += fmt::format("\t{:.9g}", value);
        if (is_json_) line = to_json(to_record(hit));
        line += '\n';
        output_.write(line);
        output_.flush();
        ++count_;
        if (!earlier_) return;
        const bool is_same = earlier_->compare(matched_, line.size(), line) == 0;
        matched_ += line.size();
        if (is_same && matched_ == earlier_->size()) output_.supersede();
        if (!is_same || matched_ == earlier_->size()) earlier_.reset();
    }

    std::uint64_t count() const { return count_; }
    void finish() { output_.finish(); }

private:
    Output output_;
    bool is_json_;
    std::atomic<std::uint64_t> count_ = 0;
    std::optional<std::string> earlier_;
    std::size_t matched_ = 0;
};

std::string rough_time(double seconds) {
    if (seconds < 120) return fmt::format("{:.0f} s", seconds);
    if (seconds < 2 * 3600) return fmt::format("{:.0f} min", seconds / 60);
    return seconds < 48 * 3600 ? fmt::format("{:.1f} h", seconds / 3600)
                               : fmt::format("{:.0f} days", seconds / 86400);
}

/// The pace is counted from the first report, which for a resumed search has all that was done before.
class SearchProgress {
public:
    void show(std::uint64_t done, std::uint64_t total, std::uint64_t hits) {
        const auto now = std::chrono::steady_clock::now();
        if (!first_) first_ = {now, done};
        const double seconds = std::chrono::duration<double>(now - first_->first).count();
        std::string more = fmt::format("; hits: {}", hits);
        if (seconds >= 1 && done > first_->second) {
            const double pace = static_cast<double>(done - first_->second) / seconds;
            more += fmt::format("; {:.0f} a second, {} left", pace,
                                rough_time(static_cast<double>(total - done) / pace));
        }
        line_.show(done, total, more);
    }

private:
    Progress line_{"seeds"};
    std::optional<std::pair<std::chrono::steady_clock::time_point, std::uint64_t>> first_;
};

Status run_search(const SearchFlags& options) {
    const auto small = [](unsigned value) {
        return static_cast<std::int32_t>(std::min<unsigned>(value, INT32_MAX));
    };
    const std::vector<std::int32_t> centre = parse_list("--center", options.centre, parse_word, 2);
    factorio::Search search{.center_x = centre[0],
                            .center_y = centre[1],
                            .step = small(options.step),
                            .stage = parse_stage(options.stage),
                            .jobs = options.jobs,
                            .fast_stages = !options.has_no_fast_stages};
    const bool has_seeds = choose_seeds(options, search);
    for (const std::string& text : options.conditions)
        search.conditions.push_back(require_usage(factorio::parse_condition(text, small(options.radius))));
    const factorio::Definitions definitions = options.definitions();
    factorio::Choices choices = options.choices();
    choices.changes.emplace_back("seed", "0");
    const factorio::Settings settings = options.settings(definitions, choices);
    HitLines hits(options);

    const std::optional<std::filesystem::path> file =
        options.output.empty() || options.output == "-" ? std::nullopt
                                                        : file_written_by(platform::to_path(options.output));
    search.state = platform::to_path(options.state);
    // With the identity in its name, another search into the same file neither takes it nor destroys it.
    if (file && options.state.empty())
        search.state = platform::to_path(fmt::format("{}.{:.8}.resume", platform::to_utf8(*file),
                                                     search_identity(definitions, settings, search)));
    require_usage(check_not_input(search.state));
    std::error_code absent;
    if (has_seeds && std::filesystem::exists(search.state, absent)) {
        const std::uint64_t tried =
            require_usage(factorio::SearchState::open(definitions, settings, search)).tried();
        print_message(
            fmt::format("resuming from {}, after {} seeds", platform::to_utf8(search.state), tried));
        if (file) hits.resume_over(*file);
    }
    const OnInterrupt advice([&] {
        if (!search.state.empty()) print_message("the same command will go on from here");
    });

    SearchProgress progress;
    search.progress = [&](std::uint64_t done, std::uint64_t total) {
        progress.show(done, total, hits.count());
    };
    const auto take = [&](const factorio::SeedResult& result) {
        if (!result.is_hit) return true;
        hits.write(result);
        return hits.count() != options.limit;
    };
    if (has_seeds) require_usage(search_seeds(definitions, settings, search, take));
    hits.finish();
    if (file && options.state.empty()) std::filesystem::remove(search.state, absent);
    return hits.count() > 0 ? Status::success : Status::problems;
}

}  // namespace

Verb factorio_search_verb() {
    const auto options = std::make_shared<SearchFlags>();
    return {
        "factorio search", "Find the map seeds that meet conditions",
        R"(urtext factorio search --seeds 0..9999 --where 'amount(iron-ore) > 2M within 300' --where 'nests == 0'

A condition is a measure, a comparison, a number, and perhaps "within" and a radius. The measures:
  amount(NAME)        of a resource
  distance(NAME)      to the nearest entity of that name, or inf
  count(NAME)         how many; NAME may also be resources, trees, nests or worms
  trees, nests, worms, cliffs   how many
  water               the share of tiles that are water or lava
  min(E), max(E), mean(E)   of an expression, over the tiles
  share(E)            of tiles where it is above 0
These are much faster, and measure only the cones that a resource's patches are made from:
  spots(NAME), far_spots(NAME), start_spots(NAME)   their quantity
  first_spot(NAME)    the distance to its first starting spot
Only tiles on the map count. Each hit is a line, in the order of the seeds:
the seed, and what each condition measured. Without a hit the exit status is 1.
If a search with -o FILE is interrupted, the same command goes on where it stopped.)",
        options->with_settings(
            {{"--seeds", "FIRST..LAST", "The map seeds to try, both ends included", &options->seeds, true},
             {"--where", "CONDITION", "What a hit must meet; may be repeated, in any order",
              &options->conditions, true},
             {"--radius", "N", "In tiles, for a condition that names none (default: 256)", &options->radius},
             {"--center", "X,Y", "The centre of the conditions' circles (default: 0,0)", &options->centre},
             {"--step", "N",
              "For water and expressions, measure every Nth tile each way: 1 (the default), 2, 4, 8, 16 or "
              "32",
              &options->step},
             {"--stage", "STAGE",
              "Which cliffs count: map (the default), preview, or queue, which is the fastest",
              &options->stage},
             {"--shard", "I/N", "Try only every Nth seed. I runs from 1 to N, or from 0 to N - 1",
              &options->shard},
             {"--limit", "N", "Stop after so many hits", &options->limit},
             {"--state", "FILE", "Keep the search's progress in this file, and resume from it if it exists",
              &options->state, false, Use::output},
             {"--no-fast-stages", "", "Test every seed in full; the hits are the same",
              &options->has_no_fast_stages}}),
        [options] { return run_search(*options); }};
}

}  // namespace urtext::cli

// id Tech 4's collision beside Debian's dhewm3, on one thread: the recorded queries, and building and loading
// each level. The two sides take turns, and each keeps its best time. Given maps as arguments, it only
// compares results on those.
#include <csignal>

#include "clip/building.hpp"
#include "clip/loading.hpp"
#include "core/failure.hpp"
#include "support/idtech4_files.hpp"
#include "support/memory.hpp"

namespace urtext::bench {
namespace {

using namespace idtech4;
using testing::ClipQuery;

constexpr int turns = 15;
// As ClipQuery::query has them: for shapes, and then for points.
constexpr std::array kinds{"trace",       "contacts", "test", "rotation",
                           "point trace", "contacts", "test", "rotation"};
constexpr std::size_t shape_kinds_of_target = 3;
constexpr std::array whole_jobs{"build", "load-cm", "load-proc"};
template <class T>
using ByKind = std::array<T, kinds.size()>;

std::string file_of(const testing::TableRow& level, std::string_view extension) {
    std::string name = level.at("cm");
    return testing::idtech4_file(level.at("game") + "/" + name.replace(name.find(".cm"), 3, extension));
}

ByKind<std::vector<ClipQuery>> by_kind(const testing::ClipQueries& all) {
    ByKind<std::vector<ClipQuery>> sorted;
    for (const ClipQuery& query : all.queries) {
        const bool is_point =
            query.shape < 0 || all.shapes[query.shape].bounds().mins == all.shapes[query.shape].bounds().maxs;
        sorted[query.query.index() + (is_point ? 4 : 0)].push_back(query);
    }
    // The engine holds one shape at a time as a model, and is spared changing it for each query.
    for (std::vector<ClipQuery>& queries : sorted)
        std::ranges::stable_sort(queries, {},
                                 [](const ClipQuery& query) { return std::min(query.model, 0); });
    return sorted;
}

std::size_t count_differences(std::span<const ClipQuery> queries, const testing::ClipTargets& targets,
                              const std::vector<PeerAnswer>& theirs) {
    std::size_t differences = 0;
    testing::ClipAnswer ours;
    for (std::size_t i = 0; i < queries.size(); ++i) {
        targets.answer(queries[i], ours);
        differences += agrees(queries[i], ours, theirs[i]) ? 0 : 1;
    }
    return differences;
}

ByKind<Times> time_queries(const testing::TableRow& level, const Declarations& declarations, Dhewm3& peer) {
    const std::string text = file_of(level, ".cm");
    const CollisionMap map = unwrap(CollisionMap::create(unwrap(parse_cm(as_bytes(text))), declarations));
    const testing::ClipQueries all = testing::parse_clip_queries(
        testing::read_text(testing::clip_data(level.at("name") + ".queries.gz")), map);
    const ByKind<std::vector<ClipQuery>> sorted = by_kind(all);
    const testing::ClipTargets targets(map, all.shapes);
    peer.load_cm(text);
    peer.take_shapes(all.shapes);

    ByKind<Times> best;
    testing::ClipAnswer scratch;
    for (int turn = 0; turn < turns; ++turn) {
        for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
            std::vector<PeerAnswer> theirs;
            best[kind].peer = std::min(best[kind].peer, peer.answer(sorted[kind], theirs));
            if (const std::size_t count = count_differences(sorted[kind], targets, theirs); count > 0)
                throw std::runtime_error(
                    fmt::format("{} answers of the kind {} differ from dhewm3's", count, kinds[kind]));
            best[kind].ours = std::min(best[kind].ours, best_of_turn([&] {
                                           for (const ClipQuery& query : sorted[kind])
                                               targets.answer(query, scratch);
                                       }));
        }
    }
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        const double to_ns = 1e9 / static_cast<double>(sorted[kind].size());
        fmt::print("{:>7.0f} /{:>5.0f}", best[kind].peer * to_ns, best[kind].ours * to_ns);
    }
    return best;
}

BuildJob job_of(const testing::TableRow& level, const Declarations& declarations) {
    const std::string map =
        level.at("game") == "large"
            ? testing::idtech4_file("deb:openarena-oacmp1/sources/maps/" + level.at("name") + ".map")
            : file_of(level, ".map");
    return {map, file_of(level, ".proc"), declarations};
}

// What the engine spends on a map without brushes, looking for files and printing, is taken off its time.
Times time_build(const BuildJob& job, Dhewm3& peer) {
    double idle = HUGE_VAL;
    peer.take_map(Map(), {});
    for (int turn = 0; turn < 2 * turns; ++turn) idle = std::min(idle, peer.time_build());
    job.require_same_bytes(peer);
    Times best;
    for (int turn = 0; turn < 2 * turns; ++turn) {
        best.peer = std::min(best.peer, peer.time_build() - idle);
        best.ours = std::min(best.ours, time_of([&] { job.build(); }));
    }
    return best;
}

void report_growth(BuildJob job) {
    const double mebibytes = peak_mebibytes_of([&] { job.build(); });
    // The copies lie outside the .proc's space, where all would be buried.
    job.nodes.clear();
    BuildJob larger = job;
    larger.map = repeated(job.map, 10, 8704);
    double once = HUGE_VAL;
    double tenfold = HUGE_VAL;
    for (int turn = 0; turn < 5; ++turn) {
        once = std::min(once, best_of_turn([&] { job.build(); }));
        tenfold = std::min(tenfold, time_of([&] { larger.build(); }));
    }
    fmt::print(
        "Building the last adds {:.1f} MiB to the process. Without its .proc it takes {:.1f} ms, and ten "
        "copies in one map "
        "{:.1f} times as long.\n",
        mebibytes, once * 1e3, tenfold / once);
}

double ratio_of(std::span<const Times> times) {
    Times sum{0, 0};
    for (const auto& [peer, ours] : times) sum = {sum.peer + peer, sum.ours + ours};
    return sum.peer / sum.ours;
}

void measure() {
    if (!testing::corpus()) throw std::runtime_error("this benchmark needs the corpus; see docs/testing.md");
    fmt::print("dhewm3 / Urtext on one thread: ns for a query, and ms for a build or a load\n{:<14}", "");
    for (const char* const kind : kinds) fmt::print("{:>14}", kind);
    for (const char* const name : whole_jobs) fmt::print("{:>17}", name);
    fmt::print("\n");
    ByKind<std::vector<double>> of_kinds;
    std::vector<double> shapes;
    std::vector<double> all;
    std::array<std::vector<double>, whole_jobs.size()> of_jobs;
    std::optional<BuildJob> job;
    for (const testing::TableRow& level : testing::clip_levels()) {
        const Declarations declarations = testing::corpus_materials(level.at("game"));
        Dhewm3 peer(*testing::corpus() / "idtech4" / level.at("game") / "materials");
        fmt::print("{:<14}", level.at("name"));
        const ByKind<Times> times = time_queries(level, declarations, peer);
        for (std::size_t kind = 0; kind < kinds.size(); ++kind)
            of_kinds[kind].push_back(ratio_of({&times[kind], 1}));
        shapes.push_back(ratio_of(std::span(times).first(shape_kinds_of_target)));
        all.push_back(ratio_of(times));
        const std::array jobs{time_build(job.emplace(job_of(level, declarations)), peer),
                              time_cm_load(file_of(level, ".cm"), declarations, peer),
                              time_proc_load(file_of(level, ".proc"), declarations, peer)};
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            fmt::print("{:>9.3f} /{:>6.3f}", jobs[i].peer * 1e3, jobs[i].ours * 1e3);
            of_jobs[i].push_back(jobs[i].peer / jobs[i].ours);
        }
        fmt::print("\n");
    }
    fmt::print("{:<14}", "times as fast");
    for (const std::vector<double>& ratios : of_kinds) fmt::print("{:>14.2f}", geometric_mean(ratios));
    for (const std::vector<double>& ratios : of_jobs) fmt::print("{:>17.2f}", geometric_mean(ratios));
    fmt::print("\n\nEvery answer and every .cm equals dhewm3's.\n");
    report_growth(*job);
    print_ratio("shapes", geometric_mean(shapes));
    print_ratio("all", geometric_mean(all));
    for (std::size_t i = 0; i < whole_jobs.size(); ++i)
        print_ratio(whole_jobs[i], geometric_mean(of_jobs[i]));
}

// The C library's sines and tangents are not correctly rounded, so a few rotations differ in their last
// digits.
void compare_on(const std::filesystem::path& file) {
    const std::filesystem::path proc = std::filesystem::path(file).replace_extension(".proc");
    const Declarations none{SearchPath()};
    const BuildJob job(testing::read_text(file), exists(proc) ? testing::read_text(proc) : "", none);
    Dhewm3 peer({});
    job.require_same_bytes(peer);
    const Cm cm = job.build();
    const CollisionMap map = unwrap(CollisionMap::create(cm, none));
    const testing::ClipQueries all = testing::random_clip_queries(cm, map, 20'000, 1);
    const testing::ClipTargets targets(map, all.shapes);
    peer.take_shapes(all.shapes);
    std::array<std::size_t, 2> counts{};
    std::array<std::size_t, 2> differences{};
    for (const std::vector<ClipQuery>& queries : by_kind(all)) {
        std::vector<PeerAnswer> theirs;
        peer.answer(queries, theirs);
        const std::size_t turns_it = std::holds_alternative<RotationQuery>(queries.at(0).query) ? 1 : 0;
        counts[turns_it] += queries.size();
        differences[turns_it] += count_differences(queries, targets, theirs);
    }
    fmt::print("the same .cm, with {} polygons; {} of {} rotations differ, and {} of {} other queries\n",
               cm.polygons.size(), differences[1], counts[1], differences[0], counts[0]);
    if (differences[0] > 0 || 20 * differences[1] > counts[1]) throw std::runtime_error("that is too many");
}

std::span<char*> maps_to_compare;

void run() {
    if (const std::string obstacle = Dhewm3::obstacle(); !obstacle.empty())
        return fmt::print("There is no ratio, since {}\n", obstacle);
    if (maps_to_compare.empty()) measure();
    for (const char* const file : maps_to_compare) {
        fmt::print("{}: ", file);
        compare_on(file);
    }
}

}  // namespace
}  // namespace urtext::bench

int main(int count, char** arguments) {
    std::signal(SIGPIPE, SIG_IGN);
    urtext::bench::maps_to_compare = std::span(arguments, count).subspan(1);
    return urtext::bench::report_errors(urtext::bench::run);
}

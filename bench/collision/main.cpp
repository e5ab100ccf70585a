// World traces beside Debian's ioq3ded, on the recorded queries. The two sides take turns; each keeps its
// best time.
#include <algorithm>
#include <csignal>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "collision/loading.hpp"
#include "collision/protocol.hpp"
#include "core/failure.hpp"
#include "core/vector_math.hpp"
#include "quake3/query/query.hpp"
#include "support/folders.hpp"
#include "support/ioq3ded.hpp"
#include "support/openarena.hpp"
#include "support/peer_process.hpp"

namespace urtext::bench {
namespace {

using quake3::Trace;
using quake3::TraceQuery;

constexpr int turns = 25;
constexpr std::array kinds{"ray", "short box", "long box", "position", "capsule"};
template <class T>
using ByKind = std::array<T, kinds.size()>;

std::size_t kind_of(const TraceQuery& query) {
    if (query.start == query.end) return 3;
    if (query.capsule) return 4;
    if (query.box == Bounds{}) return 0;
    return length(query.end - query.start) <= 64 ? 1 : 2;
}

struct WorldTraces {
    ByKind<std::vector<TraceQuery>> queries;
    ByKind<std::vector<std::string>> recorded;  ///< The answers of ioquake3 under strict arithmetic.
};

WorldTraces world_traces(std::string_view map) {
    WorldTraces sorted;
    const std::string text = testing::recorded_queries(map);
    const std::vector<std::string> answers = testing::split(testing::recorded_answers(map), '\n');
    std::size_t answered = 0;
    for (const Line& line : split_lines(text)) {
        const auto query = quake3::query::parse(line);
        if (!query) continue;
        const std::string& answer = answers.at(answered++);
        const auto* move = std::get_if<quake3::query::Move>(&*query);
        if (!move || move->model != 0 || move->placement) continue;
        sorted.queries[kind_of(move->move)].push_back(move->move);
        sorted.recorded[kind_of(move->move)].push_back(answer);
    }
    return sorted;
}

// Nine digits tell every float from its neighbours.
void require_recorded(const Trace& trace, const std::string& recorded) {
    const std::string ours =
        fmt::format("{:d} {:d} {:.9g} {:.9g} {:.9g} {:.9g} {} {}", trace.all_solid, trace.start_solid,
                    trace.fraction, fmt::join(trace.end, " "), fmt::join(trace.plane.normal, " "),
                    trace.plane.dist, trace.surface_flags, trace.contents);
    if (ours != recorded)
        throw std::runtime_error(fmt::format("Urtext answers {}, and the recording {}", ours, recorded));
}

class Peer {
public:
    explicit Peer(const Blob& map) {
        home_.write("peer/maps/t.bsp", map.text());
        std::filesystem::copy_file(URTEXT_PEER_MODULE, home_ / "peer/qagamex86_64.so");
        process_.emplace(ioq3ded_command(home_.path(), {"+set", "vm_game", "0", "+map", "t"}), home_ / "log");
    }

    double take_turn(std::span<const TraceQuery> queries, std::vector<PeerAnswer>& answers) {
        std::vector<PeerQuery> plain;
        for (const TraceQuery& q : queries)
            plain.push_back({q.start, q.end, q.box.mins, q.box.maxs, q.mask, q.capsule ? 1 : 0});
        const std::size_t count = queries.size();
        answers.resize(count);
        double seconds = 0;
        process_->send(&count);
        process_->send(plain.data(), count);
        process_->receive(&seconds);
        process_->receive(answers.data(), count);
        return seconds;
    }

private:
    testing::ScratchFolder home_;
    std::optional<PeerProcess> process_;
};

// Debian builds with fast-math, which changes some digit of 6% to 9% of answers, depending on the processor,
// and the outcome of about 0.2%.
struct Agreement {
    std::size_t answers = 0;
    std::size_t other_digits = 0;
    std::size_t other_outcome = 0;

    void add(const Trace& ours, const PeerAnswer& peer) {
        const bool same_outcome = ours.all_solid == (peer.all_solid != 0) &&
                                  ours.start_solid == (peer.start_solid != 0) &&
                                  (ours.fraction < 1) == (peer.fraction < 1);
        const bool same = same_outcome && ours.fraction == peer.fraction && ours.end == peer.end &&
                          ours.plane.normal == peer.normal && ours.plane.dist == peer.dist &&
                          ours.surface_flags == peer.surface_flags && ours.contents == peer.contents;
        ++answers;
        other_digits += same ? 0 : 1;
        other_outcome += same_outcome ? 0 : 1;
    }

    bool is_as_expected() const {
        return other_digits * 100 <= answers * 10 && other_outcome * 1000 <= answers * 3;
    }
};

// By the clock on the wall: one thread's time over two threads'.
double gain_of_two_threads(const quake3::CollisionModel& world,
                           const ByKind<std::vector<TraceQuery>>& sorted) {
    std::vector<TraceQuery> queries;
    while (queries.size() < 100'000) {
        for (const std::vector<TraceQuery>& kind : sorted)
            queries.insert(queries.end(), kind.begin(), kind.end());
    }
    std::vector<Trace> traces(queries.size());
    std::array best{HUGE_VAL, HUGE_VAL};
    for (unsigned pass = 0; pass < 10; ++pass) {
        const double seconds = time_of([&] { world.trace(queries, traces, 1 + pass % 2); }, CLOCK_MONOTONIC);
        best[pass % 2] = std::min(best[pass % 2], seconds);
    }
    return best[0] / best[1];
}

struct Results {
    ByKind<std::vector<double>> peer_ns;
    ByKind<std::vector<double>> our_ns;
    std::vector<double> two_threads;
    Agreement agreement;
};

void measure_map(const std::string& name, Results& results) {
    const Blob file = testing::read_recorded_map(name);
    const auto map = unwrap(quake3::CollisionMap::load(file.bytes(), name));
    const WorldTraces traces = world_traces(name);
    const ByKind<std::vector<TraceQuery>>& sorted = traces.queries;
    Peer peer(file);

    ByKind<double> peer_best;
    ByKind<double> our_best;
    const quake3::CollisionModel world = map.world();
    peer_best.fill(HUGE_VAL);
    our_best.fill(HUGE_VAL);
    for (int turn = 0; turn < turns; ++turn) {
        for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
            const std::vector<TraceQuery>& queries = sorted[kind];
            std::vector<PeerAnswer> theirs;
            std::vector<Trace> ours(queries.size());
            peer_best[kind] = std::min(peer_best[kind], peer.take_turn(queries, theirs));
            our_best[kind] = std::min(our_best[kind], best_of_turn([&] {
                                          for (std::size_t i = 0; i < ours.size(); ++i)
                                              ours[i] = world.trace(queries[i]);
                                      }));
            for (std::size_t i = 0; turn == 0 && i < ours.size(); ++i) {
                require_recorded(ours[i], traces.recorded[kind][i]);
                results.agreement.add(ours[i], theirs[i]);
            }
        }
    }
    fmt::print("{:<14}", name);
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        const double to_ns = 1e9 / static_cast<double>(sorted[kind].size());
        results.peer_ns[kind].push_back(peer_best[kind] * to_ns);
        results.our_ns[kind].push_back(our_best[kind] * to_ns);
        fmt::print("{:>8.0f} /{:>5.0f}", peer_best[kind] * to_ns, our_best[kind] * to_ns);
    }
    results.two_threads.push_back(gain_of_two_threads(world, sorted));
    fmt::print("{:>13.2f}\n", results.two_threads.back());
}

void run() {
    report_loading();
    fmt::print("ns per trace on one thread, ioq3ded / Urtext\n{:<14}", "");
    for (const char* kind : kinds) fmt::print("{:>15}", kind);
    fmt::print("{:>13}\n", "two threads");
    Results results;
    for (const testing::TableRow& row : testing::map_table("index.tsv")) measure_map(row.at("name"), results);

    ByKind<double> ratios{};
    fmt::print("{:<14}", "geometric mean");
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        const double peer = geometric_mean(results.peer_ns[kind]);
        const double ours = geometric_mean(results.our_ns[kind]);
        ratios[kind] = peer / ours;
        fmt::print("{:>8.0f} /{:>5.0f}", peer, ours);
    }
    fmt::print("{:>13.2f}\n{:<14}", geometric_mean(results.two_threads), "times as fast");
    for (const double ratio : ratios) fmt::print("{:>15.2f}", ratio);

    const Agreement& agreement = results.agreement;
    fmt::print(
        "\n\nAll {} answers are the recorded ones. ioq3ded's differ in some digit in {} and in outcome in "
        "{}.\n",
        agreement.answers, agreement.other_digits, agreement.other_outcome);
    if (!agreement.is_as_expected())
        throw std::runtime_error("that is over the limit of 10% in digits or 0.3% in outcome");
    print_ratio("traces", geometric_mean(ratios));
}

}  // namespace
}  // namespace urtext::bench

int main() {
    std::signal(SIGPIPE, SIG_IGN);
    return urtext::bench::report_errors(urtext::bench::run);
}

// The same assembled kernels here and in Debian's ioq3ded. Both sides read the clock around each kernel,
// which leaves start-up out; they take turns, and each keeps its best time for each kernel.
#include <algorithm>
#include <numeric>

#include "core/failure.hpp"
#include "core/reader.hpp"
#include "quake3/qvm/opcodes.hpp"
#include "support/folders.hpp"
#include "support/measure.hpp"
#include "urtext/files/disk.hpp"
#include "urtext/quake3/vm.hpp"
#include "vm/game.hpp"
#include "vm/match.hpp"
#include "vm/peer.hpp"

namespace urtext::bench {
namespace {

using namespace quake3;

constexpr std::array kernels{"recursion", "sieve", "quicksort", "matrices"};

struct Timing {
    std::int32_t checksum = 0;
    double seconds = HUGE_VAL;
};
using Timings = std::array<Timing, kernels.size()>;

Timings run_peer(Bytes file, VmKind kind) {
    const std::string report = report_of_peer(file, kind, {"+map", "oa_dm1"}, "report.dat");
    Reader reader(as_bytes(report));
    Timings timings;
    for (Timing& timing : timings)
        timing = {reader.read<std::int32_t>("checksum"), reader.read<std::int32_t>("milliseconds") / 1e3};
    return timings;
}

Timings run_ours(const Qvm& module, VmKind kind) {
    Vm vm = unwrap(Vm::create(module, {}, {kind}));
    if (vm.kind() != kind) throw std::runtime_error("this build has no JIT");
    Timings timings;
    for (std::size_t i = 0; i < timings.size(); ++i) {
        const auto procedure = load_unaligned<std::int32_t>(&module.data[4 + 4 * i]);
        timings[i].seconds =
            time_of([&] { timings[i].checksum = unwrap(vm.call(procedure)); }, CLOCK_MONOTONIC);
    }
    return timings;
}

double print_row(std::string_view title, const Timings& timings) {
    double total = 0;
    fmt::print("{:<24}", title);
    for (const Timing& timing : timings) {
        fmt::print("{:>11.0f}", timing.seconds * 1e3);
        total += timing.seconds;
    }
    fmt::print("{:>11.0f}\n", total * 1e3);
    return total;
}

double compare(const std::string& name, Bytes file, VmKind kind, int turns) {
    const Qvm module = unwrap(parse_qvm(file));
    Timings best_peer;
    Timings best_ours;
    for (int turn = 0; turn < turns; ++turn) {
        const Timings peer = run_peer(file, kind);
        const Timings ours = run_ours(module, kind);
        for (std::size_t i = 0; i < kernels.size(); ++i) {
            if (peer[i].checksum != ours[i].checksum) {
                throw std::runtime_error(fmt::format("{} gives {} here and {} in ioq3ded", kernels[i],
                                                     ours[i].checksum, peer[i].checksum));
            }
            best_peer[i].seconds = std::min(best_peer[i].seconds, peer[i].seconds);
            best_ours[i].seconds = std::min(best_ours[i].seconds, ours[i].seconds);
        }
    }

    const double peer_total = print_row("ioq3ded, " + name, best_peer);
    return peer_total / print_row("Urtext, " + name, best_ours);
}

void report_compiling(std::string_view title, const Qvm& module) {
    double best = HUGE_VAL;
    for (int pass = 0; pass < 5; ++pass) best = std::min(best, time_of([&] { unwrap(Vm::create(module)); }));
    fmt::print("Verifying and compiling {}, {} instructions: {:.0f} ms\n", title, module.code.size(),
               best * 1e3);
}

Qvm repeated(Qvm module, std::size_t least_size) {
    const std::vector<Instruction> once = module.code;
    while (module.code.size() < least_size) {
        const auto shift = static_cast<std::int32_t>(module.code.size());
        for (std::size_t i = 0; i < once.size(); ++i) {
            const bool is_target =
                is_branch(once[i].opcode) || (i + 1 < once.size() && once[i + 1].opcode == Opcode::jump);
            module.code.push_back({once[i].opcode, once[i].operand + (is_target ? shift : 0)});
        }
    }
    return module;
}

void run() {
    report_game();
    std::vector<std::pair<const char*, double>> matches;
    if (const auto folder = testing::external()) {
        matches = {{"frame", compare_match(*folder / "qvm/baseq3-v1.qvm")},
                   {"frame-v2", compare_match(*folder / "qvm/baseq3-v2.qvm")}};
    }
    const std::string source = testing::read_text(testing::source_folder() / "bench/vm/kernels.s");
    const Assembled assembled = unwrap(assemble(source));
    report_compiling("copies of the kernels", repeated(unwrap(parse_qvm(assembled.file)), 200'000));
    if (const auto folder = testing::external())
        report_compiling("OSP", unwrap(parse_qvm(unwrap(read_file(*folder / "qvm/osp.qvm")).bytes())));

    fmt::print("\n{:<24}", "ms");
    for (const char* kernel : kernels) fmt::print("{:>11}", kernel);
    fmt::print("{:>11}\n", "all");
    const double jit = compare("JIT", assembled.file, VmKind::jit, 4);
    // Without version 2's list of jump targets the peer's JIT gives up most of its optimisations. Older mods
    // are all so.
    const double jit_v1 = compare("JIT, v1", unwrap(assemble(source + ".version 1")).file, VmKind::jit, 2);
    const double interpreter = compare("interpreter", assembled.file, VmKind::interpreter, 2);
    print_ratio("jit", jit);
    print_ratio("jit-v1", jit_v1);
    print_ratio("interpreter", interpreter);
    for (const auto& [name, ratio] : matches) print_ratio(name, ratio);
}

}  // namespace
}  // namespace urtext::bench

int main() {
    return urtext::bench::report_errors(urtext::bench::run);
}

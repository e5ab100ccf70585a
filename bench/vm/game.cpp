#include "vm/game.hpp"

#include "core/failure.hpp"
#include "support/folders.hpp"
#include "support/measure.hpp"
#include "support/memory.hpp"
#include "urtext/quake3/pk3.hpp"
#include "urtext/quake3/scenario.hpp"

namespace urtext::bench {
namespace {

constexpr int frames = 2000;

void play(const quake3::ServerOptions& server, int frame_count) {
    const SearchPath game = unwrap(quake3::mount(std::array{testing::baseoa()}));
    unwrap(quake3::play(
        fmt::format("set fraglimit 0\nset sv_maxclients 16\nmap aggressor\njoin 16\nframes {}", frame_count),
        game, {server}));
}

void report(std::string_view title, const quake3::ServerOptions& server, int passes) {
    double start_up = HUGE_VAL;
    double whole = HUGE_VAL;
    const double mebibytes = peak_mebibytes_of([&] {
        for (int pass = 0; pass < passes; ++pass) {
            start_up = std::min(start_up, time_of([&] { play(server, 0); }));
            whole = std::min(whole, time_of([&] { play(server, frames); }));
        }
    });
    fmt::print("{:<44}{:>8.0f} us a frame{:>8.1f} MiB\n", title, (whole - start_up) / frames * 1e6,
               mebibytes);
}

}  // namespace

void report_game() {
    fmt::print("16 scripted players on aggressor, {} frames\n", frames);
    report("OpenArena's native module", {testing::openarena_native_module()}, 2);
    if (const auto folder = testing::external()) {
        report("baseq3-v1, JIT", {*folder / "qvm/baseq3-v1.qvm"}, 5);
        report("baseq3-v1, interpreter",
               {.module = *folder / "qvm/baseq3-v1.qvm", .vm = {quake3::VmKind::interpreter}}, 1);
    } else {
        fmt::print("(URTEXT_EXTERNAL is not set, so there is no real QVM to measure)\n");
    }
    fmt::print("\n");
}

}  // namespace urtext::bench

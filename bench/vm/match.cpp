// A real game with driver.s in front of it. Both servers run that one module on their JIT.
#include "vm/match.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/reader.hpp"
#include "core/vector_math.hpp"
#include "support/folders.hpp"
#include "support/measure.hpp"
#include "urtext/quake3/pk3.hpp"
#include "urtext/quake3/server.hpp"
#include "vm/peer.hpp"

namespace urtext::bench {
namespace {

using namespace quake3;

constexpr int frame_count = 2000;
constexpr int compared_frame = 100;
constexpr int match_turns = 3;
constexpr const char* match_map = "aggressor";
constexpr std::array<std::array<const char*, 2>, 3> match_cvars{
    {{"fraglimit", "0"}, {"sv_maxclients", "16"}, {"g_log", ""}}};

/// As the driver writes it.
struct MatchReport {
    std::int32_t milliseconds;
    std::int32_t lines;  ///< Of the game's log: one for each item that is taken, and for each kill.
    std::array<Vec3, 16> origins;
};

MatchReport match_report_in(Bytes file) {
    return Reader(file).read<MatchReport>("report");
}

// No instruction may move, since the game has code addresses among its data.
std::vector<std::uint8_t> with_driver(const std::string& game) {
    std::string listing = unwrap(disassemble(as_bytes(game)));
    const auto patch = [&](std::string_view old, std::string_view made, std::string_view next) {
        int count = 0;
        for (std::size_t at = listing.find(old); at != std::string::npos; at = listing.find(old, at + 1)) {
            if (listing.compare(listing.find(' ', at + old.size()) + 1, next.size(), next) != 0) continue;
            listing.replace(at, old.size(), made);
            ++count;
        }
        if (count == 0) throw std::runtime_error(fmt::format("the game has no {}", old));
    };
    patch("\n0 ENTER 36\n1 LOCAL 20\n2 LOCAL 44\n3 LOAD4\n",
          "\n0 ENTER 36\n1 LOCAL 20\n2 CONST driver\n3 CALL\n", "STORE4");
    patch(" CONST -37\n", " CONST get_usercmd\n", "CALL");
    patch(" CONST -1\n", " CONST count_line\n", "CALL");
    return unwrap(assemble(fmt::format("{}.set frame_count {}\n.set compared_frame {}\n{}", listing,
                                       frame_count, compared_frame,
                                       testing::read_text(testing::source_folder() / "bench/vm/driver.s"))))
        .file;
}

MatchReport play_in_peer(Bytes module) {
    std::vector<std::string> commands;
    for (const auto& [name, value] : match_cvars)
        commands.insert(commands.end(), {"+set", name, fmt::format("\"{}\"", value)});
    commands.insert(commands.end(), {"+map", match_map});
    return match_report_in(as_bytes(report_of_peer(module, VmKind::jit, commands, "r")));
}

MatchReport play_here(Bytes module) {
    const testing::ScratchFolder folder;
    std::vector<double> readings;
    const auto read_clock = [&](std::string_view text) {
        if (text == "r") readings.push_back(seconds_on(CLOCK_MONOTONIC));
    };
    Server server = unwrap(Server::create(unwrap(mount(std::array{testing::baseoa()})),
                                          {.module = folder.write("driven.qvm", as_text(module)),
                                           .vm = {.budget = 1'000'000'000'000},
                                           .events = {read_clock}}));
    for (const auto& [name, value] : match_cvars) unwrap(server.set_cvar(name, value));
    unwrap(server.load_map(match_map));
    MatchReport report = match_report_in(unwrap(server.file("r")).bytes());
    report.milliseconds = static_cast<std::int32_t>(std::lround((readings.at(1) - readings.at(0)) * 1e3));
    return report;
}

// Debian builds with fast-math, so its traces differ in their last digits, and the matches may drift apart.
void require_alike(const MatchReport& ours, const MatchReport& peer) {
    for (std::size_t slot = 0; slot < ours.origins.size(); ++slot) {
        if (!(length(ours.origins[slot] - peer.origins[slot]) < 1))
            throw std::runtime_error(
                fmt::format("in frame {}, player {} is elsewhere in ioq3ded", compared_frame, slot));
    }
    if (std::abs(ours.lines - peer.lines) * 3 >= ours.lines)
        throw std::runtime_error(
            fmt::format("the game logs {} lines here, and {} in ioq3ded", ours.lines, peer.lines));
}

}  // namespace

double compare_match(const std::filesystem::path& game) {
    const std::vector<std::uint8_t> module = with_driver(testing::read_text(game));
    MatchReport peer{INT32_MAX};
    MatchReport ours{INT32_MAX};
    const auto is_faster = [](const MatchReport& a, const MatchReport& b) {
        return a.milliseconds < b.milliseconds;
    };
    for (int turn = 0; turn < match_turns; ++turn) {
        peer = std::min(peer, play_in_peer(module), is_faster);
        ours = std::min(ours, play_here(module), is_faster);
    }
    fmt::print("{} with a driver: ioq3ded {:.0f} us a frame and {} lines of log, Urtext {:.0f} us and {}\n",
               game.stem().string(), peer.milliseconds * 1e3 / frame_count, peer.lines,
               ours.milliseconds * 1e3 / frame_count, ours.lines);
    require_alike(ours, peer);
    return static_cast<double>(peer.milliseconds) / ours.milliseconds;
}

}  // namespace urtext::bench

#include <memory>

#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/module_home.hpp"
#include "cli/run_files.hpp"
#include "cli/vm_options.hpp"
#include "platform/platform.hpp"
#include "urtext/core/text.hpp"
#include "urtext/quake3/scenario.hpp"

namespace urtext::cli {
namespace {

struct PlayOptions : Common {
    VmArguments vm;
    std::string scenario;
    std::string module;
    std::string home;
    std::string seed = "12345";
    std::string states;
    std::string system_calls;
    std::string demo, demo_slot;
    bool quiet = false;
};

// Writes the game's console line by line, however the module cuts it up.
class ConsoleLines {
public:
    ConsoleLines(Output& output, bool json) : output_(output), json_(json) {}

    void add(std::string_view text) {
        constexpr std::size_t longest_line = std::size_t{1} << 16;
        for (const char c : text) {
            if (c != '\n') line_ += c;
            if (c == '\n' || line_.size() == longest_line) write_line();
        }
    }

    void finish() {
        if (!line_.empty()) write_line();
    }

private:
    void write_line() {
        output_.write((json_ ? to_json({{"print", line_}}) : printable(line_)) + '\n');
        line_.clear();
    }

    Output& output_;
    bool json_;
    std::string line_;
};

quake3::ServerOptions server_options(const PlayOptions& options) {
    const auto seed = parse_word(options.seed);
    if (!seed) throw UsageError(fmt::format("--seed: found \"{}\", expected a 32-bit integer", options.seed));
    quake3::ServerOptions server{platform::to_path(options.module), platform::to_path(options.home), *seed,
                                 options.vm.options()};
    // A game can have several, and engines differ in which they take.
    if (options.module.empty() && !options.quiet) {
        server.events.module_loaded = [](std::string_view location) {
            print_message(fmt::format("the module is {}", location));
        };
    }
    return server;
}

std::string to_line(const quake3::SystemCall& call, std::int32_t time, bool json) {
    if (!json) return fmt::format("{}\t{}\t{}\n", time, call.number, describe(call));
    Record record = to_record(call);
    record.insert(record.begin(), {"time", time});
    return to_json(record) + '\n';
}

quake3::DemoRecording recording_for(const PlayOptions& options) {
    quake3::DemoRecording recording{{}, quake3::demo_protocol_of(options.demo).value_or(0)};
    if (!quake3::is_common_protocol(recording.protocol))
        throw UsageError(
            fmt::format("--demo {}: the game tells a demo's protocol by its extension, so it must end in "
                        ".dm_71 for OpenArena, or in one of .dm_66 to .dm_70",
                        options.demo));
    if (!options.demo_slot.empty())
        recording.slot = parse_list("--demo-slot", options.demo_slot, parse_word, 1)[0];
    if (recording.slot.value_or(0) < 0 || recording.slot.value_or(0) >= quake3::most_clients)
        throw UsageError(fmt::format("--demo-slot: found {}, expected 0 to {}", options.demo_slot,
                                     quake3::most_clients - 1));
    return recording;
}

Status run_play(const PlayOptions& options) {
    quake3::ScenarioOptions play{server_options(options)};
    if (options.demo.empty() && !options.demo_slot.empty()) throw UsageError("--demo-slot needs --demo");
    if (!options.demo.empty()) play.demo = recording_for(options);
    const Game game = options.mount_required();
    const Blob scenario = read_input(options.scenario);
    // The server reads the symbols beside the module.
    if (!options.module.empty()) note_input(platform::to_path(options.module).replace_extension(".map"));

    Output output(options.output, Output::Kind::lines);
    ConsoleLines console(output, options.json);
    if (!options.quiet) play.server.events.printed = [&](std::string_view text) { console.add(text); };
    play.failed = [](const Warning& failure) { print_message("failed: " + describe(failure)); };
    play.warned = [](const Warning& warning) { print_warnings({warning}); };
    Progress progress("frames");
    play.progress = [&](std::int64_t played, std::int64_t frames) { progress.show(played, frames); };

    std::optional<Output> states;
    if (!options.states.empty())
        play.states = [&table = states.emplace(options.states, Output::Kind::lines)](std::string_view line) {
            table.write(line);
        };
    std::optional<Output> calls;
    if (!options.system_calls.empty()) {
        play.server.events.system_call = [&,
                                          &trace = calls.emplace(options.system_calls, Output::Kind::lines)](
                                             std::int32_t time, const quake3::SystemCall& call) {
            trace.write(to_line(call, time, options.json));
        };
    }

    // Like a table, a demo that stops after any record is of use.
    std::optional<Output> demo;
    bool has_records = false;
    if (play.demo) {
        play.demo->output =
            [&, &file = demo.emplace(options.demo, Output::Kind::lines)](Bytes record) -> Result<void> {
            file.write(as_text(record));
            has_records = true;
            return {};
        };
    }

    // Last, so that an interrupt removes it first, even if the console is stuck.
    ModuleHome home(platform::to_path(options.home));
    play.server.home = home.path();
    play.server.may_write = [&](const std::filesystem::path& file, quake3::FileMode mode) {
        return home.admit(file, mode);
    };

    const Result<quake3::ScenarioOutcome> outcome =
        quake3::play(scenario.text(), game.files(), std::move(play), options.scenario);
    console.finish();
    if (outcome && options.json) {
        output.write(to_json({{"frames", outcome->frames},
                              {"expectations", outcome->expectations},
                              {"failures", outcome->failures}}) +
                     '\n');
    }
    // What led up to a module's fault is what its author needs most.
    if (!outcome && outcome.error().code != ErrorCode::fault) throw Abort{outcome.error()};
    for (Output* file :
         {&output, states ? &*states : nullptr, calls ? &*calls : nullptr, has_records ? &*demo : nullptr}) {
        if (file) file->finish();
    }
    return require(outcome).failures == 0 ? Status::success : Status::problems;
}

}  // namespace

Verb play_verb() {
    const auto options = std::make_shared<PlayOptions>();
    return {
        "play", "Run a Quake 3 game module through a scenario, without a network",
        R"(urtext play test.scenario --game baseoa --module qagame.qvm --home out

A scenario has lines such as:
  set fraglimit 0
  map oa_dm1
  join 4
  frames 1200
  expect log ClientBegin: 3
See docs/scenarios.md for the rest.)",
        options->with(options->vm.with(
            {{"SCENARIO", "", "A file, or - for standard input", &options->scenario, true},
             {"--module", "FILE",
              "A QVM, or a native library that you trust (default: the game's vm/qagame.qvm)",
              &options->module},
             {"--home", "DIR", "Where the module's files go, such as games.log (default: they are discarded)",
              &options->home, false, Use::output},
             {"--seed", "N", "The module's random seed (default 12345)", &options->seed},
             {"--states", "FILE", "Write a table of the game's state, to compare runs by", &options->states,
              false, Use::output},
             {"--system-calls", "FILE", "Write every system call", &options->system_calls, false,
              Use::output},
             {"--demo", "FILE", "Record the game as a demo that the real client plays, such as test.dm_71",
              &options->demo, false, Use::output},
             {"--demo-slot", "N", "Whose view the demo shows (default: the first player's)",
              &options->demo_slot},
             {"-q,--quiet", "", "Leave out the game's console", &options->quiet}})),
        [options] { return run_play(*options); }};
}

}  // namespace urtext::cli

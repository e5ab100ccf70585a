// A game module's procedure calls and scenarios.
#include "capi/game.hpp"
#include "capi/monitor.hpp"
#include "core/limits.hpp"
#include "platform/platform.hpp"
#include "urtext/formats/module.hpp"
#include "urtext/quake3/call_text.hpp"
#include "urtext/quake3/scenario.hpp"

using namespace urtext;
using namespace urtext::capi;

struct urtext_module final : Handle {
    static constexpr std::string_view type_name = "urtext_module";

    explicit urtext_module(std::pair<OpenedModule, quake3::VmOptions> own)
        : Handle(type_name), opened(std::move(own.first)), caller(make_caller(std::move(own.second))) {}

    quake3::ProcedureCaller make_caller(quake3::VmOptions options) {
        options.symbols = opened.symbols;
        options.progress = [this](std::uint64_t spent, std::uint64_t budget) {
            if (*running) (*running)(spent, budget);
        };
        return unwrap(quake3::ProcedureCaller::create(opened.module, std::move(options)));
    }

    Result<quake3::ProcedureOutcome> call(const quake3::ProcedureCall& what, const ProgressSink& progress) {
        const std::scoped_lock turn(mutex);
        if (running != nullptr)
            fail(ErrorCode::invalid_argument, {}, "a callback may not call the module that is running");
        running = &progress;
        const std::unique_ptr<urtext_module, void (*)(urtext_module*)> ends(
            this, [](urtext_module* self) { self->running = nullptr; });
        return caller.call(what);
    }

    const OpenedModule opened;
    std::recursive_mutex mutex;
    const ProgressSink* running = nullptr;  ///< That of the present call.
    quake3::ProcedureCaller caller;
};

namespace {

namespace fs = std::filesystem;

quake3::VmOptions vm_options(const urtext_vm_options* options) {
    const urtext_vm_options given = options_at("the VM's options", options);
    if (given.budget < -1)
        fail(ErrorCode::invalid_argument, {}, "budget: found {}, expected -1 or more", given.budget);
    quake3::VmOptions made{given.interpret != 0 ? quake3::VmKind::interpreter : quake3::VmKind::jit};
    if (given.budget != 0) made.budget = given.budget < 0 ? INT64_MAX : given.budget;
    return made;
}

quake3::CallText call_from_json(std::string_view json) {
    const auto refuse_path = [](const std::string& path) -> Result<Blob> {
        return tl::unexpected(Error{ErrorCode::invalid_argument, Place{path},
                                    R"(give a file as "text" or "hex", and not as a path)"});
    };
    std::vector<quake3::CallCase> cases = unwrap(quake3::parse_cases(json, refuse_path, "call"));
    if (cases.size() > 1)
        fail(ErrorCode::invalid_argument, {}, "call: found {} lines, expected one", cases.size());
    return std::move(cases[0].call);
}

Record by_name(const auto& symbols) {
    Record record;
    for (const auto& [number, name] : symbols) record.push_back({name, number});
    return record;
}

bool holds(const fs::path& outer, const fs::path& inner) {
    std::error_code unknown;
    for (fs::path place = fs::weakly_canonical(fs::absolute(inner, unknown), unknown);;
         place = place.parent_path()) {
        if (fs::equivalent(outer, place, unknown)) return true;
        if (!place.has_relative_path()) return false;
    }
}

// A module chooses the names of what it writes.
void check_home(const quake3::ServerOptions& server, const Game& game) {
    if (server.home.empty()) return;
    std::vector<fs::path> inputs;
    if (!server.module.empty()) inputs.push_back(server.module);
    for (const Mount& mount : game.files().mounts()) {
        const std::optional<Entry> top = unwrap(mount.source->stat(""));
        if (top && top->stamp) inputs.push_back(platform::to_path(mount.source->name()));
    }
    for (const fs::path& input : inputs) {
        if (holds(input, server.home) || holds(server.home, input))
            fail(ErrorCode::invalid_argument, Place{platform::to_utf8(server.home)},
                 "the module could overwrite {} from this home; choose a folder of its own",
                 platform::to_utf8(input));
    }
}

}  // namespace

urtext_status urtext_game_module(const urtext_game* game, const char* target, size_t target_size,
                                 const char* symbols, size_t symbols_size, const urtext_vm_options* options,
                                 urtext_module** module, urtext_error** error) {
    return make(module, error, [&] {
        quake3::VmOptions how = vm_options(options);
        std::optional<Target> map;
        if (!text_at("symbols", symbols, symbols_size).empty()) map = target_at(game, symbols, symbols_size);
        return std::pair(unwrap(open_module(target_at(game, target, target_size), map)), std::move(how));
    });
}

urtext_status urtext_module_info(const urtext_module* module, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const OpenedModule& opened = use(module).opened;
        return Answer{Record{Field{"procedures", by_name(opened.symbols.code)},
                             Field{"variables", by_name(opened.symbols.data)}},
                      opened.warnings};
    });
}

urtext_status urtext_module_call(urtext_module* module, const char* call, size_t call_size,
                                 urtext_monitor* monitor, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const OpenedModule& opened = use(module).opened;
        const quake3::ProcedureCall what = unwrap(
            parse_call(call_from_json(text_at("call", call, call_size)), opened.module, opened.symbols));
        return Answer{to_record(unwrap(module->call(what, sink_for(monitor))))};
    });
}

urtext_status urtext_game_play(const urtext_game* game, const char* scenario, size_t scenario_size,
                               const urtext_play_options* options, urtext_monitor* monitor,
                               urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const Game& own = use(game).game;
        const std::string_view script = text_at("scenario", scenario, scenario_size);
        const urtext_play_options given =
            options_at("options", options, offsetof(urtext_play_options, demo_slot));
        quake3::ScenarioOptions how;
        how.server.module = path_at("module", given.module);
        how.server.home = path_at("home", given.home);
        check_home(how.server, own);
        if (given.seed != nullptr) how.server.seed = *given.seed;
        how.server.vm = vm_options(given.vm);
        how.server.vm.progress = pulse_for(monitor);
        how.progress = sink_for(monitor);
        if (given.print != nullptr)
            how.server.events.printed = [&](std::string_view text) {
                given.print(given.user, text.data(), text.size());
            };

        Answer answer;
        Warnings failed;
        std::string states;
        how.failed = [&](const Warning& failure) { failed.push_back(failure); };
        how.warned = [&](const Warning& warning) { answer.warnings.push_back(warning); };
        if (given.states != 0) {
            how.states = [&](std::string_view line) {
                if (states.size() + line.size() > limits::buffered_bytes)
                    fail(ErrorCode::limit, {}, "the table of states has more than {} bytes",
                         limits::buffered_bytes);
                states += line;
            };
        }
        std::string demo;
        if (given.demo != 0)
            how.demo = {.output = output_into(demo),
                        .slot = given.demo_slot != nullptr ? std::optional(*given.demo_slot) : std::nullopt};
        const quake3::ScenarioOutcome outcome =
            unwrap(quake3::play(script, own.files(), std::move(how), "scenario"));
        answer.json = Record{Field{"frames", outcome.frames}, Field{"expectations", outcome.expectations},
                             Field{"failures", outcome.failures}, Field{"failed", records_of(failed)}};
        if (given.states != 0) answer.add_text("states", std::move(states));
        if (given.demo != 0) answer.add_text("demo", std::move(demo));
        return answer;
    });
}

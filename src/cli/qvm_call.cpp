#include <map>
#include <memory>

#include <fmt/format.h>

#include "cli/module_target.hpp"
#include "cli/run_files.hpp"
#include "cli/vm_options.hpp"
#include "platform/platform.hpp"
#include "urtext/quake3/call_text.hpp"

namespace urtext::cli {
namespace {

struct CallOptions : ModuleOptions {
    VmArguments vm;
    std::string procedure, stack, cases;
    std::vector<std::string> arguments, words, bytes, results, cvars, userinfos, files;
    bool no_padding = false;
};

quake3::CallText call_text(const CallOptions& options) {
    quake3::CallText text{options.procedure,
                          options.arguments,
                          options.stack,
                          split_pairs("--word", "ADDRESS=NUMBER", options.words),
                          split_pairs("--bytes", "ADDRESS=HEX", options.bytes),
                          split_pairs("--returns", "CALL=NUMBER", options.results),
                          split_pairs("--cvar", "NAME=TEXT", options.cvars),
                          split_pairs("--userinfo", "SLOT=TEXT", options.userinfos)};
    for (const auto& [name, path] : split_pairs("--file", "NAME=PATH", options.files))
        text.files.emplace_back(name, read_input(path));
    text.pads_text = !options.no_padding;
    return text;
}

std::vector<quake3::CallCase> read_cases(const std::string& path) {
    const std::filesystem::path folder = platform::to_path(path).parent_path();
    std::map<std::string, Result<Blob>> known;
    const auto read = [&](const std::string& name) {
        if (!known.contains(name)) {
            note_input(folder / platform::to_path(name));
            known.emplace(name, read_file(folder / platform::to_path(name)));
        }
        return known.at(name);
    };
    return require(quake3::parse_cases(read_input(path).text(), read, input_name_of(path)));
}

Status run_cases(const CallOptions& options, const ModuleTarget& target, quake3::ProcedureCaller& caller) {
    const quake3::CallText defaults = call_text(options);
    const std::vector<quake3::CallCase> cases = read_cases(options.cases);
    const auto at_its_line = [&](const quake3::CallCase& one, Error error) {
        error.place = {.file = input_name_of(options.cases), .line = one.line};
        return error;
    };
    const auto call_of = [&](const quake3::CallCase& one) {
        const quake3::CallText text = with_defaults(one.call, defaults);
        if (text.procedure.empty())
            throw Abort{
                at_its_line(one, {.message = "the case names no procedure, and neither does the command"})};
        Result<quake3::ProcedureCall> call = parse_call(text, target.module, target.symbols);
        if (!call) throw Abort{at_its_line(one, call.error())};
        return std::move(*call);
    };
    // A mistake in the last line should not wait for all the others to run.
    for (const quake3::CallCase& one : cases) call_of(one);

    Output output(options.output);
    Progress progress("cases");
    Status status = Status::success;
    for (const quake3::CallCase& one : cases) {
        progress.show(&one - cases.data(), cases.size());
        const Result<quake3::ProcedureOutcome> outcome = caller.call(call_of(one));
        if (!outcome) throw Abort{at_its_line(one, outcome.error())};
        if (options.json) {
            Record record = to_record(*outcome);
            record.insert(record.begin(), {"name", one.name});
            output.write(to_json(record) + '\n');
        } else {
            output.write(to_report(one.name, *outcome));
        }
        if (outcome->result) continue;
        print_error(at_its_line(one, outcome->result.error()));
        status = Status::problems;
    }
    output.finish();
    return status;
}

Status run_call(const CallOptions& options) {
    if (options.procedure.empty() && options.cases.empty()) throw UsageError("PROCEDURE is required");
    quake3::VmOptions vm = options.vm.options();
    const Game game = options.mount();
    const ModuleTarget target(game, options);
    vm.symbols = target.symbols;
    quake3::ProcedureCaller caller = require(quake3::ProcedureCaller::create(target.module, std::move(vm)));
    if (!options.cases.empty()) return run_cases(options, target, caller);

    const quake3::ProcedureCall call =
        require_usage(parse_call(call_text(options), target.module, target.symbols));
    Output output(options.output);
    const quake3::ProcedureOutcome outcome = require_usage(caller.call(call));
    output.write(options.json ? to_json(to_record(outcome)) + '\n' : describe(outcome));
    output.finish();
    require(outcome.result);
    return Status::success;
}

}  // namespace

Verb call_verb() {
    const auto options = std::make_shared<CallOptions>();
    return {
        "qvm call", "Run one procedure, and show its result, the memory it changed and its system calls",
        R"(urtext qvm call qagame.qvm Info_ValueForKey '\name\Bob' name

An argument is an integer, a float or else a string, as it looks. A prefix says otherwise:
  s:TEXT  a string    f:NUMBER  a float    a:ADDRESS  an address
  b:SIZE  a buffer of zeros                x:HEX      a buffer of these bytes
HEX may be repeated, as in aa*64. An ADDRESS is a number, a variable's name, arg1 and so on for a
buffer, or sp for the stack pointer, with an optional offset: level+36, arg1+504, sp-16.

A line of --cases may have any of these keys. The command's own arguments and options are its defaults.
  {"name": "first", "procedure": "Load", "arguments": [0, "x:aa*24"], "stack": "ff",
   "bytes": {"sp-8": "01"}, "words": {"level+36": 1}, "returns": {"Milliseconds": 5},
   "cvars": {"g_gametype": "9"}, "userinfo": {"0": "\\name\\Bob"},
   "files": {"a.pos": "PATH", "b.pos": {"text": "1,2"}, "c.pos": {"hex": "00ff"}}})",
        options->with_module(options->vm.with(
            {{"PROCEDURE", "", "Its name, or the number of its first instruction", &options->procedure, false,
              Use::other},
             {"ARGUMENT", "", "Up to 13 arguments", &options->arguments, false, Use::other},
             {"--cvar", "NAME=TEXT", "A cvar that the engine has", &options->cvars},
             {"--userinfo", "SLOT=TEXT", "A client's userinfo", &options->userinfos},
             {"--file", "NAME=PATH", "A file that the module can open. No real file is ever written",
              &options->files},
             {"--word", "ADDRESS=NUMBER", "Store a word first; a:ADDRESS stores a pointer", &options->words},
             {"--bytes", "ADDRESS=HEX", "Store bytes first", &options->bytes},
             {"--stack", "HEX", "Fill the stack with these bytes (default: 00)", &options->stack},
             {"--no-padding", "",
              "Leave what follows a cvar's or a userinfo's text in the buffer, as Quake3e does",
              &options->no_padding},
             {"--returns", "CALL=NUMBER", "What a system call returns, in place of its own result",
              &options->results},
             {"--cases", "FILE", "Make a call for each line of JSON, and print a report that 'compare' takes",
              &options->cases}})),
        [options] { return run_call(*options); }};
}

}  // namespace urtext::cli

// The verbs of game modules: qvm disasm, asm and call.
#include "urtext/quake3/qvm.hpp"

#include <algorithm>
#include <bit>
#include <memory>

#include <fmt/format.h>

#include "cli/options.hpp"
#include "cli/vm_options.hpp"
#include "urtext/core/text.hpp"
#include "urtext/quake3/procedure_call.hpp"

namespace urtext::cli {
namespace {

struct ModuleOptions : Common {
    std::string module;
    std::string map;

    /// The module and --map, then `own` and the shared options.
    std::vector<Argument> with_module(std::vector<Argument> own);
};

/// A QVM with its symbols: those that --map names, or else those in a .map file beside it.
struct ModuleTarget {
    ModuleTarget(const Game& game, const ModuleOptions& options);

    Target file;
    quake3::Qvm module;
    quake3::Symbols symbols;
};

// One from anywhere else may be another module's.
Result<Target> open_symbols_beside(const Game& game, const Target& module) {
    if (module.name_in_game.empty())
        return game.open_file(std::filesystem::path(module.name).replace_extension(".map"));
    return game.find(module.name_in_game)
        .and_then([&](const FoundFile& file) { return game.files().find_beside(file, ".map"); })
        .and_then([&](const FoundFile& file) { return game.open(file); });
}

std::vector<Argument> ModuleOptions::with_module(std::vector<Argument> own) {
    own.insert(own.begin(),
               {{"MODULE", "", "A QVM: a file, or with --game a name such as vm/qagame.qvm", &module, true},
                {"--map", "FILE", "Its symbols (default: a .map file beside it)", &map}});
    return with(std::move(own));
}

ModuleTarget::ModuleTarget(const Game& game, const ModuleOptions& options)
    : file(require(open_argument(game, options.module))),
      module(require(quake3::parse_qvm(file.content.bytes(), file.name))) {
    const auto parse = [&](const Target& map) {
        return quake3::parse_symbols(map.content.text(), module, map.name);
    };
    if (!options.map.empty()) {
        symbols = require(open_argument(game, options.map).and_then(parse));
    } else if (const Result<Target> beside = open_symbols_beside(game, file);
               beside || beside.error().code != ErrorCode::not_found) {
        const Result<quake3::Symbols> parsed = beside.and_then(parse);
        if (!parsed && parsed.error().code == ErrorCode::limit) throw Abort{parsed.error()};
        if (!parsed)
            print_warnings({{parsed.error().place, parsed.error().message + "; going on without symbols",
                             Code::broken_file}});
        symbols = parsed.value_or(quake3::Symbols{});
    }
}

struct DisassembleOptions : ModuleOptions {
    bool plain = false;
};

Status run_disassemble(const DisassembleOptions& options) {
    const Game game = options.mount();
    const ModuleTarget target(game, options);
    Output output(options.output);
    if (options.json) {
        for (std::size_t number = 0; number < target.module.code.size(); ++number) {
            const auto [opcode, operand] = target.module.code[number];
            output.write(to_json({{"number", number}, {"name", name_of(opcode)}, {"operand", operand}}) +
                         '\n');
        }
    } else if (options.plain) {
        output.write(listing(target.module));
    } else {
        output.write(require(disassemble(target.file.content.bytes(), target.symbols, target.file.name)));
    }
    output.finish();
    return Status::success;
}

struct AssembleOptions {
    std::string source;
    std::string output;
    std::string map;
};

Status run_assemble(const AssembleOptions& options) {
    const quake3::Assembled made =
        require(quake3::assemble(read_input(options.source).text(), options.source));
    if (const Result<void> sound = quake3::parse_qvm(made.file, options.source).and_then(quake3::verify);
        !sound) {
        print_warnings(
            {{sound.error().place, sound.error().message + "; the module is written, but will not run",
              Code::broken_file}});
    }
    Output module(options.output);
    module.write(as_text(made.file));
    if (!options.map.empty()) {
        Output map(options.map);
        map.write(made.map);
        map.finish();
    }
    module.finish();
    return Status::success;
}

using quake3::MemoryChange;
using quake3::ProcedureOutcome;
using quake3::Symbols;

struct CallOptions : ModuleOptions {
    VmArguments vm;
    std::string procedure;
    std::vector<std::string> arguments;
    std::vector<std::string> words;
    std::vector<std::string> results;
};

// An integer, or the bits of a float.
std::optional<std::int32_t> parse_number(std::string_view text) {
    if (parse_integer(text)) return parse_word(text);
    const auto real = parse_float(text);
    return real ? std::optional(std::bit_cast<std::int32_t>(*real)) : std::nullopt;
}

std::variant<std::int32_t, float, std::string> parse_argument(const std::string& text,
                                                              const Symbols& symbols) {
    const std::string_view value = std::string_view(text).substr(std::min<std::size_t>(2, text.size()));
    const auto needs = [&](const auto& parsed, std::string_view what) {
        if (!parsed) throw UsageError(fmt::format("argument \"{}\": expected {}", text, what));
        return *parsed;
    };
    if (text.starts_with("s:")) return std::string(value);
    if (text.starts_with("f:")) return needs(parse_float(value), "a finite number");
    if (text.starts_with("a:")) return needs(find_address(symbols, value), "an address or a variable's name");
    if (text.starts_with("b:")) {
        const auto size = parse_word(value);
        return std::string(
            needs(size > 0 && size <= 1 << 20 ? size : std::nullopt, "a size from 1 to 1048576") - 1, '\0');
    }
    if (parse_float(text) || parse_integer(text))
        return needs(parse_number(text), "a number that fits 32 bits");
    return text;
}

// NAME=NUMBER.
std::pair<std::int32_t, std::int32_t> parse_setting(std::string_view option, std::string_view text,
                                                    const auto& resolve) {
    const std::string_view name = text.substr(0, text.find('='));
    const std::optional<std::int32_t> key = resolve(name);
    const auto value = name.size() < text.size() ? parse_number(text.substr(name.size() + 1)) : std::nullopt;
    if (!key || !value)
        throw UsageError(fmt::format(
            "{}: found \"{}\", expected a number or a known name, then = and a number", option, text));
    return {*key, *value};
}

quake3::ProcedureCall parse_call(const CallOptions& options, const Symbols& symbols) {
    const auto procedure = find_procedure(symbols, options.procedure);
    if (!procedure) {
        throw UsageError(fmt::format("no procedure is named \"{}\"{}", options.procedure,
                                     symbols.code.empty() ? "; names need a .map file" : ""));
    }
    quake3::ProcedureCall call{*procedure};
    for (const std::string& argument : options.arguments)
        call.arguments.push_back(parse_argument(argument, symbols));
    for (const std::string& word : options.words) {
        const auto [address, value] =
            parse_setting("--word", word, [&](std::string_view name) { return find_address(symbols, name); });
        call.words[address] = value;
    }
    for (const std::string& result : options.results) {
        const auto [number, value] = parse_setting("--returns", result, [](std::string_view name) {
            return parse_word(name) ? parse_word(name) : quake3::system_call_number(name);
        });
        call.results[number] = value;
    }
    return call;
}

std::vector<std::string> hex_words(const std::vector<std::uint8_t>& bytes) {
    std::vector<std::string> words;
    for (std::size_t i = 0; i < bytes.size(); i += 4) {
        words.push_back(
            fmt::format("{:02x}{:02x}{:02x}{:02x}", bytes[i + 3], bytes[i + 2], bytes[i + 1], bytes[i]));
    }
    return words;
}

Record result_fields(const ProcedureOutcome& outcome) {
    if (!outcome.result) return {};
    Record fields{{"result", *outcome.result},
                  {"hex", fmt::format("{:08x}", static_cast<std::uint32_t>(*outcome.result))},
                  {"float", std::bit_cast<float>(*outcome.result)}};
    if (outcome.result_text) fields.push_back({"text", *outcome.result_text});
    return fields;
}

Record outcome_record(const ProcedureOutcome& outcome) {
    List changes;
    for (const MemoryChange& change : outcome.changes) {
        changes.emplace_back(Record{{"address", change.address},
                                    {"name", change.name},
                                    {"before", to_list(hex_words(change.before))},
                                    {"after", to_list(hex_words(change.after))}});
    }
    List calls;
    for (const quake3::SystemCall& call : outcome.system_calls) calls.emplace_back(to_record(call));
    Record record = result_fields(outcome);
    record.insert(record.end(), {{"changes", std::move(changes)}, {"system_calls", std::move(calls)}});
    return record;
}

std::string to_lines(const ProcedureOutcome& outcome) {
    Record lines = result_fields(outcome);
    for (const quake3::SystemCall& call : outcome.system_calls) lines.push_back({"called", describe(call)});
    const auto leftovers = std::ranges::count_if(outcome.changes, &MemoryChange::in_stack);
    constexpr int most_leftovers = 6;
    for (const MemoryChange& change : outcome.changes) {
        if (change.in_stack && leftovers > most_leftovers) continue;
        const std::string_view text =
            as_text(change.after).substr(0, as_text(change.after).find_last_not_of('\0') + 1);
        const bool legible = text.size() > 1 && printable(text) == text;
        lines.push_back({"changed", fmt::format("{}{}: {}{}", change.address,
                                                change.name.empty() ? "" : " (" + change.name + ')',
                                                fmt::join(hex_words(change.after), " "),
                                                legible ? fmt::format("  \"{}\"", text) : "")});
    }
    if (leftovers > most_leftovers)
        lines.push_back({"changed", fmt::format("{} places in the stack, which --json lists", leftovers)});
    return to_text(lines);
}

Status run_call(const CallOptions& options) {
    quake3::VmOptions vm = options.vm.options();
    const Game game = options.mount();
    const ModuleTarget target(game, options);
    vm.symbols = target.symbols;
    const quake3::ProcedureCall call = parse_call(options, target.symbols);
    Output output(options.output);

    const ProcedureOutcome outcome = require_usage(call_procedure(target.module, call, vm));
    output.write(options.json ? to_json(outcome_record(outcome)) + '\n' : to_lines(outcome));
    output.finish();
    require(outcome.result);
    return Status::success;
}

}  // namespace

Verb disassemble_verb() {
    const auto options = std::make_shared<DisassembleOptions>();
    return {"qvm disasm", "Print a module as text that 'qvm asm' reads back to the same bytes",
            "urtext qvm disasm qagame.qvm -o qagame.s",
            options->with_module(
                {{"--plain", "", "Only the instructions: number, name and operand", &options->plain}}),
            [options] { return run_disassemble(*options); }};
}

Verb assemble_verb() {
    const auto options = std::make_shared<AssembleOptions>();
    return {"qvm asm",
            "Make a module from text",
            "echo 'ENTER 8; LOCAL 16; LOAD4; CONST 2; MULI; LEAVE 8' | urtext qvm asm - -o double.qvm",
            {{"SOURCE", "", "The text, or - for standard input", &options->source, true},
             {"-o,--output", "FILE", "The module to write", &options->output, true, Use::output},
             {"--map", "FILE", "Also write its labels as symbols", &options->map, false, Use::output}},
            [options] { return run_assemble(*options); }};
}

Verb call_verb() {
    const auto options = std::make_shared<CallOptions>();
    return {
        "qvm call", "Run one procedure, and show its result, the memory it changed and its system calls",
        R"(urtext qvm call qagame.qvm Info_ValueForKey '\name\Bob' name

An argument is an integer, a float or else a string, as it looks. A prefix says otherwise:
  s:TEXT  a string    f:NUMBER  a float    b:SIZE  a buffer of zeros    a:NAME  a variable's address)",
        options->with_module(options->vm.with(
            {{"PROCEDURE", "", "Its name, or the number of its first instruction", &options->procedure, true,
              Use::other},
             {"ARGUMENT", "", "Up to 13 arguments", &options->arguments, false, Use::other},
             {"--word", "ADDRESS=NUMBER",
              "Store a word first; the address may be a variable's name, as in level+36", &options->words},
             {"--returns", "CALL=NUMBER", "What a system call returns (default: 0)", &options->results}})),
        [options] { return run_call(*options); }};
}

}  // namespace urtext::cli

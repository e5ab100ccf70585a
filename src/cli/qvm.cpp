// The verbs of a game module's text form: qvm disasm and asm.
#include <memory>

#include "cli/module_target.hpp"

namespace urtext::cli {
namespace {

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

}  // namespace urtext::cli

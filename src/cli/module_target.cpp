#include "cli/module_target.hpp"

namespace urtext::cli {

std::vector<Argument> ModuleOptions::with_module(std::vector<Argument> own) {
    own.insert(own.begin(),
               {{"MODULE", "", "A QVM: a file, or with --game a name such as vm/qagame.qvm", &module, true},
                {"--map", "FILE", "Its symbols (default: a .map file beside it)", &map}});
    return with(std::move(own));
}

ModuleTarget::ModuleTarget(const Game& game, const ModuleOptions& options)
    : file(require(game.open(options.module))),
      module(require(quake3::parse_qvm(file.content.bytes(), file.name))) {
    const auto parse = [&](const Target& map) {
        return quake3::parse_symbols(map.content.text(), module, map.name);
    };
    if (!options.map.empty()) {
        symbols = require(game.open(options.map).and_then(parse));
    } else if (const Result<Target> beside =
                   game.open(std::filesystem::path(options.module).replace_extension(".map").native())) {
        const Result<quake3::Symbols> parsed = parse(*beside);
        if (!parsed)
            print_warnings({{parsed.error().place, parsed.error().message + "; going on without symbols"}});
        symbols = parsed.value_or(quake3::Symbols{});
    }
}

}  // namespace urtext::cli

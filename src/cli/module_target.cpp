#include "cli/module_target.hpp"

namespace urtext::cli {
namespace {

// One from anywhere else may be another module's.
Result<Target> open_symbols_beside(const Game& game, const Target& module) {
    if (module.name_in_game.empty())
        return game.open_file(std::filesystem::path(module.name).replace_extension(".map"));
    return game.find(module.name_in_game)
        .and_then([&](const FoundFile& file) { return game.files().find_beside(file, ".map"); })
        .and_then([&](const FoundFile& file) { return game.open(file); });
}

}  // namespace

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

}  // namespace urtext::cli

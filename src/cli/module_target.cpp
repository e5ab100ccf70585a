#include "cli/module_target.hpp"

#include "urtext/formats/module.hpp"

namespace urtext::cli {

std::vector<Argument> ModuleOptions::with_module(std::vector<Argument> own) {
    own.insert(own.begin(),
               {{"MODULE", "", "A QVM: a file, or with --game a name such as vm/qagame.qvm", &module, true},
                {"--map", "FILE", "Its symbols (default: a .map file beside it)", &map}});
    return with(std::move(own));
}

ModuleTarget::ModuleTarget(const Game& game, const ModuleOptions& options)
    : file(require(open_argument(game, options.module))) {
    std::optional<Target> map;
    if (!options.map.empty()) map = require(open_argument(game, options.map));
    OpenedModule opened = require(open_module(file, map));
    print_warnings(opened.warnings);
    module = std::move(opened.module);
    symbols = std::move(opened.symbols);
}

}  // namespace urtext::cli

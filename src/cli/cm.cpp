#include <memory>

#include "cli/options.hpp"
#include "urtext/formats/collision.hpp"
#include "urtext/idtech4/cm_building.hpp"

namespace urtext::cli {
namespace {

struct CmBuildOptions : Common {
    std::string target;
};

Status run_cm_build(CmBuildOptions options) {
    if (options.json) throw UsageError("--json does not apply: the result is a .cm");
    // The verb says which engine is meant, so a map in Quake 3's syntax is not refused.
    if (options.engine.empty()) options.engine = "idtech4";
    const Game game = options.mount();
    const Target target = require(open_argument(game, options.target));
    Output output(options.output);
    const BuiltCm built = require(build_cm(target, options.jobs));
    print_warnings(built.warnings);
    output.write(require(write_cm(built.cm)));
    output.finish();
    return Status::success;
}

}  // namespace

Verb cm_build_verb() {
    const auto options = std::make_shared<CmBuildOptions>();
    return {
        "cm build", "Build the .cm of a Doom 3 or Quake 4 map or static model, as the engine does",
        "urtext cm build --game base maps/one.map -o one.cm",
        options->with({{"TARGET", "", "A .map, .ase or .lwo: a file, or with --game its name or a level's",
                        &options->target, true}}),
        [options] { return run_cm_build(*options); }};
}

}  // namespace urtext::cli

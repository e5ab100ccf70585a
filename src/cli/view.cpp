#include "cli/view.hpp"

#include <fmt/format.h>

#include "platform/platform.hpp"

namespace urtext::cli {

Verb view_verb(ViewRunner run) {
    const auto options = std::make_shared<ViewOptions>();
    return {"view", "Walk or fly through a level, turn a model or watch a demo, in a window",
            "urtext view --game baseoa oa_dm1",
            options->with(options->view.with(
                {{"TARGET", "", "A level, a model or a demo", &options->target, true},
                 {"-o,--output", "FILE", "Where F12 puts a screenshot (default: the next free urtext-N.png)",
                  &options->output, false, Use::output},
                 options->module_argument(),
                 {"--fly", "", "Start by flying, even where one can walk", &options->flies},
                 {"--keys", "KEY[:FRAMES],...",
                  "Hold these keys in turn, at 60 frames a second, and then end", &options->keys}})),
            [options, run = std::move(run)] { return run(*options); }};
}

Status start_viewer(std::span<const std::string> arguments) {
    const std::filesystem::path viewer = platform::executable_path().replace_filename("urtext-view");
    const std::error_code error = platform::replace_process(viewer, arguments);
    throw Abort{Error{
        ErrorCode::not_found, Place{platform::to_utf8(viewer)},
        fmt::format("the viewer cannot be started: {}. It is built with -DURTEXT_SDL=ON", error.message())}};
}

}  // namespace urtext::cli

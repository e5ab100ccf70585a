#include "cli/view.hpp"

#include <cstring>

#include <fmt/core.h>
#include <unistd.h>

namespace urtext::cli {

Verb view_verb(std::function<Status(const ViewOptions&)> run) {
    const auto options = std::make_shared<ViewOptions>();
    return {"view", "Walk or fly through a level, or turn a model, in a window",
            "urtext view --game baseoa oa_dm1",
            options->with(options->view.with(
                {{"TARGET", "", "A level or a model", &options->target, true},
                 {"-o,--output", "FILE", "Where F12 puts a screenshot (default: the next free urtext-N.png)",
                  &options->output, false, Use::output},
                 {"--fly", "", "Start by flying, even where one can walk", &options->flies},
                 {"--keys", "KEY[:FRAMES],...",
                  "Hold these keys in turn, at 60 frames a second, and then end", &options->keys}})),
            [options, run = std::move(run)] { return run(*options); }};
}

Status start_viewer(std::span<const char* const> arguments) {
    std::error_code unknown;
    const std::string viewer =
        std::filesystem::read_symlink("/proc/self/exe", unknown).replace_filename("urtext-view");
    std::vector<const char*> words(arguments.begin(), arguments.end());
    words.push_back(nullptr);
    execv(viewer.c_str(), const_cast<char* const*>(words.data()));
    throw Abort{Error{ErrorCode::not_found, Place{viewer},
                      fmt::format("the viewer cannot be started: {}. It is built with -DURTEXT_SDL=ON",
                                  std::strerror(errno))}};
}

}  // namespace urtext::cli

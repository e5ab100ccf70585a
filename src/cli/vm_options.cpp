#include "cli/vm_options.hpp"

#include <fmt/format.h>

#include "urtext/core/text.hpp"

namespace urtext::cli {

std::vector<Argument> VmArguments::with(std::vector<Argument> own) {
    return with_advanced(
        std::move(own),
        {{"--vm", "KIND", "jit (the default) or interpreter; the results are the same", &kind},
         {"--budget", "N",
          "Stop a call after about this many instructions (default 10000000000; 0 for never)", &budget}});
}

quake3::VmOptions VmArguments::options() const {
    choice_among("--vm", kind, std::array{"jit", "interpreter"});
    quake3::VmOptions options{kind == "jit" ? quake3::VmKind::jit : quake3::VmKind::interpreter};
    if (budget.empty()) return options;
    const auto number = parse_integer(budget);
    if (!number || *number < 0)
        throw UsageError(fmt::format("--budget: found \"{}\", expected a whole number", budget));
    options.budget = *number == 0 ? INT64_MAX : *number;
    return options;
}

}  // namespace urtext::cli

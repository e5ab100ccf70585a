#include "cli/vm_options.hpp"

#include <fmt/core.h>

#include "urtext/core/text.hpp"

namespace urtext::cli {

std::vector<Argument> VmArguments::with(std::vector<Argument> own) {
    own.push_back({"--vm", "KIND", "jit (the default) or interpreter; the results are the same", &kind});
    own.push_back({"--budget", "N",
                   "Stop a call after about this many instructions (default 10000000000; 0 for never)",
                   &budget});
    return own;
}

quake3::VmOptions VmArguments::options() const {
    if (kind != "jit" && kind != "interpreter")
        throw UsageError(fmt::format("--vm: found \"{}\", expected jit or interpreter", kind));
    quake3::VmOptions options{kind == "jit" ? quake3::VmKind::jit : quake3::VmKind::interpreter};
    if (budget.empty()) return options;
    const auto number = parse_integer(budget);
    if (!number || *number < 0)
        throw UsageError(fmt::format("--budget: found \"{}\", expected a whole number", budget));
    options.budget = *number == 0 ? INT64_MAX : *number;
    return options;
}

}  // namespace urtext::cli

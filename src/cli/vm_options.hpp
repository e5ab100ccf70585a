#pragma once

#include "cli/options.hpp"
#include "urtext/quake3/vm.hpp"

namespace urtext::cli {

/// The options of the verbs that run a module.
struct VmArguments {
    std::string kind = "jit";
    std::string budget;

    /// `own`, followed by these.
    std::vector<Argument> with(std::vector<Argument> own);
    quake3::VmOptions options() const;
};

}  // namespace urtext::cli

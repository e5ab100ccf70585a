#include "support/process.hpp"

#include "platform/platform.hpp"
#include "support/folders.hpp"

namespace urtext::testing {

Outcome run_urtext(std::vector<std::string> arguments, std::string_view input) {
    arguments.insert(arguments.begin(), platform::to_utf8(command_path()));
#ifdef URTEXT_EMULATOR
    arguments.insert(arguments.begin(), URTEXT_EMULATOR);
#endif
    return run_program(arguments, input);
}

}  // namespace urtext::testing

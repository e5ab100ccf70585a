#include "cli/view.hpp"
#include "platform/platform.hpp"

int main(int count, char** words) {
    using namespace urtext::cli;
    const std::vector<std::string> arguments = urtext::platform::program_arguments(count, words);
    return dispatch(verbs_for(arguments, [&](const ViewOptions&) { return start_viewer(arguments); }),
                    arguments);
}

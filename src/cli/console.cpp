#include "cli/console.hpp"

#include <fmt/core.h>

#include "cli/progress.hpp"
#include "platform/platform.hpp"
#include "urtext/core/text.hpp"

namespace urtext::cli {

void print_message(std::string_view text) {
    clear_progress();
    platform::write_standard_error(fmt::format("urtext: {}\n", printable(text)));
}

void print_error(const Error& error) {
    print_message("error: " + describe(error));
}

void print_warnings(const Warnings& warnings) {
    for (const Warning& warning : warnings) print_message("warning: " + describe(warning));
}

Status report_failures(const std::vector<Error>& failures, std::size_t attempts) {
    if (failures.empty()) return Status::success;
    if (attempts > 1) print_message(fmt::format("{} of {} failed:", failures.size(), attempts));
    for (const Error& failure : failures) print_error(failure);
    return Status::unreadable;
}

Blob read_input(const std::string& path) {
    return require(read_file(platform::to_path(path == "-" ? platform::standard_input_path : path)));
}

}  // namespace urtext::cli

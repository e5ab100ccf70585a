#include "cli/console.hpp"

#include <cstdio>
#include <system_error>

#include <fmt/core.h>

#include "urtext/core/text.hpp"

namespace urtext::cli {

void print_message(std::string_view text) {
    std::fputs(fmt::format("urtext: {}\n", printable(text)).c_str(), stderr);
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

Output::Output(const std::string& path, const std::vector<std::filesystem::path>& inputs) {
    if (path.empty() || path == "-") return;
    for (const std::filesystem::path& input : inputs) {
        std::error_code absent;
        if (std::filesystem::is_regular_file(input, absent) &&
            std::filesystem::equivalent(path, input, absent)) {
            throw UsageError(fmt::format("writing {} would replace an input", path));
        }
    }
    file_.emplace(require(OutputFile::create(path)));
}

void Output::write(std::string_view text) {
    constexpr std::size_t buffer_size = std::size_t{1} << 16;
    pending_ += text;
    if (pending_.size() >= buffer_size) flush();
}

void Output::flush() {
    if (file_) {
        require(file_->write(as_bytes(pending_)));
    } else if (std::fwrite(pending_.data(), 1, pending_.size(), stdout) != pending_.size() ||
               std::fflush(stdout) != 0) {
        throw Abort{Error{ErrorCode::io, Place{"standard output"},
                          "cannot write: " + std::generic_category().message(errno)}};
    }
    pending_.clear();
}

void Output::finish() {
    flush();
    if (file_) require(file_->commit());
}

}  // namespace urtext::cli

#include "cli/output.hpp"

#include <unistd.h>

#include "cli/progress.hpp"
#include "cli/run_files.hpp"

namespace urtext::cli {

Output::Output(std::string path, Kind kind) : path_(path == "-" ? "" : std::move(path)), kind_(kind) {
    if (!path_.empty() || kind == Kind::lines) watch_for_interrupts();
    if (!path_.empty()) require_usage(check_not_input(path_));
    const OnInterrupt::Hold hold = OnInterrupt::hold();
    file_.emplace(require(OutputFile::create(path_.empty() ? "/dev/stdout" : path_)));
    is_terminal_ = path_.empty() && isatty(STDOUT_FILENO) == 1;
}

Result<void> Output::send(std::string_view text) {
    if (is_terminal_) clear_progress();
    Result<void> written = file_->write(as_bytes(text));
    if (written) return written;
    has_results_ = false;  // The last of them may be cut.
    if (path_.empty()) written.error().place.file = "standard output";
    return written;
}

void Output::write(std::string_view text) {
    constexpr std::size_t buffer_size = std::size_t{1} << 16;
    const OnInterrupt::Hold hold = OnInterrupt::hold();
    has_results_ = has_results_ || !text.empty();
    if (!is_terminal_ && pending_.size() + text.size() < buffer_size) {
        pending_ += text;
        return;
    }
    flush();
    require(send(text));
}

void Output::flush() {
    const OnInterrupt::Hold hold = OnInterrupt::hold();
    if (!pending_.empty()) require(send(std::exchange(pending_, {})));
}

void Output::finish() {
    // Only now is it known which files the work has read.
    if (!path_.empty()) require_usage(check_not_input(path_));
    const OnInterrupt::Hold hold = OnInterrupt::hold();
    flush();
    has_results_ = false;
    require(file_->commit());
}

void Output::discard() {
    const OnInterrupt::Hold hold = OnInterrupt::hold();
    has_results_ = false;
}

void Output::stop_early() noexcept {
    const OnInterrupt::Hold hold = OnInterrupt::hold();
    const bool is_kept = has_results_ && (kind_ == Kind::lines || path_.empty());
    if (is_kept && file_->write(as_bytes(pending_))) {
        const Result<std::filesystem::path> kept = file_->commit_unfinished();
        if (!kept) print_error(kept.error());
        if (kept && !path_.empty()) print_message("the results so far are in " + kept->string());
    }
    has_results_ = false;
    file_.reset();
}

}  // namespace urtext::cli

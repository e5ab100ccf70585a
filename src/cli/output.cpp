#include "cli/output.hpp"

#include "cli/progress.hpp"
#include "cli/run_files.hpp"
#include "core/failure.hpp"

namespace urtext::cli {

Output::Output(std::string path, Kind kind) : path_(path == "-" ? "" : std::move(path)), kind_(kind) {
    if (!path_.empty() || kind == Kind::lines) watch_for_interrupts();
    if (!path_.empty()) require_usage(check_not_input(platform::to_path(path_)));
    const OnInterrupt::Hold hold = OnInterrupt::hold();
    const auto target = platform::to_path(path_.empty() ? platform::standard_output_path : path_);
    require(guarded(path_, [&] { file_.emplace(target); }));
    is_file_ = file_written_by(target).has_value();
    is_terminal_ = path_.empty() && platform::is_terminal(platform::Stream::output);
}

void Output::send(std::string_view text) {
    OnInterrupt::Hold hold = OnInterrupt::hold();
    const std::string earlier = std::exchange(pending_, {});
    if (is_terminal_) clear_progress();
    // An interrupt waits for a file's last line, but not for a pipe that nobody reads.
    if (!is_file_) hold.unlock();
    Result<void> written = guarded(path_, [&] {
        for (const std::string_view piece : {std::string_view(earlier), text}) file_->write(as_bytes(piece));
    });
    if (written) return;
    discard();  // The last line may be cut.
    if (path_.empty()) written.error().place.file = "standard output";
    throw Abort{std::move(written.error())};
}

void Output::write(std::string_view text) {
    constexpr std::size_t buffer_size = std::size_t{1} << 16;
    OnInterrupt::Hold hold = OnInterrupt::hold();
    has_results_ = has_results_ || !text.empty();
    if (!is_terminal_ && pending_.size() + text.size() < buffer_size) {
        pending_ += text;
        return;
    }
    hold.unlock();
    send(text);
}

void Output::finish() {
    // Only now is it known which files the work has read.
    if (!path_.empty()) require_usage(check_not_input(platform::to_path(path_)));
    flush();
    const OnInterrupt::Hold hold = OnInterrupt::hold();
    has_results_ = false;
    require(guarded(path_, [&] { file_->commit(); }));
}

void Output::discard() {
    const OnInterrupt::Hold hold = OnInterrupt::hold();
    has_results_ = false;
}

void Output::stop_early() noexcept {
    const OnInterrupt::Hold hold = OnInterrupt::hold();
    const bool is_kept = std::exchange(has_results_, false) && (kind_ == Kind::lines || !is_file_) &&
                         guarded(path_, [&] { file_->write(as_bytes(pending_)); });
    if (!is_file_) return;
    if (is_kept) {
        const Result<std::filesystem::path> kept = guarded(path_, [&] { return file_->commit_unfinished(); });
        kept ? print_message("the results so far are in " + platform::to_utf8(*kept))
             : print_error(kept.error());
    }
    file_.reset();
}

}  // namespace urtext::cli

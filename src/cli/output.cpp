#include "cli/output.hpp"

#include <algorithm>
#include <array>

#include "cli/run_files.hpp"
#include "cli/values.hpp"
#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "platform/platform.hpp"

namespace urtext::cli {
namespace {

bool names_a_png(const std::string& path) {
    return choice_among("the ending of -o", extension_of(platform::to_path(path)),
                        std::array{".png", ".ppm"}) == 0;
}

namespace fs = std::filesystem;

std::string comparable_name(std::string_view name) {
    std::string key = lower_case(std::string(name));
    std::ranges::replace(key, '\\', '/');
    return platform::to_utf8(platform::to_path(key).lexically_normal());
}

Result<bool> holds(const fs::path& file, Bytes content) {
    std::error_code absent;
    if (fs::file_size(file, absent) != content.size()) return false;
    return read_file(file).map([&](const Blob& old) { return old.text() == as_text(content); });
}

}  // namespace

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

void Output::supersede() {
    const OnInterrupt::Hold hold = OnInterrupt::hold();
    supersedes_ = true;
}

void Output::stop_early() noexcept {
    const OnInterrupt::Hold hold = OnInterrupt::hold();
    const bool is_kept = std::exchange(has_results_, false) && (kind_ == Kind::lines || !is_file_) &&
                         guarded(path_, [&] { file_->write(as_bytes(pending_)); });
    if (!is_file_) return;
    if (is_kept) {
        const Result<std::filesystem::path> kept = guarded(path_, [&] {
            if (!supersedes_) return file_->commit_unfinished();
            file_->commit();
            return file_->path();
        });
        kept ? print_message("the results so far are in " + platform::to_utf8(*kept))
             : print_error(kept.error());
    }
    file_.reset();
}

ImageOutput::ImageOutput(const std::string& path) : is_png_(names_a_png(path)), output_(path) {}

void ImageOutput::write(const Image& image) {
    output_.write(require(is_png_ ? encode_png(image) : encode_ppm(image)).text());
    output_.finish();
}

Argument overwrite_argument(bool& overwrites) {
    return {"--overwrite", "", "Replace files in that folder which have other content", &overwrites};
}

OutputFolder::OutputFolder(fs::path folder, bool overwrites)
    : folder_(std::move(folder)), overwrites_(overwrites) {
    watch_for_interrupts();
}

bool OutputFolder::is_free(std::string_view name) const {
    const std::string key = comparable_name(name);
    for (std::size_t end = key.size(); end != std::string::npos && end > 0; end = key.rfind('/', end - 1)) {
        if (claimed_.contains(key.substr(0, end))) return false;
    }
    const auto within = claimed_.lower_bound(key + '/');
    return within == claimed_.end() || !within->starts_with(key + '/');
}

Result<fs::path> OutputFolder::claim(std::string_view name) {
    return path_inside(folder_, name).and_then([&](const fs::path& path) -> Result<fs::path> {
        if (!is_free(name))
            return tl::unexpected(
                Error{ErrorCode::io, Place{platform::to_utf8(path)},
                      "not written: another output has that name, or one that differs only in case"});
        claimed_.insert(comparable_name(name));
        return path;
    });
}

Result<void> OutputFolder::write(const fs::path& path, Bytes content) const {
    yield_to_interrupt();
    const std::shared_lock writing(writers_);
    std::error_code absent;
    if (!fs::exists(path, absent)) return write_file(path, content);
    const Result<bool> is_equal = is_input(path) ? false : holds(path, content);
    if (!is_equal) return tl::unexpected(is_equal.error());
    if (*is_equal) return {};
    return check_not_input(path).and_then([&]() -> Result<void> {
        if (overwrites_ && fs::is_regular_file(path, absent)) return write_file(path, content);
        return tl::unexpected(Error{ErrorCode::io, Place{platform::to_utf8(path)},
                                    overwrites_
                                        ? "not replaced: it is no plain file"
                                        : "not replaced: it has other content; --overwrite replaces it"});
    });
}

}  // namespace urtext::cli

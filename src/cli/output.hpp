#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cli/console.hpp"
#include "cli/signals.hpp"
#include "files/output_file.hpp"

namespace urtext::cli {

/// Where results go: standard output, or a file that the user named, which appears at finish(). It never
/// replaces an input.
class Output {
public:
    enum class Kind {
        whole,  ///< A file is of use only if it is complete.
        lines,  ///< Each write is a result of its own, and is kept even if the run is interrupted or fails.
    };

    /// Standard output for an empty path or "-".
    explicit Output(std::string path, Kind kind = Kind::whole);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output() { stop_early(); }

    void write(std::string_view text);
    /// For a reader that waits for each answer.
    void flush() { send({}); }
    void finish();
    /// Keeps no file, even if it is of lines.
    void discard();

private:
    /// After what is pending.
    void send(std::string_view text);
    void stop_early() noexcept;

    std::string path_;
    Kind kind_;
    std::optional<OutputFile> file_;
    bool is_file_ = false;
    bool is_terminal_ = false;
    bool has_results_ = false;
    std::string pending_;
    OnInterrupt on_interrupt_{[this] { stop_early(); }};
};

}  // namespace urtext::cli

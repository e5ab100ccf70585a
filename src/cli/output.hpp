// Where results go: standard output, a file, an image or a folder.
#pragma once

#include <optional>
#include <set>
#include <shared_mutex>
#include <string>
#include <string_view>

#include "cli/console.hpp"
#include "cli/signals.hpp"
#include "files/output_file.hpp"
#include "urtext/image/image.hpp"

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
    /// For lines that by now include all of the file which they are to replace: they do so even if cut short.
    void supersede();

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
    bool supersedes_ = false;
    std::string pending_;
    OnInterrupt on_interrupt_{[this] { stop_early(); }};
};

/// -o for an image. It is opened before the drawing, so that a wrong name costs no time.
class ImageOutput {
public:
    explicit ImageOutput(const std::string& path);

    void write(const Image& image);

private:
    bool is_png_;
    Output output_;
};

/// The option of each verb that fills a folder.
Argument overwrite_argument(bool& overwrites);

/// Where files go whose names the user did not choose. One that exists is replaced only by equal content, or
/// if `overwrites` is set and it is no input.
class OutputFolder {
public:
    OutputFolder(std::filesystem::path folder, bool overwrites);

    /// Whether no name that was claimed is the same but for case, or is its folder, or lies in it.
    bool is_free(std::string_view name) const;
    /// Gives the path for a name that is free. For one thread at a time.
    [[nodiscard]] Result<std::filesystem::path> claim(std::string_view name);
    /// For any thread.
    [[nodiscard]] Result<void> write(const std::filesystem::path& path, Bytes content) const;

private:
    std::filesystem::path folder_;
    bool overwrites_;
    std::set<std::string> claimed_;
    // An interrupt waits for the files that are being written, so that no temporary one stays.
    mutable std::shared_mutex writers_;
    OnInterrupt on_interrupt_{[this] { writers_.lock(); }};
};

}  // namespace urtext::cli

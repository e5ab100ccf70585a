// Messages and progress, on standard error.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "cli/verb.hpp"
#include "urtext/core/error.hpp"
#include "urtext/files/disk.hpp"

namespace urtext::cli {

/// Ends the verb with this error.
struct Abort {
    Error error;
};

template <class T>
T require(Result<T> result) {
    if (!result) throw Abort{std::move(result.error())};
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// The same, for a call whose arguments came from the command line.
template <class T>
T require_usage(Result<T> result) {
    if (!result && result.error().code == ErrorCode::invalid_argument)
        throw UsageError(describe(result.error()));
    return require(std::move(result));
}

/// Messages go to standard error.
void print_message(std::string_view text);
void print_error(const Error& error);
void print_warnings(const Warnings& warnings);

/// Ends a batch: lists what failed, and gives the exit status.
Status report_failures(const std::vector<Error>& failures, std::size_t attempts);

/// A file, or standard input for "-".
Blob read_input(const std::string& path);

/// Its name in messages.
inline std::string input_name_of(const std::string& path) {
    return path == "-" ? "standard input" : path;
}

/// Takes the line of progress away, before anything else is printed. For any thread.
void clear_progress();

/// One line on standard error, if that is a terminal. For any thread.
class Progress {
public:
    explicit Progress(std::string activity);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear_progress(); }

    /// `more` follows the counts.
    void show(std::uint64_t done, std::uint64_t total, std::string_view more = {});

private:
    std::string activity_;
    bool is_terminal_;
    std::chrono::steady_clock::time_point next_;
};

}  // namespace urtext::cli

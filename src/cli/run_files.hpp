// The files that this run reads and writes, so that no output replaces an input or another output. Any thread
// may call these.
#pragma once

#include <filesystem>

#include "urtext/core/error.hpp"

namespace urtext::cli {

/// A file, or a folder with all that it holds. What does not exist is ignored.
void note_input(const std::filesystem::path& path);
void note_standard_input();

/// A file that the user named as an output. Fails if another output has that name, whatever its case.
[[nodiscard]] Result<void> note_output(const std::filesystem::path& path);
/// A file or a folder is to be written, so the files that a game reads must be noted.
void expect_outputs();
bool are_outputs_expected();

/// Whether that very file was named as an input, or has been used as one.
bool is_input(const std::filesystem::path& path);
/// Fails if the file exists and is an input, or lies in a folder that is one. Folders that hold `exempt`
/// without being it do not count.
[[nodiscard]] Result<void> check_not_input(const std::filesystem::path& path,
                                           const std::filesystem::path& exempt = {});
[[nodiscard]] Result<void> check_not_output(const std::filesystem::path& path);

}  // namespace urtext::cli

// npm's xnb, a second reader of XNB files, which shares xnbcli's layout of folders.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace urtext::testing {

/// The command that unpacks each XNB of a folder, without its subfolders, into another. It passes over a file
/// that it cannot read, with a line on standard error.
std::vector<std::string> npm_unpack_command(const std::filesystem::path& from,
                                            const std::filesystem::path& to);

}  // namespace urtext::testing

// Where test data lies. docs/testing.md describes the tiers.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace urtext::testing {

std::filesystem::path source_folder();
std::filesystem::path command_path();

/// A file under tests/data.
std::filesystem::path own_data(std::string_view name);

/// A path of a Debian package that ./dev has unpacked, such as "usr/lib/ioquake3/ioq3ded". Throws if it is
/// absent.
std::filesystem::path packaged(std::string_view path);
std::filesystem::path baseoa();
std::filesystem::path openarena_native_module();

/// Empty if the corpus is absent; with URTEXT_REQUIRE_CORPUS set, that throws.
std::optional<std::filesystem::path> corpus();

/// Real game modules and the like, which cannot be distributed. Empty unless URTEXT_EXTERNAL names their
/// folder.
std::optional<std::filesystem::path> external();

/// An empty folder that is removed with all that it holds.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const;
    std::filesystem::path write(std::string_view name, std::string_view content) const;

private:
    std::filesystem::path path_;
};

/// The whole file, inflated if its name ends in ".gz".
std::string read_text(const std::filesystem::path& path);

}  // namespace urtext::testing

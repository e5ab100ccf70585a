#include "support/folders.hpp"

#include <cstdlib>
#include <stdexcept>

#include <libdeflate.h>

#include "core/failure.hpp"
#include "core/reader.hpp"
#include "files/descriptor.hpp"
#include "urtext/files/disk.hpp"

namespace urtext::testing {

namespace fs = std::filesystem;

namespace {

fs::path setting(const char* variable, const fs::path& otherwise) {
    const char* value = std::getenv(variable);
    return value && *value != '\0' ? value : otherwise;
}

}  // namespace

fs::path source_folder() {
    return URTEXT_SOURCE_DIR;
}

fs::path command_path() {
    return URTEXT_COMMAND;
}

fs::path own_data(std::string_view name) {
    return source_folder() / "tests/data" / name;
}

fs::path packaged(std::string_view path) {
    const fs::path cache = setting("XDG_CACHE_HOME", setting("HOME", "") / ".cache");
    fs::path found = setting("URTEXT_PACKAGES", cache / "urtext/debian") / path;
    if (!fs::exists(found)) throw std::runtime_error(found.string() + " is missing; ./dev test unpacks it");
    return found;
}

fs::path baseoa() {
    return packaged("usr/share/games/openarena/baseoa");
}

fs::path openarena_native_module() {
    return packaged("usr/lib/openarena-server/baseoa/qagamex86_64.so");
}

std::optional<fs::path> corpus() {
    fs::path folder = setting("URTEXT_CORPUS", source_folder() / "../shared/data");
    if (fs::is_directory(folder)) return folder;
    if (setting("URTEXT_REQUIRE_CORPUS", "").empty()) return std::nullopt;
    throw std::runtime_error("the corpus is required, but " + folder.string() + " is missing");
}

std::optional<fs::path> external() {
    fs::path folder = setting("URTEXT_EXTERNAL", "");
    if (folder.empty()) return std::nullopt;
    if (!fs::is_directory(folder))
        throw std::runtime_error("URTEXT_EXTERNAL names " + folder.string() + ", which is no folder");
    return folder;
}

ScratchFolder::ScratchFolder() {
    std::error_code error;
    path_ = platform::make_temporary_folder("urtext-", error);
    check_system(error, path_, "make the folder");
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::operator/(std::string_view name) const {
    return path_ / platform::to_path(name);
}

fs::path ScratchFolder::write(std::string_view name, std::string_view content) const {
    fs::path path = *this / name;
    unwrap(write_file(path, as_bytes(content)));
    return path;
}

std::string read_text(const fs::path& path) {
    const Blob content = unwrap(read_file(path));
    if (path.extension() != ".gz") return std::string(content.text());

    std::string text(load_unaligned<std::uint32_t>(content.bytes().last(4).data()), '\0');
    libdeflate_decompressor* decompressor = libdeflate_alloc_decompressor();
    const libdeflate_result outcome = libdeflate_gzip_decompress(
        decompressor, content.bytes().data(), content.size(), text.data(), text.size(), nullptr);
    libdeflate_free_decompressor(decompressor);
    if (outcome != LIBDEFLATE_SUCCESS) throw std::runtime_error("cannot inflate " + path.string());
    return text;
}

}  // namespace urtext::testing

#include "factorio/mods/mod.hpp"

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "files/names.hpp"
#include "platform/platform.hpp"
#include "urtext/files/disk.hpp"

namespace urtext::factorio {

std::optional<ModFiles> ModFiles::open(const std::filesystem::path& path, const FileObserver& on_use) {
    ModFiles files;
    files.source_ = folder_source(path, on_use);
    const std::optional<Entry> entry = unwrap(files.source_->stat(""));
    if (entry && entry->kind == Entry::Kind::folder) {
        files.folder_ = path;
        return files.has("info.json") ? std::optional(files) : std::nullopt;
    }
    const std::string name = platform::to_utf8(path);
    if (!entry || entry->kind != Entry::Kind::file || !ends_without_case(name, ".zip")) return std::nullopt;
    if (on_use) on_use(path);
    files.source_ = unwrap(zip_source(unwrap(read_file(path)), name));
    for (const std::string& folder : unwrap(files.source_->list(""))) {
        files.top_ = folder + '/';
        if (files.has("info.json")) return files;
    }
    return std::nullopt;
}

bool ModFiles::has(const std::string& name) const {
    return unwrap(source_->stat(top_ + name)).has_value();
}

std::optional<Blob> ModFiles::read(const std::string& name) const {
    const std::optional<Entry> entry = unwrap(source_->stat(top_ + name));
    if (!entry || entry->kind != Entry::Kind::file) return std::nullopt;
    if (const auto inside = folder_.empty() ? folder_ : path_inside(folder_, name); !inside)
        fail(ErrorCode::malformed, inside.error().place, "{}", inside.error().message);
    if (entry->size > limits::mod_file_bytes)
        fail(ErrorCode::limit, Place{location(name)}, "found {} bytes, expected at most {}", entry->size,
             limits::mod_file_bytes);
    return unwrap(source_->read(top_ + name));
}

}  // namespace urtext::factorio

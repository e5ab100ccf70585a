#include "xna/packing/media.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "files/names.hpp"

namespace urtext::xna {

std::string UnpackedFiles::add(std::string_view extension, Blob content) {
    if (files.size() == limits::unpacked_files)
        fail(ErrorCode::limit, {}, "the asset holds more than {} files", limits::unpacked_files);
    const std::size_t number = counts_[std::string(extension)]++;
    files.push_back(
        {number == 0 ? stem_ + std::string(extension) : fmt::format("{}.{}{}", stem_, number, extension),
         std::move(content)});
    return files.back().name;
}

Blob read_named(const JsonValue& name, const FileReader& read_beside) {
    std::string slashed(name.is(JsonTree::Kind::text) ? name.text() : "");
    std::ranges::replace(slashed, '\\', '/');
    const std::vector<std::string_view> parts = parts_of(slashed);
    const bool has_drive = slashed.size() > 1 && slashed[1] == ':';
    if (parts.empty() || slashed[0] == '/' || has_drive || slashed.find('\0') != std::string::npos ||
        std::ranges::count(parts, "..") > 0)
        name.refuse("the name of a file in the JSON's folder");
    return about_file(name, [&] { return unwrap(read_beside(normal_name(slashed))); });
}

}  // namespace urtext::xna

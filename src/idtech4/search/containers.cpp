#include "idtech4/search/containers.hpp"

#include "core/failure.hpp"
#include "core/foreign_files.hpp"
#include "core/reader.hpp"
#include "core/typed_text.hpp"
#include "files/names.hpp"
#include "urtext/idtech4/resources.hpp"

namespace urtext::idtech4 {
namespace {

/// An offset and a size, both big-endian.
Reader read_container_part(Reader& in, Bytes container, std::string_view field) {
    const auto offset = in.read_big_endian<std::uint32_t>(field);
    const auto size = in.read_big_endian<std::uint32_t>(field);
    return Reader(container).from(offset, field).section(size, field);
}

class ContainerSource : public Source {
public:
    ContainerSource(const Blob& content, const std::string& name) : Source(name) {
        std::map<std::string, Blob> files;
        for (Resource& resource : unwrap(parse_resources(content, name)))
            files.insert_or_assign(std::move(resource.name), std::move(resource.content));
        files_ = memory_source(std::move(files), name);
    }

    Result<std::optional<Entry>> stat(std::string_view name) const override { return files_->stat(name); }
    Result<std::vector<std::string>> list(std::string_view folder) const override {
        return files_->list(folder);
    }
    Result<Blob> read(std::string_view name) const override { return files_->read(name); }
    std::string location(std::string_view member) const override {
        return fmt::format("{}({})", name(), member);
    }

private:
    SourcePtr files_;
};

bool is_entry_of(Entry::Kind kind, const Source& folder, std::string_view name) {
    const std::optional<Entry> entry = unwrap(folder.stat(name));
    return entry && entry->kind == kind;
}

/// In descending order.
std::vector<std::string> container_names(const Source& folder, std::string_view subfolder) {
    std::vector<std::string> names;
    // A subfolder that cannot be listed is reported by the search that needs it.
    if (folder.stat(subfolder).value_or(std::nullopt).value_or(Entry()).kind != Entry::Kind::folder)
        return names;
    for (const std::string& last : folder.list(subfolder).value_or(std::vector<std::string>())) {
        if (!ends_without_case(last, ".resources")) continue;
        std::string name = fmt::format("{}{}{}", subfolder, subfolder.empty() ? "" : "/", last);
        if (is_entry_of(Entry::Kind::file, folder, name)) names.push_back(std::move(name));
    }
    std::ranges::sort(names, std::greater(),
                      [](const std::string& name) { return std::pair(lower_case(name), name); });
    return names;
}

}  // namespace

Result<std::vector<Resource>> parse_resources(const Blob& content, std::string_view name) {
    return guarded(name, [&] {
        refuse_misnamed(content.bytes());
        Reader header(content.bytes());
        if (const std::string_view found = as_text(header.take(4, "signature")); found != resources_signature)
            malformed(at_byte(0), "signature: found {}, expected the bytes d0 00 00 0d", quote(found));
        Reader table = read_container_part(header, content.bytes(), "table of files");
        std::vector<Resource> resources;
        for (auto left = table.read_big_endian<std::uint32_t>("number of files"); left > 0; --left) {
            constexpr std::uint32_t longest_name = 255;
            const Place place = at_byte(table.offset());
            const auto length = table.read<std::uint32_t>("length of a name");
            if (length > longest_name)
                malformed(place, "length of a name: found {}, expected at most {}", length, longest_name);
            std::string file = lower_case(as_text(table.take(length, "name")));
            std::ranges::replace(file, '\\', '/');
            const Reader part = read_container_part(table, content.bytes(), "content of " + quote(file));
            resources.push_back({std::move(file), content.share(part.rest())});
        }
        return resources;
    });
}

std::vector<SourcePtr> open_containers(const SourcePtr& folder, Warnings& warnings) {
    std::vector<SourcePtr> containers;
    for (const std::string_view subfolder : {"maps", ""}) {
        for (const std::string& name : container_names(*folder, subfolder)) {
            Result<SourcePtr> container = guarded({}, [&]() -> SourcePtr {
                return std::make_shared<ContainerSource>(unwrap(folder->read(name)), folder->location(name));
            });
            if (container || is_fatal(container.error())) {
                containers.push_back(unwrap(std::move(container)));
            } else {
                warnings.push_back(
                    as_warning(container.error(), Code::none, name, "; this container is skipped"));
            }
        }
    }
    return containers;
}

}  // namespace urtext::idtech4

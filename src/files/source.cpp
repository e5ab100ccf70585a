#include <algorithm>
#include <mutex>

#include "files/descriptor.hpp"
#include "files/names.hpp"
#include "files/nested_sources.hpp"
#include "platform/platform.hpp"
#include "urtext/files/disk.hpp"

namespace urtext {
namespace {

namespace fs = std::filesystem;

using MaybeEntry = Result<std::optional<Entry>>;
using FolderNames = Result<std::vector<std::string>>;

MaybeEntry entry_on_disk(const fs::path& path) {
    const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
    std::error_code error;
    const platform::FileStatus status = platform::status_of(path, error);
    using enum std::errc;
    if (error == no_such_file_or_directory || error == not_a_directory || error == filename_too_long ||
        error == too_many_symbolic_link_levels)
        return std::nullopt;
    if (error)
        return guarded({}, [&]() -> std::optional<Entry> { fail_system(path, "open", error.value()); });
    const Entry::Kind if_no_file = status.is_folder ? Entry::Kind::folder : Entry::Kind::other;
    return Entry{status.is_file ? Entry::Kind::file : if_no_file, status.size,
                 Stamp{status.size, status.inode, status.modified_ns, status.changed_ns},
                 now - std::chrono::nanoseconds(std::max<std::int64_t>(status.changed_ns, 0)), status.device};
}

class DiskFolder : public Source {
public:
    DiskFolder(const fs::path& path, FileObserver on_use)
        : Source(platform::to_utf8(path)), on_use_(std::move(on_use)) {}

    MaybeEntry stat(std::string_view name) const override {
        // Such a name would open a device, or another file.
        const auto is_refused = [](std::string_view part) {
            return !platform::why_no_file_name(part).empty();
        };
        if (std::ranges::any_of(parts_of(name), is_refused)) return std::nullopt;
        return entry_on_disk(path_of(name));
    }

    FolderNames list(std::string_view folder) const override {
        return guarded({}, [&] {
            std::error_code error;
            std::vector<std::string> names = platform::list_folder(path_of(folder), error);
            if (error) fail_system(path_of(folder), "list the folder", error.value());
            return names;
        });
    }

    Result<Blob> read(std::string_view name) const override {
        on_found(name);
        return read_file(path_of(name));
    }

    void on_found(std::string_view name) const override {
        if (on_use_) on_use_(path_of(name));
    }

private:
    fs::path path_of(std::string_view name) const { return platform::to_path(location(name)); }

    FileObserver on_use_;
};

class Subfolder : public Source {
public:
    Subfolder(SourcePtr parent, const std::string& name)
        : Source(parent->location(name)), parent_(std::move(parent)), folder_(name) {}

    MaybeEntry stat(std::string_view name) const override { return parent_->stat(whole(name)); }
    FolderNames list(std::string_view folder) const override { return parent_->list(whole(folder)); }
    Result<Blob> read(std::string_view name) const override { return parent_->read(whole(name)); }
    Result<PartedFile> open_in_parts(std::string_view name) const override {
        return parent_->open_in_parts(whole(name));
    }
    void on_found(std::string_view name) const override { parent_->on_found(whole(name)); }

private:
    std::string whole(std::string_view name) const {
        return name.empty() ? folder_ : fmt::format("{}/{}", folder_, name);
    }

    SourcePtr parent_;
    std::string folder_;
};

/// Has only files, whose names imply its folders.
template <class File>
class FlatSource : public Source {
public:
    using Source::Source;

    MaybeEntry stat(std::string_view name) const override {
        if (const auto file = files().find(std::string(name)); file != files().end())
            return Entry{.size = size_of(file->second)};
        const auto first = files().lower_bound(fmt::format("{}/", name));
        const bool is_folder =
            name.empty() || (first != files().end() && first->first.starts_with(fmt::format("{}/", name)));
        return is_folder ? std::optional(Entry{Entry::Kind::folder}) : std::nullopt;
    }

    FolderNames list(std::string_view folder) const override {
        const std::string prefix = folder.empty() ? "" : fmt::format("{}/", folder);
        std::vector<std::string> names;
        for (auto file = files().lower_bound(prefix);
             file != files().end() && file->first.starts_with(prefix); ++file) {
            std::string name =
                file->first.substr(prefix.size(), file->first.find('/', prefix.size()) - prefix.size());
            if (!name.empty() && (names.empty() || names.back() != name)) names.push_back(std::move(name));
        }
        return names;
    }

    Result<Blob> read(std::string_view name) const override {
        const auto file = files().find(std::string(name));
        if (file != files().end()) return content_of(file->second);
        return tl::unexpected(Error{ErrorCode::not_found, Place{location(name)}, "there is no such file"});
    }

private:
    virtual const std::map<std::string, File>& files() const = 0;
    static std::uint64_t size_of(const Blob& file) { return file.size(); }
    static std::uint64_t size_of(const Archive::Member* file) { return file->size; }
    Result<Blob> content_of(const Blob& file) const { return file; }
    Result<Blob> content_of(const Archive::Member* file) const { return archive()->read(*file); }
};

class MemoryFiles : public FlatSource<Blob> {
public:
    MemoryFiles(std::map<std::string, Blob> files, std::string name)
        : FlatSource(std::move(name)), files_(std::move(files)) {}

private:
    const std::map<std::string, Blob>& files() const override { return files_; }

    std::map<std::string, Blob> files_;
};

class SingleFile : public MemoryFiles {
public:
    SingleFile(const std::string& name, Result<Blob> content, std::string location)
        : MemoryFiles({{name, content.value_or(Blob())}}, std::move(location)),
          content_(std::move(content)) {}

    Result<Blob> read(std::string_view /*name*/) const override { return content_; }
    std::string location(std::string_view /*name*/) const override { return name(); }

private:
    Result<Blob> content_;
};

class ZipFile : public FlatSource<const Archive::Member*> {
public:
    /// `stat_file` examines the archive's own file. It is called before `open_file`, so that no change goes
    /// unseen.
    ZipFile(std::string name, std::function<MaybeEntry()> stat_file,
            const std::function<Result<PartedFile>()>& open_file)
        : FlatSource(std::move(name)),
          stat_file_(std::move(stat_file)),
          mounted_(unwrap(stat_file_()).value_or(Entry())),
          archive_(unwrap(Archive::parse(unwrap(open_file()), this->name()))) {}

    const Archive* archive() const override { return &archive_; }
    std::string location(std::string_view member) const override {
        return fmt::format("{}({})", name(), member);
    }

    // The top folder has the stamp of the archive's file, until another has replaced that.
    MaybeEntry stat(std::string_view name) const override {
        if (!name.empty()) return FlatSource::stat(name);
        const std::optional<Entry> now = stat_file_().value_or(std::nullopt);
        return Entry{Entry::Kind::folder, 0,
                     now && now->stamp == mounted_.stamp ? mounted_.stamp : std::nullopt, mounted_.age};
    }

private:
    // Made on demand, since a search path has its own index of all archives.
    const std::map<std::string, const Archive::Member*>& files() const override {
        const std::scoped_lock lock(mutex_);
        if (members_) return *members_;
        std::map<std::string, const Archive::Member*> members;
        for (const Archive::Member& member : archive_.members()) members[std::string(member.name)] = &member;
        return members_.emplace(std::move(members));
    }

    std::function<MaybeEntry()> stat_file_;
    Entry mounted_;
    Archive archive_;
    mutable std::mutex mutex_;
    mutable std::optional<std::map<std::string, const Archive::Member*>> members_;
};

}  // namespace

std::string Source::location(std::string_view name) const {
    return fmt::format("{}{}{}", name_, name.empty() || name_.empty() || name_.ends_with('/') ? "" : "/",
                       name);
}

Result<PartedFile> Source::open_in_parts(std::string_view name) const {
    return guarded({}, [&] { return PartedFile::of(unwrap(read(name))); });
}

SourcePtr folder_source(const fs::path& path, FileObserver on_use) {
    return std::make_shared<DiskFolder>(path, std::move(on_use));
}

SourcePtr memory_source(std::map<std::string, Blob> files, std::string name) {
    return std::make_shared<MemoryFiles>(std::move(files), std::move(name));
}

SourcePtr single_file_source(const std::string& name, Result<Blob> content, std::string location) {
    return std::make_shared<SingleFile>(name, std::move(content), std::move(location));
}

Result<SourcePtr> zip_source(Blob content, std::string name) {
    return guarded({}, [&]() -> SourcePtr {
        return std::make_shared<ZipFile>(
            std::move(name), [] { return std::nullopt; }, [&] { return PartedFile::of(content); });
    });
}

SourcePtr source_within(const SourcePtr& parent, const std::string& name, const Entry& entry) {
    if (entry.kind == Entry::Kind::folder) return std::make_shared<Subfolder>(parent, name);
    return std::make_shared<ZipFile>(
        parent->location(name), [=] { return parent->stat(name); },
        [&] { return parent->open_in_parts(name); });
}

Result<std::vector<SourcePtr>> open_sources(std::span<const fs::path> paths, const FileObserver& on_use) {
    return guarded({}, [&] {
        std::vector<SourcePtr> sources;
        for (const fs::path& path : paths) {
            if (on_use) on_use(path);
            const bool is_folder = unwrap(entry_on_disk(path)).value_or(Entry()).kind == Entry::Kind::folder;
            sources.push_back(is_folder ? folder_source(path, on_use)
                                        : std::make_shared<ZipFile>(
                                              platform::to_utf8(path), [=] { return entry_on_disk(path); },
                                              [&] { return read_file(path).map(PartedFile::of); }));
        }
        return sources;
    });
}

std::string game_folder_of(const Source& source) {
    const fs::path given = platform::to_path(source.name());
    // Only on disk can a name such as "." or "pak0.pk3" leave that open.
    const bool is_on_disk = source.stat("").value_or(std::nullopt).value_or(Entry()).stamp.has_value();
    const fs::path path = is_on_disk ? platform::whole_path(given) : given.lexically_normal();
    return platform::to_utf8(
        (source.archive() != nullptr || !path.has_filename() ? path.parent_path() : path).filename());
}

}  // namespace urtext

// Where a game's files come from: a folder, a zip archive, memory, or a host's own file system. Names are
// bytes with "/" between folders, and sizes are in bytes. Any number of threads may use a source at once.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>

#include "urtext/files/archive.hpp"

namespace urtext {

/// Tells a file on disk from its other states without reading it.
struct Stamp {
    std::uint64_t size = 0;
    std::uint64_t inode = 0;
    std::int64_t modified_ns = 0;
    std::int64_t changed_ns = 0;  ///< No program can set this one back.

    friend bool operator==(const Stamp&, const Stamp&) = default;
};

struct Entry {
    enum class Kind { file, folder, other };

    Kind kind = Kind::file;
    std::uint64_t size = 0;
    /// The rest is for what lies on disk. Without a stamp the level cache hashes a file, and a folder is
    /// taken to keep its names while it is mounted.
    std::optional<Stamp> stamp = {};
    /// How long it had been unchanged. A change within one tick of the file system's clock leaves the stamp
    /// alone.
    std::chrono::nanoseconds age{};
    std::uint64_t device = 0;
};

/// Derive from it to mount your own file system. "" names the top folder.
class Source {
public:
    /// `name` is for messages. Its last part should be the game folder's name, such as "baseq3".
    explicit Source(std::string name) : name_(std::move(name)) {}
    virtual ~Source() = default;

    const std::string& name() const { return name_; }

    /// Of a file or a folder, or empty if there is none. If that cannot be told, it is an error with the code
    /// `io`.
    [[nodiscard]] virtual Result<std::optional<Entry>> stat(std::string_view name) const = 0;
    /// The last part of the name of each file and folder that lies directly in `folder`, in any order.
    [[nodiscard]] virtual Result<std::vector<std::string>> list(std::string_view folder) const = 0;
    [[nodiscard]] virtual Result<Blob> read(std::string_view name) const = 0;
    /// For an archive that is to be mounted. By default it is read whole.
    [[nodiscard]] virtual Result<PartedFile> open_in_parts(std::string_view name) const;

    /// Null unless the source is a zip archive.
    virtual const Archive* archive() const { return nullptr; }
    /// Where that file lies, for messages: "folder/name" or "archive.pk3(name)".
    virtual std::string location(std::string_view name) const;
    /// Is called when a search has found that file by its name.
    virtual void on_found(std::string_view /*name*/) const {}

private:
    std::string name_;
};

using SourcePtr = std::shared_ptr<const Source>;

/// Hears of a file on disk that is found or read, perhaps several times, and on any thread.
using FileObserver = std::function<void(const std::filesystem::path&)>;

/// A folder on disk, which is asked anew at each call.
SourcePtr folder_source(const std::filesystem::path& path, FileObserver on_use = {});
/// Files by their whole names, such as "maps/dm1.bsp" or "pak0.pk3".
SourcePtr memory_source(std::map<std::string, Blob> files, std::string name = "memory");
[[nodiscard]] Result<SourcePtr> zip_source(Blob content, std::string name);
/// The folders and zip archives at these paths on disk.
[[nodiscard]] Result<std::vector<SourcePtr>> open_sources(std::span<const std::filesystem::path> paths,
                                                          const FileObserver& on_use = {});

}  // namespace urtext

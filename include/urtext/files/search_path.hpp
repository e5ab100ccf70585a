// Where a game's files come from. Sizes are in bytes. A name that nothing supplies is `not_found`, and a
// damaged member fails only when it is read.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"
#include "urtext/files/archive.hpp"

namespace urtext {

/// Hears of a file on disk that is used, perhaps several times, and on any thread.
using FileObserver = std::function<void(const std::filesystem::path&)>;

/// One stop of a search: an archive or a folder of loose files.
struct Source {
    std::filesystem::path path;
    std::shared_ptr<const Archive> archive = {};  ///< Null for a folder.
    /// Whether the engine would take this name from here; empty if it takes all.
    /// It is given the name in lower case with forward slashes.
    std::function<bool(std::string_view)> serves = {};
    /// For a folder: if no file has the name as it is spelled, take one that differs in ASCII case.
    bool ignores_case = false;
    FileObserver on_use = {};  ///< For a folder: hears of each file that is found by its name, or read.
};

/// One copy of a file. The pointers live as long as the SearchPath that gave it, or any copy of that.
struct FoundFile {
    std::string name;  ///< As its source spells it.
    std::uint64_t size = 0;
    const Source* source = nullptr;
    const Archive::Member* member = nullptr;  ///< Null for a loose file.
};

/// Where the copy lies, for messages: "folder/name" or "archive.pk3(name)".
std::string location(const FoundFile& file);

/// The content of that copy.
[[nodiscard]] Result<Blob> read_file(const FoundFile& file);

/// A zip archive of these files, in this order and with no dates, so that the same files give the same bytes.
/// It holds up to 65,535 files and 4 GiB.
[[nodiscard]] Result<Blob> pack_files(std::span<const FoundFile> files);

/// A game's files as its engine finds them: the first source that has a name supplies it.
///
/// In archives, names are compared without ASCII case, `\` and `:` count as `/`, and of two members with one
/// name the later wins. Folders are asked at the time of each call, and follow their file system's case
/// rules unless their Source says otherwise. A request loses one leading slash, and one with ".." or "::"
/// finds nothing.
///
/// Constant once made: copies are cheap, and any number of threads may use one.
class SearchPath {
public:
    /// `sources` are in the order of search. An engine's mount function, such as quake3::mount, supplies it.
    explicit SearchPath(std::vector<Source> sources = {}, Warnings warnings = {});

    std::span<const Source> sources() const;
    /// What mounting passed over, such as a broken archive.
    const Warnings& warnings() const;

    [[nodiscard]] Result<FoundFile> find(std::string_view name) const;
    /// The same, for trying several names: a miss is not explained, and costs less.
    std::optional<FoundFile> find_if_any(std::string_view name) const;
    /// The copy that wins, followed by those that it hides.
    std::vector<FoundFile> find_all(std::string_view name) const;
    /// The file with the name of `file` and another extension, from the same source, even if that copy is
    /// hidden.
    [[nodiscard]] Result<FoundFile> find_beside(const FoundFile& file, std::string_view extension) const;
    [[nodiscard]] Result<Blob> read(std::string_view name) const;

    /// The winning copy of each file whose name matches, sorted by name without case. In `glob`, `*` is any
    /// run of characters, slashes included, `?` is one, and `[a-z]` or `[!a-z]` is one of a set; case is
    /// ignored. A folder's name matches all that it holds. The sources themselves are not listed.
    std::vector<FoundFile> list(std::string_view glob = "*") const;
    /// Every copy of those files, hidden ones too: source by source, each archive in its own order.
    std::vector<FoundFile> list_copies(std::string_view glob = "*") const;

private:
    class Index;
    std::shared_ptr<const Index> index_;
};

}  // namespace urtext

// A game's files as its engine finds them. Sizes are in bytes. A name that nothing supplies is `not_found`,
// and a damaged member fails only when it is read.
#pragma once

#include "urtext/core/array.hpp"
#include "urtext/files/source.hpp"

namespace urtext {

/// One stop of a search.
struct Mount {
    SourcePtr source;
    /// Whether the engine would take this name from here; empty if it takes all.
    /// It is given the name in lower case with forward slashes.
    std::function<bool(std::string_view)> serves = {};
    /// For a folder: if no file has the name as it is spelled, take one that differs in ASCII case.
    bool ignores_case = false;
};

/// One copy of a file. It keeps its source alive.
struct FoundFile {
    std::string name;  ///< As its source spells it.
    std::uint64_t size = 0;
    SourcePtr source = {};
    const Archive::Member* member = nullptr;  ///< Of the source's archive. Null for a loose file.

    friend bool operator==(const FoundFile&, const FoundFile&) = default;
};

/// The files that were found, and what was skipped on the way.
struct Listing : std::vector<FoundFile> {
    /// With Code::unreadable the list may lack files, and with Code::not_a_file a name is a dead link or a
    /// pipe.
    Warnings warnings;
};

/// Where the copy lies, for messages: "folder/name" or "archive.pk3(name)".
std::string location(const FoundFile& file);

/// The content of that copy.
[[nodiscard]] Result<Blob> read_file(const FoundFile& file);

/// Whether both can be read and have the same bytes.
bool have_same_content(const FoundFile& a, const FoundFile& b);

/// A zip archive of these files, in this order and with no dates, so that the same files give the same bytes.
/// It holds up to 65,535 files and 4 GiB.
[[nodiscard]] Result<Blob> pack_files(std::span<const FoundFile> files);

/// The first source that has a name supplies it.
///
/// In archives, names are compared without ASCII case, `\` and `:` count as `/`, and of two members with one
/// name the later wins. Folders are asked at the time of each call, and follow their file system's case
/// rules unless their Mount says otherwise. A request loses one leading slash, and one with ".." or "::"
/// finds nothing.
///
/// Constant once made: copies are cheap, and any number of threads may use one.
class SearchPath {
public:
    /// `mounts` are in the order of search. An engine's mount function, such as quake3::mount, supplies it.
    explicit SearchPath(std::vector<Mount> mounts = {}, Warnings warnings = {});

    Array<Mount> mounts() const;
    /// What mounting skipped, such as a broken archive.
    const Warnings& warnings() const&;
    Warnings warnings() const&& { return warnings(); }

    [[nodiscard]] Result<FoundFile> find(std::string_view name) const;
    /// The same, for trying several names: a miss is not explained, and costs less. If a folder cannot tell
    /// whether it has the name, the result is a file that fails when it is read.
    std::optional<FoundFile> find_if_any(std::string_view name) const;
    /// The copy that wins, followed by those that it hides.
    Listing find_all(std::string_view name) const;
    /// The file with the name of `file` and another extension, from the same source, even if that copy is
    /// hidden.
    [[nodiscard]] Result<FoundFile> find_beside(const FoundFile& file, std::string_view extension) const;
    [[nodiscard]] Result<Blob> read(std::string_view name) const;

    /// The winning copy of each file whose name matches, sorted by name without case. In `glob`, `*` is any
    /// run of characters, slashes included, `?` is one, and `[a-z]` or `[!a-z]` is one of a set; case is
    /// ignored. A folder's name matches all that it holds. The sources themselves are not listed.
    Listing list(std::string_view glob = "*") const;
    /// Every copy of those files, hidden ones too: source by source, each archive in its own order.
    Listing list_copies(std::string_view glob = "*") const;

private:
    class Index;
    std::shared_ptr<const Index> index_;
};

}  // namespace urtext
